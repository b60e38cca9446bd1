(ns clojure.core)

;; compute is nil once the delay has its value or its failure.
(defclass clojure.lang.Delay [compute value failure] [IDeref IPending]
  (deref [this]
    (when compute
      (settle-delay this))
    (if failure (throw failure) value))
  (isRealized [_] (nil? compute)))

(defn ^:runs-once Delay/new [f]
  (k/make Delay f nil nil))

(defn- settle-delay [^Delay d]
  (locking d
    (when-let [compute (.-compute d)]
      (try
        (set! (.-value d) (compute))
        (catch Throwable e (set! (.-failure d) e)))
      (set! (.-compute d) nil))))

(defn ^{:returns :boolean} delay?
  "True for a delay."
  [x]
  (instance? Delay x))

(defn ^:forces-delay force
  "The value of a delay. Anything else is returned as it is."
  [x]
  (if (instance? Delay x) (.deref x) x))
