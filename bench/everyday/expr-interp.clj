;; A tree-walking interpreter for a small language, with environments in maps.
(def program
  [:letrec :count-down [:n :acc]
   [:if [:< [:var :n] [:num 1]]
    [:var :acc]
    [:let :next [:- [:var :n] [:num 1]]
     [:call :count-down [:var :next] [:+ [:var :acc] [:* [:var :n] [:num 3]]]]]]
   [:call :count-down [:var :input] [:num 0]]])

(defn evaluate [env [op a b c d :as node]]
  (case op
    :num a
    :var (get env a)
    :+ (+ (evaluate env a) (evaluate env b))
    :- (- (evaluate env a) (evaluate env b))
    :* (* (evaluate env a) (evaluate env b))
    :< (< (evaluate env a) (evaluate env b))
    :if (if (evaluate env a) (evaluate env b) (evaluate env c))
    :let (evaluate (assoc env a (evaluate env b)) c)
    :letrec (evaluate (assoc env a {:params b :body c}) d)
    :call (let [{:keys [params body]} (get env a)
                args (map #(evaluate env %) (drop 2 node))]
            (evaluate (merge env (zipmap params args)) body))))

(println (reduce + (for [i (range 400)] (evaluate {:input (+ 60 (mod i 40))} program))))
