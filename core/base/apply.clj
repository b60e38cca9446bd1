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
    (if (and required (instance? WindowSeq s)
             (k/< (k/+ (.-offset s) required) (if (instance? ArraySeq s) (k/alength (.-array s)) (.-end s))))
      (k/apush (k/aslice (.-array s) (.-offset s) (k/+ (.-offset s) required)) (k/make RestArguments (.skip s required)))
      (loop [leading (k/array), s s]
        (cond
          (nil? s) leading
          (k/= (k/alength leading) required) (k/apush leading (k/make RestArguments s))
          (k/= (k/alength leading) most-spread-arguments) (arity-error (class-name f) most-spread-arguments)
          :else (recur (k/apush leading (seq-first s)) (.next s)))))))

(defn- apply-to [f args]
  (if (k/callable? f)
    (k/apply f (spread-arguments f args))
    (let [method (k/find-method f :applyTo:2)]
      (if method
        (method f (seq args))
        (invoke-spread f (seq->array args))))))

(defn- joined-text [items]
  (k/buffer-text (push-texts (k/buffer) (seq (take-over (k/forward items))))))

(defn apply
  "Calls f with the arguments that follow it, the last of which is a collection of further arguments."
  ([f args]
   (if (and (instance? ShortVector args) (k/callable? f) (k/<= (k/alength args) (k/+ (or (k/required-count f) 32) 1)))
     (let [size (k/- (k/alength args) 1)]
       (cond
         (k/= size 2) (k/call (k/arity f 2) (k/aget args 1) (k/aget args 2))
         (k/= size 3) (k/call (k/arity f 3) (k/aget args 1) (k/aget args 2) (k/aget args 3))
         :else (k/apply f (k/aslice args 1 (k/alength args)))))
     (if (k/= f str) (joined-text (k/forward args)) (apply-to f (k/forward args)))))
  ([f a args] (apply-to f (cons a args)))
  ([f a b args] (apply-to f (cons a (cons b args))))
  ([f a b c & more]
   (let [items (push-items (k/array a b c) more)
         tail (k/apop items)]
     (apply-to f (prepend-items items tail)))))
