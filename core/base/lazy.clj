;; Lazy sequences. The first macros run on these definitions, so they use no macro themselves.
(ns clojure.core)

;; | state      | Meaning
;; | true       | head is a closure that gives the items.
;; | a function | It takes the LazySeq, which holds its captured locals, and fills it: see lift-thunks.ts.
;; | a claim    | One of those is running, or has thrown.
;; | 0          | It has run, and tail is the collection that it gave.
;; | false      | tail is an open seq.
;; | nil        | The LazySeq is itself a cell, with a head and a tail. The slot `cons` keeps the Cons that seq makes of it.
;; An open seq is what seq gives, or such a cell.
(defclass clojure.lang.LazySeq [meta head tail state] [ISeq Sequential List IPending IObj IHashEq Serializable GrowingSeq]
  (meta [_] meta)
  (withMeta [this m] (k/make LazySeq m nil (seq this) false))
  (seq [this] (seq this))
  (first [this] (first this))
  (next [this] (next this))
  (more [this] (rest this))
  (count [this] (count this))
  (cons [this x] (cons x (seq this)))
  (empty [_] empty-list)
  (isRealized [_] (if state (k/= state 0) true)))

(defslots ^:extra LazySeq [cons])

(defn- ^:lazy ^:inline ^{:returns :seq} defer-seq
  {:runs-once true}
  [^:nullary thunk]
  (k/make LazySeq nil thunk nil true))

(defn- ^:inline ^{:returns :seq} realized-seq [s]
  (k/make LazySeq nil nil s false))

(defn LazySeq/new [thunk] (defer-seq (if (k/fn? thunk) thunk (fn* [] (thunk)))))

(defn- ^:inline run-pending [^LazySeq lazy state]
  (if (k/callable? state)
    (k/call-claiming lazy :LazySeq/state state lazy)
    (if (k/= state true)
      (k/aset (k/aset lazy :LazySeq/tail (k/call-claiming lazy :LazySeq/state (.-head lazy))) :LazySeq/state 0))))

(defn- run-body
  "Runs the body, or waits for the task that does. As on the JVM, where they have cleared their locals, the library's
  sequences are empty to their own body and after it has thrown: that gives false."
  [^LazySeq lazy]
  (let [state (.-state lazy)]
    (if (k/claim? state)
      (if (k/await-claim state)
        (recur lazy)
        (if (k/= (k/alength lazy) 5) (recur (k/aset lazy :LazySeq/state true)) false))
      (do (run-pending lazy state) true))))

(defn- ^:inline close-lazy [lazy s]
  (k/aset (k/aset lazy :LazySeq/tail s) :LazySeq/state false))

(defn- ^:inline give-lazily!
  "Leaves a lazy seq as if its body had run and given coll."
  [lazy coll]
  (k/aset (k/aset (k/aset lazy :LazySeq/head nil) :LazySeq/tail coll) :LazySeq/state 0))

;; A body that gives another lazy sequence is unwrapped in a loop, so that nesting takes no stack.
(defn- settle [^LazySeq lazy]
  (if (run-body lazy)
    (loop []
      (if (k/= (.-state lazy) 0)
        (let [^LazySeq inner (.-tail lazy)]
          (k/aset lazy :LazySeq/head nil)
          (if (instance? LazySeq inner)
            (if (if (k/= inner lazy) false (run-body inner))
              (if (k/= (.-state inner) nil)
                (close-lazy lazy inner)
                (k/aset (k/aset lazy :LazySeq/tail (.-tail ^LazySeq (k/aset inner :LazySeq/head nil))) :LazySeq/state
                        (.-state inner)))
              (close-lazy lazy nil))
            (close-lazy lazy (seq inner)))
          (recur))
        (if (k/= (.-state lazy) nil) lazy (.-tail lazy))))
    nil))

(defn- realize [^LazySeq lazy]
  (run-pending lazy (.-state lazy))
  (if (.-state lazy)
    (if (if (k/= (.-state lazy) 0) (if (k/= (.-tail lazy) nil) true (instance? ASeq (.-tail lazy))) false)
      (.-tail ^LazySeq (k/aset (k/aset lazy :LazySeq/head nil) :LazySeq/state false))
      (settle lazy))
    (if (k/= (.-state lazy) nil) lazy (.-tail lazy))))

(defn- ^:inline open-lazy [^LazySeq lazy]
  (if (.-state lazy) (realize lazy) (if (k/= (.-state lazy) nil) lazy (.-tail lazy))))

(defn- ^:inline ^{:returns :seq} open-seq
  "Like seq, but a lazy sequence that is a cell stays as it is."
  [coll]
  (if (instance? LazySeq coll) (open-lazy coll) (seq coll)))

(defn- ^{:returns :seq} opened
  "open-seq as a call, by which release-heads.ts knows the start of a walk."
  [coll]
  (open-seq coll))

(defn- ^{:returns :seq} lazy-value
  "The seq of a lazy sequence."
  [lazy]
  (let [^LazySeq s (open-lazy lazy)]
    (if (if (instance? LazySeq s) (k/= (.-state s) nil) false)
      (if (k/aget s :LazySeq/cons)
        (k/aget s :LazySeq/cons)
        (k/aget (k/aset s :LazySeq/cons (k/make Cons nil (.-head s) (.-tail s))) :LazySeq/cons))
      s)))
