(ns clojure.core.async.impl.protocols
  "The protocols by which a program adds its own kinds of port and buffer.")

(def MAX-QUEUE-SIZE "How many callbacks may wait to put on one channel, or to take from it." 1024)

(defprotocol ReadPort
  "What can be taken from."
  (take! [port handler] "Something to deref for the value if the take is done at once. Otherwise nil."))

(defprotocol WritePort
  "What can be put on."
  (put! [port val handler] "Something to deref for the outcome if the put is done at once. Otherwise nil."))

(defprotocol Channel
  "What can be closed."
  (close! [chan] "Refuses further puts.")
  (closed? [chan] "True once it is closed."))

(defprotocol Handler
  "One side of a put or take."
  (active? [h] "True until the operation, or an alternative to it, is committed.")
  (blockable? [h] "True when the operation may wait.")
  (lock-id [h] "A number that orders locks.")
  (commit [h] "Settles on this operation, and returns the function to call with its result."))

(defprotocol Buffer
  "Where a channel keeps values. It must also be counted."
  (full? [b] "True when a put has to wait.")
  (remove! [b] "Removes and returns the next value.")
  (add!* [b itm] "Adds a value, and returns the buffer.")
  (close-buf! [b] "Called when the channel is closed."))

(defprotocol UnblockingBuffer
  "Marks a buffer that is never full.")

(defn add!
  "Adds a value to a buffer, as a reducing function."
  ([b] b)
  ([b itm]
   (assert (not (nil? itm)))
   (add!* b itm)))
