(ns clojure.core.async
  "Channels, and lightweight tasks that talk over them."
  (:refer-clojure :exclude [into map merge partition partition-by reduce take transduce])
  (:require [clojure.core.async.impl.buffers :as buffers]
            [clojure.core.async.impl.channels :as channels]
            [clojure.core.async.impl.protocols :as impl]
            [jolt.async :as async]))

(defn buffer
  "A buffer that makes puts wait once it holds n values."
  [n]
  (assert (pos? n) "fixed buffers must have size > 0")
  (buffers/fixed-buffer n))

(defn dropping-buffer
  "A buffer that discards new values while it holds n, so that puts never wait."
  [n]
  (buffers/dropping-buffer n))

(defn sliding-buffer
  "A buffer that keeps the latest n values, so that puts never wait."
  [n]
  (buffers/sliding-buffer n))

(defn unblocking-buffer?
  "True for a buffer that never makes a put wait."
  [buff]
  (satisfies? impl/UnblockingBuffer buff))

(defn- given-buffer [buf-or-n]
  (if (number? buf-or-n) (buffer buf-or-n) buf-or-n))

(defn chan
  "A channel, with a buffer or a buffer's size if one is given. Values pass through the transducer xform, which
  needs a buffer. If it throws, ex-handler gets the exception, and what that returns is put unless it is nil."
  ([] (channels/plain-channel nil))
  ([buf-or-n] (channels/chan (given-buffer buf-or-n)))
  ([buf-or-n xform] (chan buf-or-n xform nil))
  ([buf-or-n xform ex-handler]
   (when xform
     (assert buf-or-n "buffer must be supplied when transducer is"))
   (channels/chan (given-buffer buf-or-n) xform ex-handler)))

(defn promise-chan
  "A channel that gives its first value to every take. xform and ex-handler are as for chan."
  ([] (promise-chan nil nil))
  ([xform] (promise-chan xform nil))
  ([xform ex-handler] (chan (buffers/promise-buffer) xform ex-handler)))

(defn close!
  "Refuses further puts. Once the values put so far are taken, takes give nil."
  [chan]
  (.shut (async/as-port chan)))

(defn timeout
  "A channel that closes after msecs milliseconds."
  [msecs]
  (let [channel (channels/plain-channel nil)]
    (k/after (wait-millis msecs) (fn [] (channels/shut channel)))
    channel))

(defn <!!
  "Takes a value from port, waiting until there is one. Nil once it is closed and empty."
  [port]
  (k/share-time)
  (let [waiter (async/new-waiter true)]
    (async/outcome (.tryTake (async/as-port port) waiter) waiter)))

(defn >!!
  "Puts val, which must not be nil, on port, waiting until it is accepted. False if port was closed."
  [port val]
  (k/share-time)
  (let [waiter (async/new-waiter true)]
    (async/outcome (.tryPut (async/as-port port) val waiter) waiter)))

(defn- check-in-block [operation]
  (when-not (k/in-block?)
    (throw (AssertionError. (k/concat "Assert failed: " operation " used not in (go ...) block\nnil")))))

(defn <!
  "<!! for use inside go."
  [port]
  (check-in-block "<!")
  (<!! port))

(defn >!
  ">!! for use inside go."
  [port val]
  (check-in-block ">!")
  (>!! port val))

(defn take!
  "Calls fn1 with the next value of port, and returns nil without waiting. If a value is there already, the caller
  runs fn1 itself, unless on-caller? is false."
  ([port fn1] (take! port fn1 true))
  ([port fn1 on-caller?]
   (channels/check-room port false)
   (let [handler (async/callback-handler fn1)
         result (.tryTake (async/as-port port) handler)]
     (when-not (k/= result handler)
       (if on-caller? (fn1 result) (async/call-later fn1 result)))
     nil)))

(defn put!
  "Puts val on port without waiting, and returns false if port is closed. fn1 is called with the same answer when
  the put is done: by the caller itself if that is at once, unless on-caller? is false."
  ([port val] (put! port val nil true))
  ([port val fn1] (put! port val fn1 true))
  ([port val fn1 on-caller?]
   (channels/check-room port true)
   (let [handler (async/callback-handler fn1)
         result (.tryPut (async/as-port port) val handler)]
     (or (k/= result handler)
         (do (when fn1
               (if on-caller? (fn1 result) (async/call-later fn1 result)))
             result)))))

(defn- without-waiting [attempt]
  (k/share-time)
  (let [handler (async/new-waiter false)
        result (attempt handler)]
    (when-not (k/= result handler)
      result)))

(defn offer!
  "Puts val on port if that needs no wait, and returns true. False if port is closed, and otherwise nil."
  [port val]
  (without-waiting (fn [handler] (.tryPut (async/as-port port) val handler))))

(defn poll!
  "Takes a value from port if that needs no wait. Otherwise nil."
  [port]
  (without-waiting (fn [handler] (.tryTake (async/as-port port) handler))))

(defn- swap-in-random
  "Exchanges item i of a raw array with a random one from there on."
  [items i]
  (let [other (k/+ i (rand-int (k/- (k/alength items) i)))
        x (k/aget items other)]
    (k/aset items other (k/aget items i))
    (k/aset items i x)))

(defn- try-alternative
  "[result port] if the operation is done at once. Otherwise it is left waiting, on behalf of the waiter."
  [operation waiter blockable]
  (let [port (if (vector? operation) (nth operation 0) operation)
        handler (Alternative. blockable nil true waiter port)
        result (if (vector? operation)
                 (.tryPut (async/as-port port) (nth operation 1) handler)
                 (.tryTake (async/as-port port) handler))]
    (when-not (k/= result handler)
      [result port])))

(defn- choose [ports opts]
  (assert (pos? (count ports)) "alts must have at least one channel operation")
  ;; Throwing halfway would leave a take behind, to swallow a value.
  (run! (fn [operation] (when (vector? operation) (channels/check-value (nth operation 1)))) ports)
  (k/share-time)
  (let [operations (to-raw-array ports)
        waiter (async/new-waiter true)
        waits? (not (contains? opts :default))]
    (loop [i 0]
      (cond
        (k/< i (k/alength operations)) (do (when-not (:priority opts)
                                             (swap-in-random operations i))
                                           (or (try-alternative (k/aget operations i) waiter waits?)
                                               (recur (k/+ i 1))))
        waits? (async/await-delivery waiter)
        :else [(:default opts) :default]))))

(defn alts!!
  "Waits to carry out exactly one of ports, each a channel to take from or [channel val] to put, and returns
  [result channel]. Of those that are ready it picks one at random, or with :priority true the first.
  With :default x it gives [x :default] instead of waiting."
  [ports & {:as opts}]
  (choose ports opts))

(defn alts!
  "alts!! for use inside go."
  [ports & {:as opts}]
  (check-in-block "alts!")
  (choose ports opts))

(defn thread-call
  "Calls f in a new task, under the current bindings. Returns a channel that gets its result and then closes."
  ([f]
   (let [result (channels/plain-channel (buffers/fixed-buffer 1))]
     (k/start-block (fn [] (k/share-time) (f))
                    (fn [failed outcome]
                      (when-some [x (async/block-result failed outcome)]
                        (channels/try-put result x (async/callback-handler nil)))
                      (channels/shut result))
                    (k/bindings))
     result))
  ([f _workload] (thread-call f)))
