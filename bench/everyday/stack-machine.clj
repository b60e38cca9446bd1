;; A bytecode machine whose whole state is one map.
(def code
  [[:push 0] [:store :sum] [:load :n] [:jump-if-zero 15] [:load :sum] [:load :n] [:dup] [:mul] [:add]
   [:store :sum] [:load :n] [:push -1] [:add] [:store :n] [:jump 2] [:halt]])

(defn binary [state f]
  (let [stack (:stack state)]
    (assoc state :stack (conj (pop (pop stack)) (f (peek (pop stack)) (peek stack))))))

(defn step [{:keys [pc stack vars] :as state}]
  (let [[op arg] (nth code pc)
        state (update state :pc inc)]
    (case op
      :push (update state :stack conj arg)
      :dup (update state :stack conj (peek stack))
      :load (update state :stack conj (get vars arg))
      :store (-> state (assoc-in [:vars arg] (peek stack)) (update :stack pop))
      :add (binary state +)
      :mul (binary state *)
      :jump (assoc state :pc arg)
      :jump-if-zero (cond-> (update state :stack pop) (zero? (peek stack)) (assoc :pc arg))
      :halt (assoc state :halted true))))

(loop [state {:pc 0 :stack [] :vars {:n 20000}}]
  (if (:halted state)
    (println (get-in state [:vars :sum]))
    (recur (step state))))
