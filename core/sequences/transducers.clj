;; How reducing functions are built, and the transducers that have no sequence function of the same name.
(ns clojure.core)

;; A call through a multi-arity function is slow. Transducers are applied from the inside out, each to the
;; reducing function made just before, so remembering the newest one is enough to chain their steps directly.
(def ^:private newest-reducer (k/array nil nil))

(defn- remember-step
  {:expands (fn [rf _] rf)}
  [rf step]
  (k/aset newest-reducer 0 rf)
  (k/aset newest-reducer 1 step)
  rf)

(defn- step-of
  "The fastest function that does what rf does with two arguments."
  {:expands (fn [rf] rf)}
  [rf]
  (if (k/= rf (k/aget newest-reducer 0))
    (let [step (k/aget newest-reducer 1)]
      (remember-step nil nil)
      step)
    (k/arity rf 2)))

(defn- ^:transparent reducer
  "A reducing function from its three arities."
  [start step complete]
  (remember-step (fn
                   ([] (start))
                   ([acc] (complete acc))
                   ([acc x] (step acc x)))
                 step))

(defn- ^:transparent transducer
  "A transducer that changes only the step: wrap takes the next step and returns the new one."
  [wrap]
  (fn [rf]
    (reducer rf (wrap (step-of rf)) rf)))

(defn ^:transparent completing
  "A reducing function that steps with f and completes with complete, by default identity."
  ([f] (completing f identity))
  ([f complete] (reducer f (step-of f) complete)))

(defn ^:transparent cat
  "A transducer that passes on the items of each input, itself a collection."
  [rf]
  (let [step (step-of rf)
        ;; The inner reduction takes off one wrapper, and the outer one must stop too.
        inner-step (fn [acc x]
                     (let [acc (step acc x)]
                       (if (reduced? acc) (reduced acc) acc)))]
    (reducer rf (fn [acc coll] (reduce inner-step acc coll)) rf)))

(defn ^:stops halt-when
  "A transducer that ends the whole process at the first input that satisfies pred. The result is that
  input, or (finish completed-result input)."
  ([pred] (halt-when pred nil))
  ([pred finish]
   (fn [rf]
     (let [step (step-of rf)]
       (reducer rf
                (fn [acc x]
                  (if (pred x)
                    (reduced {:clojure.core/halt (if finish (finish (rf acc) x) x)})
                    (step acc x)))
                (fn [acc]
                  (if (and (map? acc) (contains? acc :clojure.core/halt))
                    (get acc :clojure.core/halt)
                    (rf acc))))))))
