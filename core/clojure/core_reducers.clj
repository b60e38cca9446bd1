(ns clojure.core.reducers
  "Transformations of collections that are carried out by reduce and fold. fold splits its work, but runs it in turn."
  (:refer-clojure :exclude [reduce map mapcat filter remove take take-while drop flatten cat]))

(defprotocol CollFold
  "A collection that fold can split."
  (coll-fold [coll n combinef reducef] "Reduces parts of about n items with reducef, and joins them with combinef."))

(defn reduce
  "Like clojure.core/reduce, but starts from (f) by default, and calls f with the key and value of a map's entry."
  ([f coll] (reduce f (f) coll))
  ([f init coll] (if (instance? Map coll) (reduce-kv f init coll) (clojure.core/reduce f init coll))))

(defn fold
  "Reduces parts of coll, of about n items, with reducef from (combinef), and joins the results with combinef."
  ([reducef coll] (fold reducef reducef coll))
  ([combinef reducef coll] (fold 512 combinef reducef coll))
  ([n combinef reducef coll] (coll-fold coll n combinef reducef)))

;; transform turns a reducing function into another.
(defclass jolt.Reducer [source transform] [IReduce]
  (reduce [this f] (.reduce this f (f)))
  (reduce [_ f init] (clojure.core/reduce (transform f) init source)))

(defclass jolt.Folder [] [Reducer])

(defn ^:reducible reducer
  "A reducible view of coll, which passes the reducing function through xf."
  [coll xf]
  (Reducer. coll xf))

(defn ^:reducible folder
  "Like reducer, but fold can split it."
  [coll xf]
  (Folder. coll xf))

(defmacro ^:private stepping
  "A transform whose step is body. There, (on-item f args…) calls f with args and then the item,
  which for a map that is folded is two arguments."
  [[rf result] body]
  (let [given (fn given [form items]
                (cond
                  (not (seq? form)) form
                  (= 'on-item (first form)) (concat (clojure.core/map #(given % items) (rest form)) items)
                  :else (clojure.core/map #(given % items) form)))]
    `(fn [~rf]
       (fn
         ([] (~rf))
         ([~result ~'x] ~(given body '[x]))
         ([~result ~'x ~'y] ~(given body '[x y]))))))

(defn ^:reducible map
  "A foldable view of (f item) for each item of coll."
  ([f] (fn [coll] (map f coll)))
  ([f coll] (folder coll (stepping [rf result] (rf result (on-item f))))))

(defn- feed [rf result coll]
  (reduce (fn [acc & item]
            (let [acc (apply rf acc item)]
              (if (reduced? acc) (reduced acc) acc)))
          result
          coll))

(defn ^:reducible mapcat
  "A foldable view of the items of (f item), for each item of coll."
  ([f] (fn [coll] (mapcat f coll)))
  ([f coll] (folder coll (stepping [rf result] (feed rf result (on-item f))))))

(defn ^:reducible filter
  "A foldable view of the items for which pred is truthy."
  ([pred] (fn [coll] (filter pred coll)))
  ([pred coll] (folder coll (stepping [rf result] (if (on-item pred) (on-item rf result) result)))))

(defn ^:reducible remove
  "A foldable view of the items for which pred is falsey."
  ([pred] (fn [coll] (remove pred coll)))
  ([pred coll] (filter (complement pred) coll)))

(defn ^:reducible flatten
  "A foldable view of the leaves of nested sequential collections."
  ([] (fn [coll] (flatten coll)))
  ([coll] (mapcat (fn [x] (if (sequential? x) (flatten x) [x])) coll)))

(defn ^:reducible take-while
  "A reducible view that ends at the first item for which pred is falsey."
  ([pred] (fn [coll] (take-while pred coll)))
  ([pred coll]
   (reducer coll (stepping [rf result] (if (on-item pred) (on-item rf result) (reduced result))))))

(defn- counting
  "A transform that does (past result) for the items after the first n, or passes them on if past is nil;
  and likewise (within result) for the first n."
  [n within past]
  (fn [f]
    (let [seen (volatile! 0)]
      ((stepping [rf result]
                 (if-let [instead (if (> (vswap! seen inc) n) past within)]
                   (instead result)
                   (on-item rf result)))
       f))))

(defn ^:reducible take
  "A reducible view of the first n items."
  ([n] (fn [coll] (take n coll)))
  ([n coll] (reducer coll (counting n nil reduced))))

(defn ^:reducible drop
  "A reducible view of the items after the first n."
  ([n] (fn [coll] (drop n coll)))
  ([n coll] (reducer coll (counting n identity nil))))

(defclass clojure.core.reducers.Cat [size left right] [Counted Seqable IReduce]
  (count [_] size)
  (seq [_] (seq (concat left right)))
  (reduce [this f] (.reduce this f (f)))
  (reduce [_ f init] (clojure.core/reduce (fn [result part] (feed f result part)) init [left right])))

(defn ^:reducible cat
  "Joins two counted collections without copying them. With no argument, an empty ArrayList;
  with a function, a joining function that starts from what that returns."
  ([] (ArrayList.))
  ([start] (fn ([] (start)) ([left right] (cat left right))))
  ([left right]
   (cond
     (zero? (count left)) right
     (zero? (count right)) left
     :else (Cat. (+ (count left) (count right)) left right))))

(defn append!
  "Adds x to a Java collection, and returns the collection."
  [acc x]
  (.add acc x)
  acc)

(defn ^:reducible foldcat
  "The items of a foldable, as a counted collection."
  [coll]
  (fold cat append! coll))

(defn monoid
  "A combining function that is op for two arguments, and (start) for none."
  [op start]
  (fn ([] (start)) ([a b] (op a b))))

(defn- fold-vector [v n combinef reducef]
  (if (<= (count v) (max n 1))
    (reduce reducef (combinef) v)
    (let [middle (quot (count v) 2)]
      (combinef (fold-vector (subvec v 0 middle) n combinef reducef)
                (fold-vector (subvec v middle) n combinef reducef)))))

(extend-protocol CollFold
  nil
  (coll-fold [_ _n combinef _reducef] (combinef))
  Object
  (coll-fold [coll _n combinef reducef] (reduce reducef (combinef) coll))
  IPersistentVector
  (coll-fold [v n combinef reducef] (fold-vector v n combinef reducef))
  Folder
  (coll-fold [view n combinef reducef]
    (coll-fold (.-source ^Reducer view) n combinef ((.-transform ^Reducer view) reducef)))
  Cat
  (coll-fold [joined n combinef reducef]
    (combinef (coll-fold (.-left ^Cat joined) n combinef reducef)
              (coll-fold (.-right ^Cat joined) n combinef reducef))))
