;; The process and its files. Text is UTF-8.
(ns jolt.kernel)

(defprimitive write-out "Writes a string to standard output, which is buffered unless it is a terminal." [s])
(defprimitive flush-out "Writes out what standard output has buffered." [])
(defprimitive write-error "Writes a string to standard error, after flushing standard output." [s])
(defprimitive read-input "The next piece of standard input, or nil at its end." [])
(defprimitive exit "Ends the program with a status." [status])

(defprimitive environment "A raw table of the environment variables." [] {:janet os/environ})
(defprimitive working-directory "The absolute path of the working directory." [] {:janet os/cwd :returns :string})
(defprimitive os-name "One of :linux, :macos and :windows, or another keyword." [] {:janet os/which})
(defprimitive epoch-millis "Whole milliseconds since 1970." [])
(defprimitive clock-nanos "Whole nanoseconds since some moment in this run." [])

(defprimitive read-file "A file's text, or nil if it cannot be read." [path])
(defprimitive write-file "Replaces or extends a file's text. False on failure." [path text append?] {:returns :boolean})
(defprimitive read-octets "A raw array of a file's unsigned bytes, or nil if it cannot be read." [path])
(defprimitive write-octets "Like write-file, for a raw array of unsigned bytes." [path octets append?] {:returns :boolean})
(defprimitive file-status
  "A raw array of the kind (:file, :directory or another), the size and the time of change in milliseconds; or nil."
  [path])
(defprimitive list-directory "A raw array of the names in a directory, sorted; or nil." [path])
(defprimitive make-directory "Creates one directory. False on failure." [path] {:returns :boolean})
(defprimitive delete-file "Removes a file or an empty directory. False on failure." [path] {:returns :boolean})
(defprimitive rename-file "Moves a file. False on failure." [from to] {:returns :boolean})
(defprimitive real-path "The absolute path without links, or nil if there is no such file." [path])
(defprimitive run-process
  "Runs a raw array of a program and its arguments, feeding it the string input. directory, and the raw table
  environment, may be nil. Returns a raw array of the status, output and error text; nil if it cannot start."
  [command input directory environment])
