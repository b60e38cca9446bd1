;; What the mutable collections and maps of java.util share.
(ns clojure.core)

(defn- host-listing [opening texts closing]
  (k/concat opening (apply str (interpose ", " texts)) closing))

(defn- throw-concurrent-change []
  (throw (ConcurrentModificationException.)))

(defn- throw-no-element []
  (throw (NoSuchElementException.)))

(defn- throw-nothing-to-change []
  (throw (IllegalStateException.)))

(defn- throw-null []
  (throw (NullPointerException.)))

(defn- ^:inline non-null [x]
  (if (nil? x) (throw-null) x))

(defn- present-item [coll x]
  (if (.isEmpty coll) (throw-no-element) x))

;; `changes` counts additions and removals, so that an iterator can tell that it is stale. A subclass supplies iterator.
(defclass ^:reducible jolt.Mutable [changes] [])

(defn- ^:inline note-change! [^Mutable coll]
  (set! (.-changes coll) (k/+ (.-changes coll) 1)))

(defn- ^:inline check-unchanged [^Mutable coll expected]
  (when-not (k/= (.-changes coll) expected) (throw-concurrent-change)))

(defn- reduce-iterator [f init iterator]
  (loop [acc init]
    (if (.hasNext iterator)
      (let [acc (f acc (.next iterator))]
        (if (reduced? acc) (unreduced acc) (recur acc)))
      acc)))

(defn- one-by-one [iterator]
  (lazy-seq (when (.hasNext iterator) (Cons. nil (.next iterator) (one-by-one iterator)))))

(extend-class Mutable
  (isEmpty [this] (k/= (.size this) 0))
  (seq [this] (iterator-seq (.iterator this)))
  (reduce [this f init] (reduce-iterator f init (.iterator this)))
  (itemsToReduce [this] (one-by-one (.iterator this))))

;; A subclass supplies size, add and clear.
(defclass java.util.AbstractCollection [] [Mutable Collection]
  (contains [this x] (reduce (fn [_ item] (if (host-equals? x item) (reduced true) false)) false this))
  (addAll [this other] (reduce (fn [changed? x] (or (.add this x) changed?)) false (vec other)))
  (remove [this x] (remove-first-match (.iterator this) x))
  (removeIf [this unwanted?]
    (let [iterator (.iterator this)]
      (loop [changed? false]
        (cond
          (k/not (.hasNext iterator)) changed?
          (unwanted? (.next iterator)) (do (.remove iterator) (recur true))
          :else (recur changed?)))))
  (removeAll [this other] (.removeIf this (fn [x] (.contains other x))))
  (retainAll [this other] (.removeIf this (fn [x] (k/not (.contains other x)))))
  (forEach [this f] (run! f this))
  (toString [this] (host-listing "[" (map shown-text this) "]")))

(defn- remove-first-match [iterator x]
  (cond
    (k/not (.hasNext iterator)) false
    (host-equals? x (.next iterator)) (do (.remove iterator) true)
    :else (recur iterator x)))
