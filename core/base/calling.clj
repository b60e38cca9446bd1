(ns clojure.core)

;; What apply passes in place of a rest parameter's arguments, so that they stay lazy.
(defclass jolt.RestArguments [items] [])

(defn- rest-seq [args start]
  (if (k/< start (k/alength args))
    (if (instance? RestArguments (k/aget args start))
      (k/apop (k/aget args start))
      (k/make ArraySeq nil args start))
    nil))

(defn- arity-error [name n]
  (throw (ArityException. n name)))

;; For a loop that would otherwise find out at each call what f is, and which of its arities to run.
(defn- unary-caller [f]
  (cond
    (k/keyword? f) (fn [m] (keyword-get m f))
    (instance? PersistentHashSet f) (fn [x] (stored-or f x 0 nil))
    (instance? PersistentHashMap f) (fn [x] (stored-or f x 1 nil))
    (instance? PersistentArrayMap f) (fn [x] (get f x))
    :else (fn [x] (f x))))

(defn- binary-caller [f] (fn [x y] (f x y)))

(defn- ^:inline unary-function [f]
  (if (k/callable? f) (k/arity f 1) (unary-caller f)))

(defn- ^:inline binary-function [f]
  (if (k/callable? f) (k/arity f 2) (binary-caller f)))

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

(defn ^:inline ^{:returns :boolean} ifn?
  "True for anything that can be called: a function, a keyword, a collection and so on."
  [x]
  (instance? IFn x))

(defn ^{:returns :boolean} fn?
  "True for a function, as opposed to other things that can be called."
  [x]
  (instance? Fn x))

(def ^:private function-metadata (k/weak-table))

(extend-class AFunction
  (meta [f] (k/table-get function-metadata f))
  (withMeta [f m]
    (let [copy (fn [& args] (apply-to f args))]
      (k/table-put function-metadata copy m)
      copy))
  (invoke [f] (f))
  (invoke [f a] (f a))
  (invoke [f a b] (f a b))
  (invoke [f a b c] (f a b c))
  (invoke [f a b c d] (f a b c d))
  (applyTo [f args] (apply-to f args)))

(extend-class IFn
  (call [f] (f))
  (run [f] (f) nil))

;; Takes any number of arguments: a call that no invoke method matches goes to applyTo.
(definterface jolt.Variadic [IFn])

(extend-class Variadic
  (invokeSpread [f args] (.applyTo f (array-seq args 0))))

(defn AFn/applyToHelper [f args]
  (invoke-spread f (seq->array args)))

(defn- unbound-fn [ns name]
  (fn [& args] (apply-to (unbound-value ns name) args)))

;; Methods, so that a program whose -main is a plain function does not link apply.
(defn- call-main [main args]
  (if (k/fn? main) (k/apply main args) (call-object-main main args)))

(defn- ^:rare call-object-main [main args]
  (.runAsMain main args))

(extend-class Var
  (runAsMain [v args] (call-main (var-get v) args)))

(extend-class MultiFn
  (runAsMain [f args] (apply-to f (array-seq args 0))))

(def ^:private called-mains (k/table))

(defn- note-main-call [main]
  (k/table-put called-mains main true))

(defn- noting-main-calls
  "For a -main that is not written as a function."
  [^MultiFn main]
  (let [noting (fn [f] (fn noted [& args] (note-main-call main) (note-main-call noted) (apply f args)))]
    (if (instance? MultiFn main)
      (do (set! (.-dispatchFn main) (noting (.-dispatchFn main))) main)
      (noting main))))

(defn- ^:inline main-called? [main]
  (k/table-get called-mains main))

(defn- run-program [load-main raw-args]
  (try
    (start-program raw-args)
    (when-let [main (k/call load-main)]
      (when-not (main-called? main)
        (call-main main raw-args)))
    (finish-program)
    0
    (catch :host error
      ;; The selector is hidden from the linker, since only a program that calls Janet can meet its errors here.
      (report-uncaught (host-exception error (k/keyword "asException:2")))
      1)))

;; The root of a library macro's var. The compiler does not call macros through their vars.
(defn- library-macro [id]
  (fn [form _env & args]
    (macroexpand-1 (with-meta (cons (symbol id) args) (meta form)))))

;; The build replaces this body with one that registers every public var and class of the library.
(defn- register-library [] nil)

(def ^:private library-registration (register-library))

(defn- ^:reflects-core register-library-once []
  library-registration)

;; A box that a caller puts a sequence in, and that the callee empties, so that no frame holds its head.
(defclass jolt.Handoff [items] [])

;; A seq, or a view of one, that keeps what is realized after it.
(definterface jolt.GrowingSeq [])

(defn- hand-off [coll]
  (if (instance? GrowingSeq coll) (k/make Handoff coll) coll))

(defn- ^:inline take-over [coll]
  (if (instance? Handoff coll) (k/apop coll) coll))

(defn- box-to-capture [coll]
  (hand-off (take-over (k/forward coll))))

(defn- take-captured
  "As on the JVM, a lazy sequence's body that has thrown finds nil here the next time."
  [box]
  (if (instance? Handoff box)
    (let [coll (k/aget box 1)] (k/aset box 1 nil) coll)
    box))

(defn- apply-opening
  "apply, where the raw array of leading arguments may hold boxes."
  [f leading args]
  (let [size (k/alength leading)]
    (cond
      (instance? Var f) (recur (.deref f) leading args)
      (instance? MultiFn f) (recur (.methodForBoxes f leading args) leading args)
      :else (let [boxes (if (k/callable? f) (or (k/required-count f) size) 0)]
              ;; Those for a rest parameter leave their boxes now.
              (loop [index boxes]
                (when (k/< index size)
                  (k/aset leading index (take-over (k/aget leading index)))
                  (recur (k/+ index 1))))
              (if (k/callable? f)
                (k/apply-opening f (spread-arguments f (prepend-items leading args)))
                (apply-to f (prepend-items leading args)))))))
