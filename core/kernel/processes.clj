;; Other processes. A primitive that fails gives nil or false, and sets failure-reason.
(ns jolt.kernel)

(defslots Started [id input output errors])
(defprimitive start-process
  "Starts a raw array of a program and its arguments. directory, and the raw table environment, may be nil. streams is a
  raw array for its input, output and errors: :pipe, nil for this process's own, a handle on a file, or :out for errors
  that go with the output. When it ends, on-exit gets the status, and must not wait.
  Returns a raw array of its id and its three pipes, or nil for a stream that is none."
  [command directory environment streams on-exit])
(defprimitive read-pipe "The next octets, which are none at the end. Unless wait? is true, none also when none have come." [pipe wait?])
(defprimitive write-pipe "Writes the octets from start up to end." [pipe octets start end] {:returns :boolean})
(defprimitive close-pipe "Closes a pipe, unless it is closed." [pipe])
(defprimitive signal-process "Sends SIGKILL (9) or SIGTERM (15). The number 0 only tests for the process." [id number] {:returns :boolean})
(defprimitive process-id "This process's id." [])
