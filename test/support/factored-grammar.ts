// More of the grammar: the ways in which people factor their code. `«code»` becomes a call of a function of its own.
import { lines } from "./grammar.ts";

export const factoredLeaves: Record<string, string[]> = {
  sequence: ["[3 2 1 0 5]", "'(3 2 1 0 5)", "(range 5 -3 -1)", "(range 35 -9 -1)", "(countdown 4)"],
  function: ["twice", "checked", "scaled", "(adder b)", "(constantly a)", "identity", "#(quot 60 (- % 3))"],
  predicate: ["small?", "(partial < 1)", "(comp pos? checked)", "(above a)"],
  combiner: ["+", "-", "max", "weigh", "(fnil + 0 0)", "(fn [a _] a)"],
  pair: ["[a b]", "[0 1]", "origin", "(pair-of x)", "(list a b)", "[a b x]"],
  state: ["{:p 0 :q 1}", "{:p a :q b}", "{:q a :p b}", "blank", "(state-of x)", "(->State a b)"],
  transducer: ["(map inc)", "(distinct)", "doubling"],
};

export const factoredBranches: Record<string, string[]> = {
  number: lines(`
    «<number>»
    «(+ <number> «<number>»)»
    (checked <number>)
    (<function> <number>)
    (<combiner> <number> <number>)
    (apply <combiner> <pair>)
    (apply <combiner> <number> [<number>])
    (sum-of <number> <number> <number>)
    (apply sum-of <sequence>)
    (reduce <combiner> <number> <sequence>)
    (reduce <combiner> (cons <number> <sequence>))
    (fold-left <combiner> <number> <sequence>)
    (sum-by <function> <sequence>)
    (count-if <predicate> <sequence>)
    (times <small> <function> <number>)
    (or (first <sequence>) <number>)
    (or (last <sequence>) <number>)
    (or (find-first <predicate> <sequence>) <number>)
    (or (some (fn [x] (when <test> <number>)) <sequence>) -1)
    (nth <sequence> <small>)
    (nth (iterate <function> <number>) (min <small> 5))
    (first <pair>)
    (peek (vec <pair>))
    (let [[a b] <pair>] <number>)
    (let [p <pair> x <number>] (+ (nth p 1) <number> (first p)))
    (:p <state>)
    (let [{a :p b :q} <state>] <number>)
    (get-in {:in <state>} [:in :q])
    (scale <number> :by <number>)
    (let [xs <sequence> x <number>] (reduce <combiner> x xs))
    (let [xs <sequence>] (+ (count xs) (reduce + xs)))
    (let [xs <sequence>] (if <test> (reduce + xs) <number>))
    (let [xs <sequence>] (try (reduce + xs) (catch ArithmeticException _ <number>)))
    (let [xs <sequence> f (fn [x] (reduce + x xs))] (+ (f 1) (f <number>)))
    (let [xs <sequence>] (loop [i 0 a 0] (if (< i 2) (recur (inc i) (+ a (count xs))) a)))
    (let [f <function> g <function>] (loop [i 0 x <number>] (if (< i 3) (recur (inc i) (f (g x))) x)))
    (loop [x 0 a <number>] (if (< x 3) (recur (inc x) «<number>») a))
    (letfn [(f [x] <number>) (g [a] (f (f a)))] (g <number>))
    (let [box (long-array 3)] (dotimes [x 3] (aset box x (long <number>))) (+ (aget box 2) (alength box) <number>))
    (let [box (double-array [1 2 3])] (aset box 1 (double <number>)) (/ (+ (aget box 0) (aget box 1)) <number>))
    (let [box (int-array 4)] (aset box (int <small>) (int <number>)) (areduce box i a 0 (+ a (aget box i))))
    (+ (scaled-long (long <number>)) (halved (double <number>)))
    (bit-xor (long <number>) (bit-shift-right (long <number>) <small>))
    (reduce (fn [a x] (if (> x 1) (+ a x) (reduced a))) 0 (map <function> <sequence>))
    (transduce <transducer> (completing <combiner> <function>) <number> <sequence>)`),
  test: lines(`
    «<test>»
    (<predicate> <number>)
    (empty? <sequence>)
    (= <pair> <pair>)
    (some <predicate> (map <function> <sequence>))
    (every? <predicate> (filter <predicate> <sequence>))
    (first (drop-while <predicate> (map <function> <sequence>)))`),
  sequence: lines(`
    «<sequence>»
    «(map <function> <sequence>)»
    (let [xs (map <function> <sequence>) ys (filter <predicate> xs)] (map <function> ys))
    (let [xs <sequence> x <number>] (take <small> xs))
    (->> <sequence> (map <function>) (filter <predicate>) (take <small>))
    (->> <sequence> (map <function>) (take-while <predicate>) (map <function>))
    (map-over <function> <sequence>)
    (kept <predicate> <function> <sequence>)
    (drop-while <predicate> <sequence>)
    (drop <small> (map <function> <sequence>))
    (distinct <sequence>)
    (keep-indexed (fn [a x] (when <test> <number>)) <sequence>)
    (map <combiner> <sequence> <sequence>)
    (map <combiner> (range) <sequence>)
    (map sum-of <sequence> <sequence> <sequence>)
    (map (fn [[a b]] <number>) (map vector <sequence> <sequence>))
    (map (partial apply <combiner>) (partition 2 <sequence>))
    (map :p (map (fn [x] <state>) <sequence>))
    (mapcat (juxt <function> <function>) <sequence>)
    (mapcat (fn [x] (take 3 <sequence>)) <sequence>)
    (for [x <sequence> :while <test>] <number>)
    (for [a (take 3 <sequence>) x <sequence> :when <test>] <number>)
    (for [x <sequence> :let [[a b] <pair>]] <number>)
    (map first (take 4 (iterate (fn [[a b]] <pair>) <pair>)))
    (take <small> (repeatedly (fn [] <number>)))
    (repeat <small> <number>)
    (take 4 (range <number> <number> <number>))
    (reverse <sequence>)
    (sort-by <function> <sequence>)`),
  vector: lines(`
    «<vector>»
    (filterv <predicate> <sequence>)
    (mapv <combiner> <sequence> <sequence>)
    (into <vector> <transducer> <sequence>)
    (vec <pair>)`),
  map: ["«<map>»", "(into {} <state>)", "(put <map> <key> <number>)"],
  pair: lines(`
    «<pair>»
    [<number> <number>]
    (if <test> <pair> <pair>)
    (flip <pair>)
    ((juxt <function> <function>) <number>)
    (assoc [a b] 1 <number>)
    (update (vec <pair>) 0 <function>)
    (reduce (fn [[a b] x] <pair>) <pair> <sequence>)
    (reduce (fn [[a b :as p] x] (if <test> p [<number> <number>])) <pair> <sequence>)
    (reduce (fn [[a b] x] (if <test> (reduced <pair>) [b <number>])) [a b] <sequence>)
    (fold-left (fn [[a b] x] [b <number>]) <pair> <sequence>)
    (loop [[a b :as p] <pair> x 0] (if (< x 3) (recur <pair> (inc x)) p))
    (loop [p [a b] q [b x] i 0] (if (< i 3) (recur q [(second p) <number>] (inc i)) p))`),
  state: lines(`
    «<state>»
    {:p <number> :q <number>}
    (if <test> <state> <state>)
    (assoc <state> :q <number> :p <number>)
    (update <state> :p <function>)
    (update <state> :q <combiner> <number>)
    (:in (update-in {:in <state>} [:in :p] <function>))
    (tally <state> <number>)
    (reduce tally <state> <sequence>)
    (reduce (fn [{a :p b :q} x] <state>) <state> <sequence>)
    (reduce (fn [t x] (if <test> (update t :p + x) (assoc t :q <number>))) <state> <sequence>)
    (loop [t <state> x 0] (if (< x 3) (recur (let [a (:p t)] (put t :q <number>)) (inc x)) t))`),
  function: lines(`
    «<function>»
    (comp <function> <function>)
    (comp <function> <function> <function>)
    (partial <combiner> <number>)
    (fnil <function> <number>)
    (both <function> <function>)
    (adder <number>)
    (let [a <number>] (fn [x] <number>))
    (fn ([] 0) ([x] <number>) ([x & _] x))`),
  predicate: lines(`
    «<predicate>»
    (complement <predicate>)
    (comp <predicate> <function>)
    (every-pred <predicate> <predicate>)
    (some-fn <predicate> <predicate>)`),
  combiner: [
    "«<combiner>»",
    "(fn [a x] <number>)",
    "(comp <function> <combiner>)",
    "(partial sum-of <number>)",
  ],
  transducer: lines(`
    «<transducer>»
    (remove <predicate>)
    (keep (fn [x] (when <test> <number>)))
    (map-indexed <combiner>)
    (drop-while <predicate>)`),
};

/** Whole expressions whose own effects are in plain sight, so that even a program without hidden effects can have them. */
export const statements: string[] = lines(`
  (doseq [x <sequence>] (note <number>))
  (doseq [a <sequence> x <pair> :when <test>] (note x))
  (reduce (fn [a x] (note x) <number>) 0 <sequence>)
  (some (fn [x] (note x) <test>) <sequence>)
  (let [xs <sequence>] (note :made) (count xs))
  (let [p [(note <number>) (note <number>)]] (note :made) (second p))`);
