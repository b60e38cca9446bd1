;; The process and its standard streams. Text is UTF-8.
(ns jolt.kernel)

(defprimitive write-out "Writes a string to standard output, which is buffered unless it is a terminal." [s])
(defprimitive write-out-octets "Like write-out, for octets." [octets])
(defprimitive flush-out "Writes out what standard output has buffered." [])
(defprimitive write-error "Writes a string to standard error, after flushing standard output." [s])
(defprimitive write-error-octets "Like write-error, for octets." [octets])
(defprimitive read-input
  "The next octets of standard input, or nil at its end. Unless wait? is true, nil also when none have come yet."
  [wait?])
(defprimitive terminal? "True when standard input and output are both a terminal." [] {:returns :boolean})
(defprimitive on-shutdown "Sets the function that shut-down calls, as SIGHUP, SIGINT and SIGTERM then do too." [f])
(defprimitive shut-down "Calls that function, unless it has been called." [])
(defprimitive exit "Shuts down, and ends the program with a status." [status])

(defprimitive note-growth "Says that a collection has been given so many items, so that the collector can adapt." [items])

(defprimitive environment "A raw table of the environment variables." [] {:janet os/environ})
(defprimitive working-directory "The absolute path of the working directory." [] {:janet os/cwd :returns :string})
(defprimitive os-name "One of :linux, :macos and :windows, or another keyword." [] {:janet os/which})
(defprimitive os-version "The release of the system's kernel, or nil." [])
(defprimitive architecture "One of :x64, :aarch64, :x86 and :arm, or another keyword." [] {:janet os/arch})
(defprimitive account-name "The name of a :user or :group id, or nil. The id nil is this process's." [kind id])
(defprimitive epoch-millis "Whole milliseconds since 1970." [])
(defprimitive clock-nanos "Whole nanoseconds since some moment in this run." [])
