;; A collector is a reducing function.
(ns clojure.core)

(definterface java.util.stream.Collector [])

(defclass jolt.ReducingCollector [rf] [Collector])

(defn- collector-rf [collector]
  (.-rf ^ReducingCollector (expect-instance ReducingCollector collector)))

(defn- run-collector [collector pull]
  (let [rf (collector-rf collector)]
    (rf (reduce-pulled rf (rf) pull))))

(defn- collector [start step finish]
  (ReducingCollector. (fn ([] (start)) ([acc] (finish acc)) ([acc x] (step acc x)))))

(defn Collector/of
  ([supply add combine traits] (Collector/of supply add combine identity traits))
  ([supply add _combine finish _traits] (collector supply (fn [acc x] (add acc x) acc) finish)))

(defclass java.util.stream.Collectors [] [])

(defn Collectors/collectingAndThen [downstream finish]
  (let [rf (collector-rf downstream)]
    (collector rf rf (comp finish rf))))

(defn Collectors/mapping [f downstream] (ReducingCollector. ((map f) (collector-rf downstream))))
(defn Collectors/filtering [keep? downstream] (ReducingCollector. ((filter keep?) (collector-rf downstream))))

(defn Collectors/flatMapping [f downstream]
  (ReducingCollector. ((mapcat (fn [x] (some-> (f x) stream-items))) (collector-rf downstream))))

(defn Collectors/toCollection [supply] (collector supply (fn [coll x] (.add coll x) coll) identity))
(defn Collectors/toList [] (Collectors/toCollection (fn [] (ArrayList.))))
(defn Collectors/toSet [] (Collectors/toCollection (fn [] (HashSet.))))
(defn Collectors/toUnmodifiableList [] (collector vector (fn [items x] (conj items (non-null x))) (fn [items] (ReadOnlyList. items))))
(defn Collectors/toUnmodifiableSet [] (Collectors/collectingAndThen (Collectors/toSet) (fn [s] (ReadOnlySet. s))))
(defn Collectors/counting [] (collector (constantly 0) (fn [n _] (inc n)) identity))

(defn Collectors/joining
  ([] (Collectors/joining ""))
  ([separator] (Collectors/joining separator "" ""))
  ([separator prefix suffix] (collector vector conj (fn [parts] (str prefix (String/join separator parts) suffix)))))

(defn Collectors/toMap
  ([key-of value-of]
   (collector (fn [] (HashMap.))
              (fn [m x]
                (let [key (key-of x)]
                  (when (some? (.putIfAbsent m key (non-null (value-of x))))
                    (throw (IllegalStateException. (str "Duplicate key " key))))
                  m))
              identity))
  ([key-of value-of combine] (Collectors/toMap key-of value-of combine (fn [] (HashMap.))))
  ([key-of value-of combine supply] (collector supply (fn [m x] (.merge m (key-of x) (value-of x) combine) m) identity)))

(defn Collectors/groupingBy
  ([key-of] (Collectors/groupingBy key-of (Collectors/toList)))
  ([key-of downstream] (Collectors/groupingBy key-of (fn [] (HashMap.)) downstream))
  ([key-of supply downstream]
   (let [rf (collector-rf downstream)]
     (collector supply
                (fn [m x] (vswap! (.computeIfAbsent m (non-null (key-of x)) (fn [_] (volatile! (rf)))) rf x) m)
                (fn [m] (.replaceAll m (fn [_ state] (rf @state))) m)))))

(defn Collectors/partitioningBy
  ([test] (Collectors/partitioningBy test (Collectors/toList)))
  ([test downstream]
   (let [rf (collector-rf downstream)]
     (collector (fn [] {false (rf) true (rf)})
                (fn [parts x] (update parts (boolean (test x)) rf x))
                (fn [parts] (ReadOnlyMap. (update-vals parts rf)))))))

(defn Collectors/reducing
  ([f]
   (collector (constantly drained)
              (fn [acc x] (if (drained? acc) x (f acc x)))
              (fn [acc] (Optional/ofNullable (when-not (drained? acc) acc)))))
  ([init f] (collector (constantly init) f identity))
  ([init value-of f] (Collectors/mapping value-of (Collectors/reducing init f))))

(defn Collectors/minBy [comparator] (Collectors/reducing (lesser-by comparator)))
(defn Collectors/maxBy [comparator] (Collectors/reducing (greater-by comparator)))

(defn- number-collector [f convert rf finish]
  (Collectors/mapping (comp convert f) (collector rf rf (comp finish rf))))

(defn Collectors/summingInt [f] (number-collector f int add-wrapping (comp box-int unchecked-int)))
(defn Collectors/summingLong [f] (number-collector f long add-wrapping identity))
(defn Collectors/summingDouble [f] (number-collector f double add-compensated identity))
(defn Collectors/averagingInt [f] (number-collector f int (averaging add-wrapping) (fnil identity 0.0)))
(defn Collectors/averagingLong [f] (number-collector f long (averaging add-wrapping) (fnil identity 0.0)))
(defn Collectors/averagingDouble [f] (number-collector f double (averaging add-compensated) (fnil identity 0.0)))
