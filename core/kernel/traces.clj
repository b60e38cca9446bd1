(ns jolt.kernel)

(defprimitive caught-trace
  "The host's record of where an exception has been, given the error that was just caught, the exception that
  stands for it, and its record so far or nil. Only a rethrow adds to a record."
  [error exception trace])
(defslots Site [name file line])
(defprimitive trace-frames
  "The program's frames in a record, innermost first: a raw array of raw arrays of function name, file and line."
  [trace])
(defprimitive current-frames "Like trace-frames, for the running code. The interpreter knows of none." [])
