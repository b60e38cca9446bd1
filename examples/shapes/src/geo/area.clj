(ns geo.area
  "Areas of rectangles, which are maps of :w and :h.")

(defn area
  "The area of one rectangle."
  [{:keys [w h] :as shape}]
  (if (and w h)
    (* w h)
    (throw (ex-info "a rectangle needs :w and :h" {:shape shape}))))

(defn total-area
  "The area that the rectangles cover, if none overlap."
  [shapes]
  (transduce (map area) + shapes))

(defn ^:export largest
  "The n largest rectangles, each with its :area."
  [n shapes]
  (->> shapes
       (map #(assoc % :area (area %)))
       (sort-by :area >)
       (take n)))
