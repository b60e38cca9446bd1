;; Interprets a small drawing language with procedures, dispatching through a multimethod.
(defn value [env expr]
  (cond
    (number? expr) expr
    (keyword? expr) (get env expr)
    :else (let [[op & args] expr]
            (apply ({:add + :sub - :less <} op) (map #(value env %) args)))))

(defmulti perform (fn [_ _ [command]] command))

(defn perform-all [turtle env commands]
  (reduce (fn [turtle command] (perform turtle env command)) turtle commands))

(defmethod perform :forward [{[dx dy] :heading [x y] :position :as turtle} env [_ distance]]
  (let [n (value env distance)
        position [(+ x (* n dx)) (+ y (* n dy))]]
    (-> turtle (assoc :position position) (update :travelled + n) (update :corners conj position))))

(defmethod perform :turn [turtle _ [_ side]]
  (update turtle :heading (fn [[dx dy]] (case side :left [(- 0 dy) dx] :right [dy (- 0 dx)]))))

(defmethod perform :repeat [turtle env [_ times & body]]
  (nth (iterate #(perform-all % env body) turtle) (value env times)))

(defmethod perform :when [turtle env [_ test & body]]
  (cond-> turtle (value env test) (perform-all env body)))

(defmethod perform :define [turtle _ [_ procedure params & body]]
  (assoc-in turtle [:procedures procedure] {:params params :body body}))

(defmethod perform :call [turtle env [_ procedure & args]]
  (let [{:keys [params body]} (get-in turtle [:procedures procedure])]
    (perform-all turtle (zipmap params (map #(value env %) args)) body)))

(def program
  [[:define :branch [:size :depth]
    [:when [:less 0 :depth]
     [:forward :size]
     [:turn :left]
     [:call :branch [:add :size 3] [:sub :depth 1]]
     [:repeat 2 [:turn :right] [:forward [:add :depth 1]]]
     [:call :branch [:sub :size 1] [:sub :depth 1]]]]
   [:repeat 3 [:call :branch 20 11] [:forward 7]]])

(let [{:keys [position travelled corners]}
      (perform-all {:position [0 0] :heading [0 1] :travelled 0 :corners #{}} {} program)]
  (println position travelled (count corners)))
