;; String building: renders nested vectors as HTML.
(require '[clojure.string :as str])

(defn escape [text]
  (-> text (str/replace "&" "&amp;") (str/replace "<" "&lt;")))

(defn render [node]
  (cond
    (string? node) (escape node)
    (vector? node) (let [[tag attributes & children] node]
                     (str "<" (name tag)
                          (apply str (for [[k v] attributes] (str " " (name k) "=\"" v "\"")))
                          ">" (str/join (map render children)) "</" (name tag) ">"))
    (seq? node) (apply str (map render node))
    :else (str node)))

(defn page [n]
  [:table {:class "report" :id n}
   (for [row (range 40)]
     [:tr {:class (if (even? row) "even" "odd")}
      [:td {} (* row n)]
      [:td {:title "name"} (str "item <" row "> & co")]])])

(println (reduce + (map (comp count render page) (range 250))))
