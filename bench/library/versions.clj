;; Ways of using many versions of one collection. With the arguments KIND PATTERN SIZE STEPS, prints the nanoseconds of
;; one step, making the collection included. With none, prints the answer of each at a small size.
(ns versions)

(def kinds
  {"vector" {:make (fn [n] (vec (range n)))
             :change (fn [v n i] (assoc v (mod (* i 7919) n) i))
             :read (fn [v n i] (nth v (mod (* i 31) n)))}
   "map" {:make (fn [n] (zipmap (range n) (range n)))
          :change (fn [m n i] (let [k (mod (* i 7919) n)] (if (= 0 (mod i 5)) (dissoc m k) (assoc m k i))))
          :read (fn [m n i] (get m (mod (* i 31) n) 0))}
   "set" {:make (fn [n] (set (range n)))
          :change (fn [s n i] (let [k (mod (* i 7919) (* 2 n))] (if (contains? s k) (disj s k) (conj s k))))
          :read (fn [s n i] (get s (mod (* i 31) n) 0))}})

(defn scattered [i limit]
  (mod (quot (mod (* (inc i) 2654435761) 4294967296) 64) limit))

(defn sum [f steps]
  (reduce + (map f (range steps))))

;; Each takes the first version, functions that change and read one, and the number of steps.
(def patterns
  {"newest" (fn [start change read steps]
              (+ (read (reduce change start (range steps)) 0) (read start 0)))
   "fork" (fn [start change read steps]
            (sum #(read (change start %) %) steps))
   "oldest-and-newest" (fn [start change read steps]
                         (loop [i 0, newest start, total 0]
                           (if (< i steps)
                             (recur (inc i) (change newest i) (+ total (read start i) (read newest i)))
                             total)))
   "two-lines" (fn [start change read steps]
                 (loop [i 0, a start, b start]
                   (if (< i steps) (recur (inc i) b (change a i)) (+ (read a 0) (read b 0)))))
   "history" (fn [start change read steps]
               (let [history (vec (reductions change start (range steps)))]
                 (sum #(read (history (scattered % steps)) %) steps)))
   "tree" (fn [start change read steps]
            (loop [i 0, kept [start], total 0]
              (if (< i steps)
                (let [child (change (kept (scattered i (count kept))) i)]
                  (recur (inc i) (conj kept child) (+ total (read child i))))
                total)))
   "backtrack" (fn [start change read steps]
                 (letfn [(search [version from to]
                           (if (< (- to from) 2)
                             (read version from)
                             (let [middle (quot (+ from to) 2)]
                               (+ (search (change version from) from middle) (search (change version middle) middle to)))))]
                   (search start 0 (quot steps 2))))
   "short-walks" (fn [start change _ steps]
                   (loop [i 0, version start, total 0]
                     (if (< i steps)
                       (recur (inc i) (change version i) (+ total (mod (hash (second version)) 7)))
                       total)))
   "update-in-walk" (fn [start change read steps]
                      (read (reduce change start (map-indexed (fn [i _] i) (take steps (mapcat identity (repeat start))))) 0))})

(defn run [kind pattern size steps]
  (let [{:keys [make change read]} (kinds kind)]
    ((patterns pattern) (make size) #(change %1 size %2) #(read %1 size %2) steps)))

(if-let [[kind pattern size steps] *command-line-args*]
  (let [_ (run kind pattern 300 300)
        start (System/nanoTime)]
    (run kind pattern (parse-long size) (parse-long steps))
    (println (/ (- (System/nanoTime) start) (parse-double steps))))
  (doseq [kind (sort (keys kinds)), pattern (sort (keys patterns))]
    (println kind pattern (run kind pattern 700 1500))))
