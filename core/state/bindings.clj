;; Each task has a stack of frames. A frame is a raw array of a table and the frame below it.
;; The table maps every bound var to a cell: a raw array of the value and the task that may set it.
(ns clojure.core)

(defslots Frame [cells below listener])

(defslots Cell [value task])

(defn- push-frame
  "Pushes a frame with the same bindings as the current one, and returns its table."
  []
  (let [below (k/bindings)
        cells (if below (k/table-clone (k/aget below :Frame/cells)) (k/table))]
    (k/set-bindings (k/array cells below))
    cells))

(defn- check-bindable [^Var v x]
  (when-not (.-dynamic v)
    (throw (IllegalStateException.
            (k/concat "Can't dynamically bind non-dynamic var: " (or (.-home v) "") "/" (or (.-label v) "")))))
  (when-let [guard (.-guard v)]
    (.checkState guard x)))

(defn- push-bindings
  "Binds vars, given a raw array in which each is followed by its value."
  [pairs]
  (loop [i 0]
    (when (k/< i (k/alength pairs))
      (check-bindable (k/aget pairs i) (k/aget pairs (k/+ i 1)))
      (recur (k/+ i 2))))
  (let [cells (push-frame)
        task (k/current-task)]
    (loop [i 0]
      (when (k/< i (k/alength pairs))
        (let [^Var v (k/aget pairs i)]
          (set! (.-indirect v) true)
          (k/table-put cells v (k/array (k/aget pairs (k/+ i 1)) task)))
        (recur (k/+ i 2))))))

(defn push-thread-bindings
  "Binds each var in the map to its value until the matching pop-thread-bindings."
  [bindings]
  (push-bindings (reduce-kv (fn [pairs v x] (k/apush (k/apush pairs (expect-instance Var v)) x))
                            (k/array)
                            bindings)))

(defn pop-thread-bindings
  "Undoes the latest push-thread-bindings."
  []
  (if-let [frame (k/bindings)]
    (k/set-bindings (k/aget frame :Frame/below))
    (throw (IllegalStateException. "Pop without matching push"))))

(defn get-thread-bindings
  "A map from each var that is bound now to its value."
  []
  (if-let [frame (k/bindings)]
    (reduce (fn [m v] (assoc m v (var-get v))) {} (array-seq (k/table-keys (k/aget frame :Frame/cells)) 0))
    {}))

(defn thread-bound?
  "True when each var has a binding, so that set! would change it."
  [& vars]
  (every? (fn [x]
            (let [^Var v (expect-instance Var x)]
              (or (.-settable v) (binding-cell v))))
          vars))

(defn with-bindings*
  "Calls f with args while each var in binding-map is bound to its value."
  [binding-map f & args]
  (push-thread-bindings binding-map)
  (try
    (apply f args)
    (finally (pop-thread-bindings))))

(defn bound-fn*
  "A function that calls f under the bindings that are in force now."
  [f]
  (let [bindings (get-thread-bindings)]
    (fn [& args] (apply with-bindings* bindings f args))))

(defn- call-in-frame
  "Calls f under a frame that another task captured."
  [frame f]
  (let [own (k/bindings)]
    (k/set-bindings frame)
    (try
      (f)
      (finally (k/set-bindings own)))))

(defn- binding-conveyor-fn [f]
  (let [frame (k/bindings)]
    (fn [& args] (call-in-frame frame (fn [] (apply f args))))))

(defn Var/pushThreadBindings [bindings] (push-thread-bindings bindings))
(defn Var/popThreadBindings [] (pop-thread-bindings))
(defn Var/getThreadBindings [] (get-thread-bindings))
(defn Var/getThreadBindingFrame [] (k/bindings))
(defn Var/cloneThreadBindingFrame [] (k/bindings))
(defn Var/resetThreadBindingFrame [frame] (k/set-bindings frame))
