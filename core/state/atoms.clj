;; Atoms and volatiles.
(ns clojure.core)

(definterface clojure.lang.IAtom [])
(definterface clojure.lang.IAtom2 [IAtom])

(defclass clojure.lang.Atom [state] [ARef IAtom2]
  (deref [_] state)
  (reset [this x] (reset! this x))
  (resetVals [this x]
    (let [old state]
      [old (reset! this x)]))
  (compareAndSet [this expected x]
    (if (same-state? state expected)
      (do (reset! this x) true)
      false))
  (swap [this f] (swap! this f))
  (swap [this f x] (swap! this f x))
  (swap [this f x y] (swap! this f x y))
  (swap [this f x y args] (swap! this (fn [old] (apply f old x y args))))
  (swapVals [this f]
    (loop []
      (let [old state
            new-state (f old)]
        (if (.compareAndSet this old new-state) [old new-state] (recur)))))
  (swapVals [this f x] (.swapVals this (fn [old] (f old x))))
  (swapVals [this f x y] (.swapVals this (fn [old] (f old x y))))
  (swapVals [this f x y args] (.swapVals this (fn [old] (apply f old x y args)))))

(defn- ^:inline same-state?
  "Identity, under which NaN is itself."
  [a b]
  (if (k/identical? a b) true (if (k/number? a) (if (k/number? b) (and (k/not (k/= a a)) (k/not (k/= b b))) false) false)))

(defn- set-guarded-state! [^Atom a x]
  (let [guard (.-guard a)
        old (.-state a)]
    (.checkState guard x)
    (set! (.-state a) x)
    (.announceChange guard a old x)
    x))

(defn atom
  "A reference that changes at once, by swap! or reset!. The options are :meta and :validator."
  {:makes :state}
  (^{:harmless :atom} [x] (Atom. nil nil x))
  ([x & options] (configure-reference (Atom. nil nil x) (apply hash-map options))))

(defn reset!
  "Sets an atom to newval, and returns that."
  {:changes :atom}
  [^Atom atom newval]
  (cond
    (k/not (instance? Atom atom)) (.reset (expect-instance IAtom atom) newval)
    (.-guard atom) (set-guarded-state! atom newval)
    :else (set! (.-state atom) newval)))

(defmacro ^:private swap-state
  "The body of swap!, for a local that holds the atom and locals that hold the function and its arguments."
  [a f & args]
  `(if (instance? Atom ~a)
     (let [old# (.-state ~a)
           new# (~f old# ~@args)
           current# (.-state ~a)]
       (if (same-state? old# current#)
         (if (.-guard ~a) (set-guarded-state! ~a new#) (set! (.-state ~a) new#))
         (swap! ~a ~f ~@args)))
     (.swap (expect-instance IAtom ~a) ~f ~@args)))

(defn- ^{:returns :boolean} commit-swap!
  "Sets an atom, unless it has changed since it held old."
  [^Atom atom old state]
  (if (same-state? old (.-state atom))
    (do (if (.-guard atom) (set-guarded-state! atom state) (set! (.-state atom) state)) true)
    false))

(defn swap!
  "Sets an atom to (apply f its-value args), and returns that. Calls f again if the atom changed meanwhile."
  {:changes :atom, :reset-by reset!
   :when-known (fn [atom f & args]
                 (cond
                   (not (and (k/repeats?) (k/known-function? f))) (k/as-written)
                   (k/known-atom? atom) (loop []
                                          (let [old (k/aget atom :Atom/state), state (k/spread f [old] args)]
                                            (if (commit-swap! atom old state) state (recur))))
                   (k/> (k/size args) 2) (swap! atom (fn [old] (k/spread f [old] args)))
                   :else (k/as-written)))}
  ([^Atom atom f] (swap-state atom f))
  ([^Atom atom f x] (swap-state atom f x))
  ([^Atom atom f x y] (swap-state atom f x y))
  ([atom f x y & args] (.swap (expect-instance IAtom atom) f x y args)))

(defn swap-vals!
  "Like swap!, but returns [old new]."
  {:changes :atom, :reset-by reset!}
  ([atom f] (.swapVals (expect-instance IAtom2 atom) f))
  ([atom f x] (.swapVals (expect-instance IAtom2 atom) f x))
  ([atom f x y] (.swapVals (expect-instance IAtom2 atom) f x y))
  ([atom f x y & args] (.swapVals (expect-instance IAtom2 atom) f x y args)))

(defn reset-vals!
  "Like reset!, but returns [old new]."
  {:changes :atom}
  [atom newval]
  (.resetVals (expect-instance IAtom2 atom) newval))

(defn ^:sees-identity compare-and-set!
  "Sets an atom to newval only if its value is identical to oldval. Returns whether it did."
  {:changes :atom}
  [atom oldval newval]
  (.compareAndSet (expect-instance IAtom atom) oldval newval))

(defclass clojure.lang.Volatile [state] [IDeref]
  (deref [_] state)
  (reset [_ x] (set! state x)))

(defn ^{:harmless :object} volatile!
  "A mutable cell with no watches, validator or retries."
  {:makes :state}
  [val]
  (Volatile. val))

(defn vreset!
  "Sets a volatile to newval, and returns that."
  {:changes :volatile}
  [vol newval]
  (let [^Volatile cell (expect-instance Volatile vol)]
    (set! (.-state cell) newval)))

(defn ^{:returns :boolean} volatile?
  "True for a volatile."
  [x]
  (instance? Volatile x))
