;; Functions that make functions.
(ns clojure.core)

(defn ^:inline identity "Returns x." [x] x)

(defmacro ^:private with-unary
  "A function with these arities, and with one for [x] that higher-order functions can call directly."
  [[x] body & arities]
  `(let [unary# (fn [~x] ~body)]
     (jolt.kernel/with-arity (fn ([x#] ((jolt.kernel/relay unary#) x#)) ~@arities) 1 unary#)))

(defn- ^:inline unary-part
  "Like unary-function, but a var or a multimethod stays as it is, since it may be given a box."
  [f]
  (if (if (k/keyword? f) true (instance? IPersistentCollection f)) (unary-caller f) (k/arity f 1)))

(defn constantly
  "A function that takes any arguments and returns x."
  {:acts-as (fn [x] (fn [& _] x))}
  [x]
  (with-unary [_] x
    ([] x)
    ([_ & _] x)))

(defn complement
  "A function that returns true where f is falsey, and false where it is truthy."
  {:acts-as (fn [f] (fn [& args] (not (k/spread f args))))}
  [^:called f]
  (let [f1 (unary-part f)]
    (with-unary [x] (if (instance? GrowingSeq x) ((k/relay call-in-turn) not f1 x) (not (f1 x)))
      ([] (not (f)))
      ([x y] (not (f x y)))
      ([x y & more] (not (apply f x y more))))))

(defn comp
  "The composition of the functions: the last takes the arguments, and each passes its result leftwards."
  {:acts-as (fn ([f g] (fn [& args] (f (k/spread g args))))
                ([f g h & more] (k/spread comp [(comp f g) h] more)))}
  ([] identity)
  ([f] f)
  ([^:called f ^:called g]
   (let [f (unary-part f)
         unary (chain f g)]
     (k/with-arity (fn
                     ([x] ((k/relay unary) x))
                     ([] (f (g)))
                     ([x y] (if (or (instance? GrowingSeq x) (instance? GrowingSeq y))
                              ((k/relay call-two-in-turn) f g x y)
                              ((k/relay f) (g x y))))
                     ([x y z] (if (or (instance? GrowingSeq x) (instance? GrowingSeq y) (instance? GrowingSeq z))
                                ((k/relay call-three-in-turn) f g x y z)
                                (f (g x y z))))
                     ([x y z & more] (f (apply g x y z more))))
                   1 unary)))
  ([^:called f ^:called g ^:called h] (comp (chain (unary-part f) g) h))
  ([^:called f ^:called g ^:called h & ^:called more]
   (loop [outer (chain (unary-part f) g) inner h more more]
     (if more
       (recur (chain outer inner) (first more) (next more))
       (comp outer inner)))))

(defn- chain [f g]
  (let [g (unary-part g)]
    (fn [x] (if (instance? GrowingSeq x) ((k/relay call-in-turn) f g x) ((k/relay f) (g x))))))

;; (f (g coll)), from a frame that does not hold coll. As a value, it is ready for callers that pass no box.
(def ^:private call-in-turn
  (fn [f g coll] ((k/relay f) ((k/opening g) (k/forward coll)))))

(def ^:private call-two-in-turn
  (fn [f g x y] ((k/relay f) ((k/opening g) (k/forward x) (k/forward y)))))

(def ^:private call-three-in-turn
  (fn [f g x y z] ((k/relay f) ((k/opening g) (k/forward x) (k/forward y) (k/forward z)))))

(defn partial
  "A function that calls f with the given arguments followed by its own."
  {:acts-as (fn [f a & given] (fn [& more] (k/spread f [a] given more)))}
  ([f] f)
  ([^:called f a]
   (let [f2 (k/arity f 2)]
     (with-unary [x] ((k/relay f2) a x)
       ([] (f a))
       ([x y] ((k/relay f) a x y))
       ([x y & more] (apply f a x y more)))))
  ([^:called f a b]
   (let [f3 (k/arity f 3)]
     (with-unary [x] ((k/relay f3) a b x)
       ([] (f a b))
       ([x y] ((k/relay f) a b x y))
       ([x y & more] (apply f a b x y more)))))
  ([^:called f a b c]
   (fn
     ([] (f a b c))
     ([x] ((k/relay f) a b c x))
     ([x & more] (apply f a b c x more))))
  ([^:called f a b c & given]
   (let [leading (push-items (k/array a b c) given)]
     (with-unary [x] (if (instance? GrowingSeq x)
                       ((k/relay call-after) identity f (k/aclone leading) x)
                       (apply f a b c (concat given [x])))
       ([] (apply f a b c given))
       ([x & more] (apply f a b c (concat given (cons x more))))))))

;; The same as call-in-turn, where g takes the items of a fresh raw array before coll.
(def ^:private call-after
  (fn [f g leading coll] (f (apply-opening g (k/apush leading (box-to-capture coll)) nil))))

(defn juxt
  "A function that returns the vector of the results of each function on its arguments."
  {:acts-as (fn ([f g] (fn [& args] [(k/spread f args) (k/spread g args)]))
                ([f g h] (fn [& args] [(k/spread f args) (k/spread g args) (k/spread h args)])))}
  ([f]
   (with-unary [x] ((k/relay call-in-turn) vector f x)
     ([] [(f)])
     ([x & more] [(apply f x more)])))
  ([^:called f ^:called g]
   (let [f1 (unary-function f), g1 (unary-function g)]
     (with-unary [x] (let [a (k/call f1 x)]
                       (if (instance? GrowingSeq x)
                         ((k/relay call-in-turn) (fn [b] [a b]) g x)
                         [a (k/call g1 x)]))
       ([] [(f) (g)])
       ([x y] [(f x y) (g x y)])
       ([x y & more] [(apply f x y more) (apply g x y more)]))))
  ([^:called f ^:called g & ^:called others]
   (let [fs (push-items (k/array f g) others)
         unaries (map-array (fn [f] (unary-function f)) fs)
         end (k/- (k/alength fs) 1)]
     (with-unary [x] (let [results (loop [results (k/aclone unaries), at 0]
                                     (if (k/< at end)
                                       (recur (k/aset results at (k/call (k/aget results at) x)) (k/+ at 1))
                                       results))]
                       (if (instance? GrowingSeq x)
                         ((k/relay call-in-turn) (fn [z] (array->vector (k/aset results end z))) (k/aget fs end) x)
                         (array->vector (k/aset results end (k/call (k/aget results end) x)))))
       ([] (array->vector (map-array (fn [f] (f)) fs)))
       ([x & more] (array->vector (map-array (fn [f] (apply f x more)) fs)))))))

(defn- ^:inline if-nil [x default]
  (if (nil? x) default x))

(defn fnil
  "A function that calls f, with the defaults in place of nil as its first, second and third arguments."
  {:acts-as (fn ([f a] (fn [x & more] (k/spread f [(if (nil? x) a x)] more)))
                ([f a b] (fn [x y & more] (k/spread f [(if (nil? x) a x) (if (nil? y) b y)] more))))}
  ([^:called f a]
   (fn
     ([x] (f (if-nil x a)))
     ([x y] ((k/relay f) (if-nil x a) y))
     ([x y z] ((k/relay f) (if-nil x a) y z))
     ([x y z & more] (apply f (if-nil x a) y z more))))
  ([^:called f a b]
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

(defn- unary-list [f others]
  (array->list (map-array (fn [f] (unary-function f)) (push-items (k/array f) others))))

(defn every-pred
  "A function that returns true when each of its arguments satisfies all the predicates."
  {:acts-as (fn ([p q] (fn [x] (if (p x) (boolean (q x)) false)))
                ([p q r] (fn [x] (if (and (p x) (q x)) (boolean (r x)) false)))
                ([p q r s] (fn [x] (if (and (p x) (q x) (r x)) (boolean (s x)) false))))}
  [^:called pred & ^:called others]
  (let [preds (unary-list pred others)
        final (last preds)]
    (with-unary [x] (cond
                      (loop [^PersistentList s preds]
                        (when (.-tail s) (if (k/call (.-head s) x) (recur (.-tail s)) true)))
                      false

                      (instance? GrowingSeq x) ((k/relay call-in-turn) boolean final x)
                      :else (boolean (final x)))
      ([] true)
      ([x & more] (boolean (first-verdict not true preds (cons x more)))))))

(defn some-fn
  "A function that returns the first truthy result of one of the predicates on one of its arguments."
  {:acts-as (fn ([p q] (fn [x] (or (p x) (q x))))
                ([p q r] (fn [x] (or (p x) (q x) (r x)))))}
  [^:called pred & ^:called others]
  (let [preds (unary-list pred others)
        ;; With few predicates and arguments, the last falsey result is returned as it is.
        few-preds? (k/<= (count preds) 3)
        final (last preds)]
    (with-unary [x] (let [result (loop [^PersistentList s preds]
                                   (when (.-tail s) (or (k/call (.-head s) x) (recur (.-tail s)))))]
                      (if (and few-preds? (not result) (instance? GrowingSeq x))
                        ((k/relay call-in-turn) identity final x)
                        (or result (if few-preds? (k/call final x) (or (k/call final x) nil)))))
      ([] nil)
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

(defn ^{:harmless :function} memoize
  "A function that calls f once for each distinct list of arguments and remembers the result."
  [f]
  (let [by-argument (new-hash-map)
        by-list (new-hash-map)]
    (with-unary [x] (remembered by-argument x (f x))
      ([] (remembered by-list nil (f)))
      ([x y] (let [args [x y]] (remembered by-list args (f x y))))
      ([x y z] (let [args [x y z]] (remembered by-list args (f x y z))))
      ([x y z & more] (let [args (list* x y z more)] (remembered by-list args (apply f args)))))))

(defn ^{:calls :bouncing} trampoline
  "Calls f with args, then calls the result for as long as it is a function, and returns the first that is not."
  ([f]
   ;; With one place for the call, no slot keeps the first result, which may have captured the head of a sequence.
   (loop [step f]
     (let [result (step)]
       (if (fn? result) (recur result) result))))
  ([f & args] (trampoline (fn [] (apply f args)))))
