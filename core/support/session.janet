# A top-level form of a live session ends in no tail call, so that traces have its frame.
(defmacro jolt/top-level [form]
  (kernel/keep-frame form))

# What a live session is told of a fiber that ended in an exception.
(defn jolt/describe-failure [fiber]
  (rt/keep-failure (rt/caught (kernel/failure fiber))))
