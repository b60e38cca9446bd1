;; The trie that a vector is on the JVM, made when it is asked for. core.rrb-vector builds on it.
(ns clojure.core)

(defclass clojure.lang.PersistentVector$Node [edit array] [Serializable])
(defclass clojure.core.VecNode [edit arr] [IType])

(def ^:private no-editor (AtomicReference. nil))

(defn- trie-node [children]
  (PersistentVector$Node. no-editor (object-array (take 32 (concat children (repeat nil))))))

(def PersistentVector/EMPTY_NODE (trie-node nil))

(def EMPTY-NODE
  "The root of an empty vector of primitives on the JVM."
  (VecNode. nil (object-array 32)))

(defn- tail-offset [v]
  (* 32 (quot (max 0 (dec (count v))) 32)))

(extend-class PersistentVector
  (tail [this] (object-array (subvec this (tail-offset this))))
  (shift [this]
    (loop [shift 5]
      (if (> (tail-offset this) (bit-shift-left 32 shift)) (recur (+ shift 5)) shift)))
  (root [this]
    (let [parents (fn [nodes] (map trie-node (partition-all 32 nodes)))
          leaves (parents (take (tail-offset this) this))]
      (or (first (nth (iterate parents leaves) (quot (.shift this) 5))) PersistentVector/EMPTY_NODE))))

(extend-class APersistentVector$SubVector
  (v [^APersistentVector$SubVector this] (.-source this)))

(definterface clojure.core.ArrayManager [])

(defclass jolt.TypedArrays [make convert] [ArrayManager]
  (array [_ size] (make size))
  (alength [_ array] (alength array))
  (aclone [_ array] (aclone array))
  (aget [_ array index] (aget array index))
  (aset [_ array index x] (aset array index (convert x))))

(defn- array-manager [make convert]
  (TypedArrays. make convert))

(defmacro ^:private mk-am [kind]
  `(array-manager ~(symbol (str kind "-array")) ~kind))

(def ^:private ams
  {:int (array-manager int-array int) :long (array-manager long-array long)
   :float (array-manager float-array float) :double (array-manager double-array double)
   :byte (array-manager byte-array byte) :short (array-manager short-array short)
   :char (array-manager char-array char) :boolean (array-manager boolean-array boolean)})

(defclass ^:full-name clojure.core.ArrayChunk [am arr off end] [IChunk IType]
  (nth [_ index] (aget arr (+ off index)))
  (nth [this index not-found] (if (< -1 index (.count this)) (.nth this index) not-found))
  (count [_] (- end off))
  (dropFirst [_]
    (when (= off end)
      (throw (IllegalStateException. "dropFirst of empty chunk")))
    (k/make clojure.core.ArrayChunk am arr (inc off) end))
  (reduce [_ f init]
    (loop [acc init, index off]
      (if (and (< index end) (not (reduced? acc))) (recur (f acc (aget arr index)) (inc index)) acc))))

(defn APersistentVector$RSeq/new [v index]
  (k/make APersistentVector$RSeq nil v index -1))
