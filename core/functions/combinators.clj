;; Functions that make functions.
(ns clojure.core)

(defn identity "Returns x." [x] x)

(defn constantly
  "A function that takes any arguments and returns x."
  [x]
  (fn [& _] x))

(defn complement
  "A function that returns true where f is falsey, and false where it is truthy."
  [f]
  (fn
    ([] (not (f)))
    ([x] (not (f x)))
    ([x y] (not (f x y)))
    ([x y & more] (not (apply f x y more)))))

(defn comp
  "The composition of the functions: the last takes the arguments, and each passes its result leftwards."
  ([] identity)
  ([f] f)
  ([f g]
   (fn
     ([] (f (g)))
     ([x] (if (instance? GrowingSeq x) ((k/relay call-in-turn) f g x) ((k/relay f) (g x))))
     ([x y] ((k/relay f) (g x y)))
     ([x y z] (f (g x y z)))
     ([x y z & more] (f (apply g x y z more)))))
  ([f g h] (comp (chain f g) h))
  ([f g h & more]
   (loop [outer (chain f g) inner h more more]
     (if more
       (recur (chain outer inner) (first more) (next more))
       (comp outer inner)))))

(defn- chain [f g]
  (fn [x] (if (instance? GrowingSeq x) ((k/relay call-in-turn) f g x) ((k/relay f) (g x)))))

;; (f (g coll)), from a frame that does not hold coll. As a value, it is ready for callers that pass no box.
(def ^:private call-in-turn
  (fn [f g coll] ((k/relay f) ((k/opening g) (k/forward coll)))))

(defn partial
  "A function that calls f with the given arguments followed by its own."
  ([f] f)
  ([f a]
   (fn
     ([] (f a))
     ([x] ((k/relay f) a x))
     ([x y] (f a x y))
     ([x y & more] (apply f a x y more))))
  ([f a b]
   (fn
     ([] (f a b))
     ([x] ((k/relay f) a b x))
     ([x y] (f a b x y))
     ([x y & more] (apply f a b x y more))))
  ([f a b c]
   (fn
     ([] (f a b c))
     ([x] ((k/relay f) a b c x))
     ([x & more] (apply f a b c x more))))
  ([f a b c & given]
   (fn [& more] (apply f a b c (concat given more)))))

(defn juxt
  "A function that returns the vector of the results of each function on its arguments."
  ([f]
   (fn [& args] [(apply f args)]))
  ([f g]
   (fn
     ([] [(f) (g)])
     ([x] [(f x) (g x)])
     ([x y] [(f x y) (g x y)])
     ([x y & more] [(apply f x y more) (apply g x y more)])))
  ([f g & others]
   (let [fs (list* f g others)]
     (fn
       ([] (mapv (fn [f] (f)) fs))
       ([x] (mapv (fn [f] (f x)) fs))
       ([x & more] (mapv (fn [f] (apply f x more)) fs))))))

(defn- ^:inline if-nil [x default]
  (if (nil? x) default x))

(defn fnil
  "A function that calls f, with the defaults in place of nil as its first, second and third arguments."
  ([f a]
   (fn
     ([x] (f (if-nil x a)))
     ([x y] (f (if-nil x a) y))
     ([x y z] (f (if-nil x a) y z))
     ([x y z & more] (apply f (if-nil x a) y z more))))
  ([f a b]
   (fn
     ([x y] (f (if-nil x a) (if-nil y b)))
     ([x y & more] (apply f (if-nil x a) (if-nil y b) more))))
  ([f a b c]
   (fn
     ([x y] (f (if-nil x a) (if-nil y b)))
     ([x y z & more] (apply f (if-nil x a) (if-nil y b) (if-nil z c) more)))))

(defn- first-verdict
  "Tries each predicate on each argument until decisive? holds for a result, and returns the last result.
  The pairs come in the JVM's order: the first three arguments by predicate, then the others."
  [decisive? undecided preds args]
  (let [attempt (fn [_ pair]
                  (let [result ((first pair) (second pair))]
                    (if (decisive? result) (reduced result) result)))
        by-pred (fn [args] (mapcat (fn [pred] (map (fn [arg] (list pred arg)) args)) preds))
        by-arg (fn [args] (mapcat (fn [arg] (map (fn [pred] (list pred arg)) preds)) args))
        others (drop 3 args)]
    (reduce attempt undecided (concat (by-pred (take 3 args))
                                      (if (k/> (count preds) 3) (by-pred others) (by-arg others))))))

(defn every-pred
  "A function that returns true when each of its arguments satisfies all the predicates."
  [pred & others]
  (let [preds (cons pred others)]
    (fn
      ([] true)
      ([x] (every? (fn [pred] (pred x)) preds))
      ([x & more] (boolean (first-verdict not true preds (cons x more)))))))

(defn some-fn
  "A function that returns the first truthy result of one of the predicates on one of its arguments."
  [pred & others]
  (let [preds (cons pred others)
        ;; With few predicates and arguments, the last falsey result is returned as it is.
        few-preds? (k/<= (count preds) 3)]
    (fn
      ([] nil)
      ([x]
       (loop [s preds]
         (let [result ((first s) x)]
           (cond
             result result
             (next s) (recur (next s))
             few-preds? result))))
      ([x & more]
       (let [result (first-verdict identity nil preds (cons x more))]
         (when (or result (and few-preds? (k/< (count more) 3)))
           result))))))

(defmacro ^:private remembered
  "What a private hash map has for key, or else the result, which it then keeps."
  [results key result]
  `(let [known# (get ~results ~key no-default)]
     (if (k/= known# no-default)
       (let [result# ~result] (hash-map-put! ~results ~key result#) result#)
       known#)))

(defn memoize
  "A function that calls f once for each distinct list of arguments and remembers the result."
  [f]
  (let [by-argument (new-hash-map)
        by-list (new-hash-map)]
    (fn
      ([] (remembered by-list nil (f)))
      ([x] (remembered by-argument x (f x)))
      ([x y] (let [args [x y]] (remembered by-list args (f x y))))
      ([x y z] (let [args [x y z]] (remembered by-list args (f x y z))))
      ([x y z & more] (let [args (list* x y z more)] (remembered by-list args (apply f args)))))))

(defn trampoline
  "Calls f with args, then calls the result for as long as it is a function, and returns the first that is not."
  ([f]
   (loop [result (f)]
     (if (fn? result) (recur (result)) result)))
  ([f & args] (trampoline (fn [] (apply f args)))))
