;; Moving values from channel to channel, and between channels and collections.
(ns clojure.core.async
  (:require [jolt.async :as async]))

(defn- consume
  "Calls f with each value of ch while that returns truthy. True if ch ran out."
  [ch f]
  (let [x (<!! ch)]
    (cond
      (nil? x) true
      (f x) (recur ch f)
      :else false)))

(defn- consume-all [ch f]
  (consume ch (fn [x] (f x) true)))

(defn- forward [from to]
  (consume from (fn [x] (>!! to x))))

(defn pipe
  "Moves the values of from to to, until either closes, and returns to. It closes with from unless close? is false."
  ([from to] (pipe from to true))
  ([from to close?]
   (go (when (and (forward from to) close?)
         (close! to)))
   to))

(defn- run-pipeline
  "Has (work value results) fill and close a channel from (new-results) for each value, n at a time."
  [n to from close? new-results work]
  (assert (pos? n))
  (let [busy (chan n)
        in-order (chan n)
        start (fn [x]
                (let [results (new-results)]
                  (>!! busy true)
                  (go (try
                        (work x results)
                        (finally (<!! busy))))
                  (>!! in-order results)))]
    (go (consume from start)
        (close! in-order))
    (go (consume-all in-order (fn [results] (forward results to)))
        (when close? (close! to)))))

(defn pipeline
  "Passes each value of from through the transducer xf on its own, n at a time, and puts the results on to in order.
  to closes with from unless close? is false. ex-handler is as for chan."
  ([n to xf from] (pipeline n to xf from true nil))
  ([n to xf from close?] (pipeline n to xf from close? nil))
  ([n to xf from close? ex-handler]
   (run-pipeline n to from close?
                 (fn [] (chan 1 xf ex-handler))
                 (fn [x results]
                   (>!! results x)
                   (close! results)))))

(defn pipeline-blocking
  "The same as pipeline: any transducer may wait."
  ([n to xf from] (pipeline n to xf from))
  ([n to xf from close?] (pipeline n to xf from close?))
  ([n to xf from close? ex-handler] (pipeline n to xf from close? ex-handler)))

(defn pipeline-async
  "Like pipeline, but (af value channel) starts work that puts its results on the channel and then closes it."
  ([n to af from] (pipeline-async n to af from true))
  ([n to af from close?] (run-pipeline n to from close? (fn [] (chan 1)) af)))

(defn split
  "Two channels: one for the values of ch that satisfy p, and one for the others."
  ([p ch] (split p ch nil nil))
  ([p ch t-buf-or-n f-buf-or-n]
   (let [outputs [(chan t-buf-or-n) (chan f-buf-or-n)]]
     (go (when (consume ch (fn [x] (>!! (nth outputs (if (p x) 0 1)) x)))
           (run! close! outputs)))
     outputs)))

(defn- reduce-now [f result ch]
  (if-some [x (<!! ch)]
    (let [result (f result x)]
      (if (reduced? result) (deref result) (recur f result ch)))
    result))

(defn reduce
  "A channel that gets the reduction of the values of ch by f, from init."
  [f init ch]
  (go (reduce-now f init ch)))

(defn transduce
  "Like reduce, with the reducing function (xform f), whose completion is applied to the result."
  [xform f init ch]
  (let [step (xform f)
        reduction (reduce step init ch)]
    (go (step (<!! reduction)))))

(defn into
  "A channel that gets coll with every value of ch added."
  [coll ch]
  (reduce conj coll ch))

(defn onto-chan!
  "Puts the items of coll on ch, and closes it unless close? is false. Returns a channel that closes when that is done."
  ([ch coll] (onto-chan! ch coll true))
  ([ch coll close?]
   ;; The block empties the cell, so that it does not hold the head of a sequence.
   (let [cell (k/array coll)]
     (go (loop []
           (when-let [items (seq (k/apop cell))]
             (k/apush cell (rest items))
             (when (>!! ch (first items))
               (recur))))
         (when close? (close! ch))))))

(defn to-chan!
  "A channel of the items of coll, which closes after the last."
  [coll]
  (let [size (min 100 (bounded-count 100 coll))
        ch (chan (when (pos? size) size))]
    (if (pos? size) (onto-chan! ch coll) (close! ch))
    ch))

(defn onto-chan!!
  "The same as onto-chan!: realising any collection may wait."
  ([ch coll] (onto-chan! ch coll))
  ([ch coll close?] (onto-chan! ch coll close?)))

(defn to-chan!!
  "The same as to-chan!: realising any collection may wait."
  [coll]
  (to-chan! coll))

(defn- producing
  "A new channel, which a block fills by calling f with it, and then closes."
  [buf-or-n f]
  (let [out (chan buf-or-n)]
    (go (f out)
        (close! out))
    out))

(defn take
  "A channel of the first n values of ch."
  ([n ch] (take n ch nil))
  ([n ch buf-or-n]
   (producing buf-or-n
              (fn [out]
                (loop [taken 0]
                  (when-some [x (when (< taken n) (<!! ch))]
                    (>!! out x)
                    (recur (inc taken))))))))

(defn merge
  "A channel of the values of all of chs, which closes once they all have."
  ([chs] (merge chs nil))
  ([chs buf-or-n]
   (producing buf-or-n
              (fn [out]
                (run! <!! (mapv (fn [ch] (go (consume-all ch (fn [x] (>!! out x))))) chs))))))

(defn- on-each-port
  "Starts (attempt port handler) on all of chs at once, and returns a vector of the results."
  [chs attempt]
  (let [start (fn [ch]
                (let [waiter (async/new-waiter true)]
                  [(attempt (async/as-port ch) waiter) waiter]))]
    (mapv (fn [[returned waiter]] (async/outcome returned waiter)) (mapv start chs))))

(defn map
  "A channel of f applied to the first value of each of chs, then to the second, until one of them closes."
  ([f chs] (map f chs nil))
  ([f chs buf-or-n]
   (producing buf-or-n
              (fn [out]
                (loop []
                  (let [values (on-each-port chs (fn [port handler] (.tryTake port handler)))]
                    (when (and (seq values) (not-any? nil? values))
                      (>!! out (apply f values))
                      (recur))))))))
