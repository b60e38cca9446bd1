// Expressions for differential tests, by the kind of value that they give. `<kind>` stands for any expression of
// that kind. The numbers a, b and x, the vector v, the map m and the string s are always in scope.
export const lines = (text: string): string[] => text.trim().split(/\s*\n\s*/);

const repeated = (count: number, item: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => item(index)).join(" ");

/** The items of a literal that is too long for the simple ways of building one. A few are computed. */
const longRun = (count: number, key: (index: number) => string = () => ""): string =>
  repeated(count, (index) =>
    `${key(index)} ${index % 16 === 3 ? "(note <number>)" : `(- x ${index})`}`.trim(),
  );

export const leaves: Record<string, string[]> = {
  number: [
    ..."a b x a b x a b x 0 1 2 3 -1 -7 10 1009 0.5 2.0 -0.0 1e300 1/3 3N".split(" "),
    ..."4503599627370496 9007199254740991 -9007199254740991 9007199254740993 3037000500".split(" "),
    ..."9223372036854775807 -9223372036854775808".split(" "),
  ],
  small: "0 1 2 3 5 33 40".split(" "),
  test: ["(odd? (count v))", "(< a b)", "(= a x)", "true", "nil"],
  sequence: ["v", "(range 5)", "(range 40)", "(range 7 0 -2)", "'(3 1 2)", "nil", "[a b x]"],
  vector: ["v", "[]", "[a b]", "(vec (range 70))", "(vec (range 128))"],
  map: ["m", "{}", "{:p a :q b}", "(zipmap (range 20) (range 20))"],
  key: [":p", ":q", ":r", "1", "17", "x"],
  text: ["s", '""', '"a,b,,c"', '"é日 x1"'],
  function: ["inc", "-", "#(* % %)", "(partial + a)", "(comp inc dec)", "(fnil inc 0)", "#(quot 6 %)"],
  predicate: ["pos?", "zero?", "#{1 2}", "(complement neg?)"],
  lazy: ["(map note v)", "(noted v)", "(map note (range 40))", "(noted [a b x])", "(cons a (noted v))"],
  rows: [
    "(rows [2 0 3])",
    "(rows '(1 2 3))",
    "(mapv #(map note (list % a)) v)",
    "[(noted v) [a b] (noted [x x])]",
  ],
  forcer: [
    "count",
    "first",
    "second",
    "#(nth % 1 0)",
    "(fn [[_ b]] (or b 0))",
    "#(reduce + %)",
    "#(if (seq %) 1 0)",
  ],
  probe: ["seq", "empty?", "next", "first", "#(= % [1 2])", "#{[1] [1 2]}", "#(< 1 (count %))"],
  reducible: [
    "(eduction spying v)",
    "(eduction forgiving (range 40))",
    "(retrying v)",
    "(->Replaying v)",
    "(->Counting 36)",
  ],
  transducer: ["(dedupe)", "(take 3)", "(drop 2)"],
};

export const branches: Record<string, string[]> = {
  number: lines(`
    (+ <number> <number>)
    (- <number> <number>)
    (* <number> <number>)
    (+ <number> (* <number> <number>) <number>)
    (/ <number> 4)
    (quot <number> 3)
    (rem <number> 7)
    (mod <number> 1009)
    (mod (long <number>) (inc <small>))
    (inc <number>)
    (dec <number>)
    (- <number>)
    (abs <number>)
    (max <number> <number>)
    (long <number>)
    (double <number>)
    (bit-and (long <number>) 255)
    (unchecked-add (long <number>) (long <number>))
    (unchecked-multiply (long <number>) 6364136223846793005)
    (note <number>)
    (twice <number>)
    (halve-until <number> <small>)
    (if <test> <number> <number>)
    (let [x <number>] <number>)
    (let [a <number> b <number>] <number>)
    (let [[a b] [<number> <number>]] <number>)
    (let [{a :p b :q :or {a 1 b 2}} <map>] <number>)
    (case (long <small>) 0 <number> (1 2) <number> <number>)
    (try <number> (catch ArithmeticException _ <number>) (finally (note :finally)))
    (count <sequence>)
    (+ (count <lazy>) (nth <lazy> 1 0))
    (let [xs <lazy> ys <lazy>] (if (seq ys) (+ (note 7) (count xs)) (count xs)))
    (let [xs <lazy> n (count xs)] (note <number>) (if <test> n 0))
    (let [[a b] <lazy> [x] <lazy>] (note :bound) (+ x a b))
    (reduce + (map <forcer> <rows>))
    (count (filter <probe> <rows>))
    (count (set <rows>))
    (count #{(note :p) [(note x)] (note "q") (list (note 1) 2)})
    (reduce (fn [a row] (+ a (count row))) 0 <rows>)
    (reduce (fn [a x] <number>) <number> <reducible>)
    (transduce <transducer> + <reducible>)
    (let [sum (atom 0)] (doseq [[_ row] (table 60 x)] (swap! sum + (count row) <small>)) @sum)
    (+ (level-now) <number>)
    (- (setting-now) (weight-now) (count-now))
    (do (enrol <small>) (count @enrolled))
    (if <test> (+ @level (level-now)) (swap! level inc))
    (do (doseq [x (range <small>) :when <test> a (range x) :while <test>] (note <number>)) <number>)
    (do (doseq [x (range 9 <small> (- (inc <small>)))] (note <number>)) (doseq [x <sequence>] (note x)) a)
    (count <text>)
    (get <map> <key> 0)
    (nth <vector> <small> -1)
    (reduce + <sequence>)
    (apply max 0 (map <function> <sequence>))
    (apply + (filter <predicate> <sequence>))
    (count (set (map <function> <sequence>)))
    (let [f (fn [x] <number>)] (+ (f <number>) (f a)))
    (let [box (atom <number>)] (swap! box + <number>) (swap! box inc))
    (loop [i 0 a <number> b <number>] (if (< i <small>) (recur (inc i) (+ (* 3 a) (rem b 7)) (quot b 2)) (+ a b)))
    (loop [i 0 a <number> x 1] (if (and (< i 40) (> a x)) (recur (inc i) (- a b) (+ x (mod a 10))) a))
    (loop [items (seq <sequence>) a 0] (if items (recur (next items) (+ a (first items))) a))
    (loop [a 0 items <sequence>] (if (empty? items) a (let [x (first items)] (if <test> x (recur <number> (rest items))))))
    (reduce max 0 <sequence>)
    (reduce (fn [a x] <number>) <number> <sequence>)
    (reduce (fn [a x] (if <test> (reduced <number>) <number>)) 0 <sequence>)
    (transduce <transducer> + <sequence>)
    (loop [i 0 a <number>] (if (< i <small>) (recur (inc i) <number>) a))
    (loop [x 3 a <number> b <number>] (if (pos? x) (recur (dec x) b <number>) (- a b)))
    ((loop [x 0 f (fn [] a)] (if (< x 3) (recur (inc x) (if <test> f (fn [] <number>))) f)))`),
  small: ["(mod (count <sequence>) 6)"],
  test: lines(`
    (< <number> <number>)
    (>= <number> <number>)
    (<= <number> <number> <number>)
    (not= <number> <number> <number>)
    (= <number> <number>)
    (== <number> <number>)
    (zero? <number>)
    (pos? <number>)
    (even? (long <number>))
    (not <test>)
    (and <test> <test>)
    (or <test> <test>)
    (= <sequence> <sequence>)
    (contains? <map> <key>)
    (some <predicate> <sequence>)
    (every? <predicate> <sequence>)
    (not-any? <predicate> <sequence>)
    (first <sequence>)
    (some <probe> <rows>)
    (every? <probe> <rows>)
    (contains? #{${repeated(40, (index) => String(index - 9))}} <number>)
    (re-find #"\\w+,|\\d" <text>)`),
  sequence: lines(`
    (map <function> <sequence>)
    (filter <predicate> <sequence>)
    (remove <predicate> <sequence>)
    (keep (fn [x] (when <test> <number>)) <sequence>)
    (mapcat (fn [x] [x <number>]) <sequence>)
    (take <small> <sequence>)
    (drop <small> <sequence>)
    (take-while <predicate> <sequence>)
    (take (min <small> 6) (iterate <function> <number>))
    (take <small> (map <function> (iterate inc 0)))
    (range <small>)
    (range <small> <small>)
    (range 1 <small> (inc <small>))
    (for [x <sequence> :when <test>] <number>)
    (for [a (range <small>) x (range a) :let [b <number>]] <number>)
    (concat <sequence> <sequence>)
    (map + <sequence> <sequence>)
    (map-indexed (fn [a x] <number>) <sequence>)
    (map (fn [[a b]] <number>) (partition 2 1 <sequence>))
    (sort (vals (frequencies (map <function> <sequence>))))
    (sequence <transducer> <sequence>)
    (map int <text>)
    (sort (vals <map>))
    <lazy>
    (map <forcer> <rows>)
    (mapcat identity <rows>)
    (for [row <rows> x row] x)
    (take (count <lazy>) <sequence>)
    (list ${longRun(24)})
    <vector>`),
  vector: lines(`
    (vec <sequence>)
    (vec (for [a <sequence> x (range 2)] (note <number>)))
    (mapv <function> <sequence>)
    [${longRun(40)}]
    (vec (map <forcer> <rows>))
    (reduce (fn [v x] (conj (conj v x) <number>)) <vector> <reducible>)
    (reduce (fn [v x] (assoc v 0 x)) (vec (range 70)) <reducible>)
    (loop [v <vector> i 0] (if (< i 2) (recur (reduce (fn [v x] (conj v x)) (conj v i) <reducible>) (inc i)) v))
    (let [xs <lazy> ys <lazy>] (loop [v [] n 0] (if (< n 3) (recur (conj v (count xs)) (+ n 1 (count v) (count ys))) v)))
    (into [] (mapcat (fn [x] (->Replaying [x a]))) <sequence>)
    (into <vector> <sequence>)
    (into [] <transducer> <sequence>)
    (conj <vector> <number>)
    (conj v <number>)
    (let [v (conj <vector> 0)] (into (conj (pop v) <number>) (assoc v 0 <number>)))
    (assoc (conj v 0) 0 <number>)
    (if <test> v <vector>)
    (let [v <vector>] (into <vector> v))
    (let [v <vector> old v] (into (reduce (fn [v x] (conj v <number>)) v <sequence>) old))
    (reduce (fn [v x] (if <test> (conj v <number>) v)) <vector> <sequence>)
    (reduce (fn [v x] (assoc v x (nth v 0) 0 (nth v x))) (vec (range 70)) (range <small>))
    (loop [v <vector> i 0] (if (< i 3) (recur <vector> (inc i)) v))
    (loop [v <vector> a 0] (if (< 2 (count v)) (recur (pop v) (+ a (peek v))) (conj v a)))
    (loop [v <vector> i 0 old v] (if (< i 3) (recur (conj v i) (inc i) v) (into v old)))
    (loop [v <vector> i 0] (if (< i 3) (recur (conj v (loop [j 0 n 0] (if (< j 2) (recur (inc j) (let [w (conj v j)] (+ n (count w)))) n))) (inc i)) v))
    (reduce (fn [v a] (conj v (reduce (fn [n x] (+ n (nth v x 0))) 0 <sequence>))) <vector> (range 3))
    (reduce (fn [v a] (reduce (fn [v x] (conj v <number>)) v (range a))) <vector> (range 4))`),
  map: lines(`
    (assoc <map> <key> <number>)
    (assoc m <key> <number> <key> <number>)
    (assoc <map> :p <number> :q <number>)
    (-> m (assoc :p <number>) (update :q (fnil + 0) <number>) (assoc <key> <number>))
    (let [old m m (assoc m :p <number>)] (if <test> (assoc m :q (get old :p 0)) <map>))
    (dissoc <map> <key>)
    {${longRun(9, (index) => `:k${index}`)}}
    {${longRun(40, String)}}
    (reduce (fn [m x] (assoc (assoc m :p x) x <number>)) <map> <reducible>)
    (reduce-kv (fn [m a b] (assoc m :p a :q b)) <map> (->Replaying <vector>))
    (update <map> <key> (fnil + 0) <number>)
    (update m <key> (fnil inc 0))
    (if <test> m <map>)
    (let [m <map>] (merge-with - <map> m))
    (reduce (fn [m x] <map>) <map> (range <small>))
    (reduce (fn [m x] (assoc m x (count m))) <map> (range <small>))
    (loop [m <map> x 0] (if (< x 12) (recur <map> (inc x)) m))
    (into <map> (map (fn [x] [x <number>]) (range <small>)))`),
  text: lines(`
    (str <number> <text>)
    (str <text> <key> nil)
    (subs <text> (min 1 (count s)))
    (clojure.string/join "," <sequence>)
    (clojure.string/replace <text> #"(\\d)," "$1;")`),
  lazy: ["(map note <sequence>)", "(noted <sequence>)", "(filter note <sequence>)", "(concat <lazy> <lazy>)"],
  rows: lines(`
    (filter <probe> <rows>)
    (remove <probe> <rows>)
    (map rest <rows>)
    (map (fn [row] (concat row [0])) <rows>)
    (take <small> <rows>)
    (map (fn [x] (noted [x x])) (range <small>))
    (vector <lazy> <lazy>)`),
  reducible: lines(`
    (eduction spying <sequence>)
    (eduction forgiving <transducer> <sequence>)
    (eduction <transducer> spying <reducible>)
    (retrying <sequence>)
    (->Replaying <vector>)`),
  function: ["(fn [x] <number>)"],
  predicate: ["(fn [x] <test>)"],
  transducer: lines(`
    (map <function>)
    (filter <predicate>)
    (take-while <predicate>)
    (take <small>)
    (mapcat (fn [x] [x <number>]))
    (comp (partition-all 3) (map count))
    (comp <transducer> <transducer>)`),
};
