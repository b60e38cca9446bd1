;; Calls whose arguments come as a collection.
(ns clojure.core)

;; What apply passes in place of a rest parameter's arguments, so that they stay lazy.
(defclass jolt.RestArguments [items] [])

(defn- rest-seq [args start]
  (if (k/< start (k/alength args))
    (if (instance? RestArguments (k/aget args start))
      (k/apop (k/aget args start))
      (k/make ArraySeq nil args start))
    nil))

(defn- invoke-spread [f args]
  (let [n (k/alength args)]
    (cond
      (k/= n 0) (f)
      (k/= n 1) (f (k/aget args 0))
      (k/= n 2) (f (k/aget args 0) (k/aget args 1))
      (k/= n 3) (f (k/aget args 0) (k/aget args 1) (k/aget args 2))
      :else (if-let [method (k/find-method f (k/keyword (k/concat "invoke:" (k/integer-text (k/+ n 1)))))]
              (k/apply method (k/ainsert args 0 f))
              (if (instance? IFn f) (arity-error (class-name f) n) (f))))))

(def ^:private most-spread-arguments 65536)

(defn- spread-arguments
  "A raw array of the arguments for the host function f. Those for a rest parameter stay a seq."
  [f args]
  (let [required (k/required-count f)
        ^BlockSeq s (seq args)]
    (cond
      (and required (instance? WindowSeq s)
           (k/< (k/+ (.-offset s) (k/+ required 1)) (if (instance? ArraySeq s) (k/alength (.-array s)) (.-end s))))
      (k/apush (k/aslice (.-array s) (.-offset s) (k/+ (.-offset s) required)) (k/make RestArguments (.skip s required)))

      (and (instance? ArraySeq s) (k/<= (k/- (k/alength (.-array s)) (.-offset s)) (or required (longest-run))))
      (k/aslice (.-array s) (.-offset s) (k/alength (.-array s)))

      :else (loop [leading (k/array), s s]
              (cond
                (nil? s) leading
                ;; The JVM looks one item further to count the arguments.
                (k/= (k/alength leading) required) (do (when (instance? GrowingSeq s) (.next s))
                                                       (k/apush leading (k/make RestArguments s)))
                (k/= (k/alength leading) most-spread-arguments) (arity-error (class-name f) most-spread-arguments)
                :else (recur (append! leading (seq-first s)) (.next s)))))))

(defn- apply-to [f args]
  (if (k/callable? f)
    (if (k/= f str) (joined-text (k/forward args)) (k/apply f (spread-arguments f args)))
    (let [method (k/find-method f :applyTo:2)]
      (if method
        (method f (seq args))
        (invoke-spread f (seq->array args))))))

(defn- ^:template spreads?
  "True when the items of args can be written out after the leading arguments. A rest parameter would get a vector's chunks."
  [f leading args]
  (and (k/known-items? args) (or (not (k/known-vector? args)) (k/takes? f (k/+ leading (k/size args))))))

(defn- ^:template selects? [f]
  (or (k/known-as? f max) (k/known-as? f min)))

(defn- ^:template folds-arguments? [f]
  (or (k/known-as? f +) (k/known-as? f *) (selects? f)))

(defn ^:pure ^:may-give-seq ^{:calls :spreading} apply
  "Calls f with the arguments that follow it, the last of which is a collection of further arguments."
  {:when-known (fn ([f args]
                    (cond
                      (spreads? f 0 args) (k/spread f args)
                      (and (k/known-as? f str) (k/pipeline? args)) (text-of-pipeline args)
                      ;; Only + and * themselves reject a lone argument that is not a number.
                      (and (folds-arguments? f) (or (k/sequence? args) (k/repeats?)))
                      (if (selects? f) (reduce-walked f args) (f (reduce-walked f args)))

                      :else (k/as-written)))
                   ([f a args]
                    (cond
                      (spreads? f 1 args) (k/spread f [a] args)
                      (not (or (k/sequence? args) (k/repeats?))) (k/as-written)
                      (and (k/known-as? f max-key) (k/effect-free? a)) (best-item f > >= a args)
                      (and (k/known-as? f min-key) (k/effect-free? a)) (best-item f < <= a args)
                      :else (k/as-written)))
                   ([f a b args] (if (spreads? f 2 args) (k/spread f [a b] args) (k/as-written))))}
  ([^:applied f ^:walked args]
   (if (and (instance? ShortVector args) (k/callable? f) (not (k/= f str)) (k/<= (k/alength args) (k/+ (or (k/required-count f) 32) 1)))
     (let [size (k/- (k/alength args) 1)]
       (cond
         (k/= size 2) (k/call (k/arity f 2) (k/aget args 1) (k/aget args 2))
         (k/= size 3) (k/call (k/arity f 3) (k/aget args 1) (k/aget args 2) (k/aget args 3))
         :else (k/apply f (k/aslice args 1 (k/alength args)))))
     (apply-to f (k/forward args))))
  ([^:called f a ^:walked args] (apply-to f (cons a args)))
  ([^:called f a b ^:walked args] (apply-to f (cons a (cons b args))))
  ([^:called f a b c & more]
   (let [items (push-items (k/array a b c) more)
         tail (k/apop items)]
     (apply-to f (prepend-items items tail)))))
