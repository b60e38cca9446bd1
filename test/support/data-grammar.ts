// More of the grammar: data whose types the optimiser can follow, and accumulators that it may change in place.
// `‹code›` becomes a call of a function that seems to recurse, so it is never copied and may get workers.
import { lines } from "./grammar.ts";

export const dataLeaves: Record<string, string[]> = {
  long: [
    ...["(long a)", "(long b)", "(long x)", "(count v)", "(count s)", "(mod (long a) 5)"],
    ..."0 1 -1 2147483647 94906267 9007199254740991 -9007199254740992 4611686018427387904".split(" "),
  ],
  double: ["(double a)", "(double b)", "(* 1.0 (count v))", "2.0", "0.5", "-0.0", "9007199254740992.0"],
  part: ["(long a)", "(double b)", "(count v)", "2.0", "1", "x", "(when (< a b) 1.0)", "(when (> a b) 3)"],
  index: [
    "0",
    "1",
    "2",
    "-1",
    "32",
    "(mod (long x) 4)",
    "(count v)",
    "(dec (count v))",
    "0.9999999999999999",
  ],
  // A first value for v, and one for m.
  tuple: lines(`
    [(long a) (long b)]
    [(double a) (double x)]
    [(count v) (double b)]
    [0 1]
    [1.0 2.0]
    [9007199254740990 (count s)]`),
  fields: lines(`
    {:p (long a) :q (long b)}
    {:p (double a) :q 2.0}
    {:q (count v) :p 0.0}
    {:p 9007199254740990 :q (count s)}
    (->State (long a) (double b))
    (->State 0 1)`),
  // These read v and m.
  read: [
    ...[
      "(first v)",
      "(second v)",
      "(peek v)",
      "(last v)",
      "(nth v 0)",
      "(v 1)",
      "(get v 1)",
      "(nth v 2 0.5)",
    ],
    ...["(get v 5 -1)", "(count v)", "(:p m)", "(:p m)", "(:q m 1)", "(get m :q 2.0)", "(:z m 0)", "x", "1"],
  ],
  moved: ["v", "[(second v) (first v)]", "(assoc v 0 (+ (v 0) (v 1)))", "(update v 1 * 3)", "(mapv inc v)"],
  altered: ["m", "(update m :p inc)", "(assoc m :q (:p m))", "(update m :p * 0.5)", "(assoc m :z (first v))"],
  // A first value for an accumulator, at or past the size where its structure changes.
  longer: ["(vec (range 30))", "(vec (range 40))", "(vec (range 70))", "(with-meta [1 2 3 4] {:k 1})"],
  wider: lines(`
    (zipmap (range 20) (range 20))
    (zipmap (range 50) (range))
    {:p 1 :q 2 :c 3 :d 4 :e 5 :f 6 :g 7}
    {:p a :q b}
    (->State a b)
    (assoc (->State 1 2) :z 3)
    (sorted-map)
    {}`),
  members: ["#{}", "(set (range 7))", "(set (range 3 45))", "(sorted-set 1 2)"],
  // The next version of v or m, in the step for x.
  grown: lines(`
    (conj v x)
    (conj v x a)
    (assoc v 0 x)
    (assoc v (mod x 3) (count v) 2 (peek v))
    (assoc v (count v) x)
    (update v 1 + x)
    (conj (pop v) (first v))
    (if (< 31 (count v)) (pop v) v)
    v`),
  changed: lines(`
    (assoc m x (count m))
    (assoc m (+ x 15) a x b)
    (assoc m :p x)
    (assoc m :p x :q (:p m 0))
    (assoc m (keyword (str "k" x)) x)
    (update m :q (fnil inc 0))
    (conj m [(mod x 5) x])
    (dissoc m (dec x))
    (dissoc m :q)
    m`),
  added: ["(conj m x)", "(conj m (count m) (- x))", "(disj m (inc x))", "(disj (conj m (* x 7)) x)", "m"],
  // A number that depends on the versions at hand, and a value that keeps one.
  glance: lines(`
    (count v)
    (peek v)
    (nth v 0)
    (v 1)
    (size-of v)
    (size-of (same v))
    (probed v)
    (probed m)
    (count m)
    (get m x -1)
    (get m :p 0)
    (size-of m)
    (if (contains? m (dec x)) 1 0)
    (if (seq m) 1 0)
    (mod (hash m) 100)
    (reduce + v)`),
  view: lines(`
    [v m]
    (same v)
    (same m)
    (held v m)
    (later v m)
    (subvec v 1)
    (rseq v)
    (seq m)
    (map identity v)
    (lazy-seq [(count v) (count m)])
    (fn [] [v m])
    (or (not-empty m) v)
    (get {} :none v)
    (with-meta m {:k 1})
    (count v)`),
};

/** The ways to put updates of one accumulator together. `NEXT` is such an update, and `IT` the accumulator. */
const updates = lines(`
  (let [IT NEXT] NEXT)
  (let [IT NEXT IT NEXT] NEXT)
  (if (< <glance> <glance>) NEXT NEXT)
  (if (odd? x) NEXT IT)
  (let [a <glance> IT NEXT] (if (< a <glance>) NEXT IT))
  (let [old IT IT NEXT a (size-of old)] NEXT)
  (let [old IT IT NEXT] (if (== x 5) old IT))
  (let [tried NEXT] (if (even? (+ x (count tried))) tried NEXT))
  (let [a (count NEXT)] NEXT)
  (let [[IT a] (if (odd? x) [NEXT <glance>] [IT 0])] NEXT)
  (let [f (fn [] (count IT)) IT NEXT a (f)] NEXT)
  (try (let [IT NEXT] (checked (mod x 4)) NEXT) (catch clojure.lang.ExceptionInfo _ IT))
  (do (when (== x 6) (note IT)) NEXT)
  (reduce (fn [IT x] NEXT) IT (range 3))
  (reduce (fn [IT x] (if (> x 1) (reduced NEXT) NEXT)) NEXT [x 1 2])
  (reduce (fn [inner x] (let [a (count IT) IT inner] NEXT)) IT (range 2))
  (loop [IT IT x 0] (if (< x 2) (recur NEXT (inc x)) IT))
  (loop [inner IT x 0] (if (< x 2) (recur NEXT (inc x)) inner))
  (cond-> IT (odd? x) (as-> IT NEXT) (> x 3) (as-> IT NEXT))
  «NEXT»
  ‹NEXT›`);

/** Whole expressions that run such updates from `FIRST`. */
const accumulations = lines(`
  (loop [x 0 IT FIRST] (if (< x 12) (recur (inc x) NEXT) [IT]))
  (loop [IT FIRST a 0 x 0] (if (< x 12) (recur NEXT (+ a <glance>) (inc x)) [IT a]))
  (loop [x 0 IT FIRST seen nil] (if (< x 12) (recur (inc x) NEXT (if (== x 7) <view> seen)) [IT (look seen)]))
  (loop [x 0 seen nil IT FIRST] (if (< x 9) (recur (inc x) <view> NEXT) [(look seen) IT]))
  (loop [x 0 IT FIRST old IT] (if (< x 9) (recur (inc x) (let [IT old] NEXT) NEXT) [IT old]))
  (let [start FIRST] [(reduce (fn [IT x] NEXT) start (range 12)) start])
  (let [IT FIRST] (mapv (fn [a] (reduce (fn [IT x] NEXT) IT (range a 9))) [0 4]))
  (reduce (fn [[IT seen] x] [NEXT (if (== x 7) (look <view>) seen)]) [FIRST nil] (range 12))
  (reduce (fn [{IT :it a :sum} x] {:it NEXT :sum (+ a <glance>)}) {:it FIRST :sum 0} (range 12))
  [(reduce (fn [IT x] (let [IT NEXT] (if (> x <small>) (reduced IT) IT))) FIRST (range 12))]
  [(last (take 9 (reductions (fn [IT x] NEXT) FIRST (range))))]
  (let [IT FIRST x 1 one NEXT x 2 two (let [IT one] NEXT) three (let [IT two] NEXT)] [(if <test> one IT) three])`);

const accumulators = [
  { IT: "v", NEXT: "<grown>", FIRST: "<longer>" },
  { IT: "m", NEXT: "<changed>", FIRST: "<wider>" },
  { IT: "m", NEXT: "<added>", FIRST: "<members>" },
] as const;

type Accumulator = (typeof accumulators)[number];

function about(accumulator: Accumulator, templates: readonly string[]): string[] {
  return templates.map((text) => text.replace(/IT|NEXT|FIRST/g, (word) => accumulator[word as "IT"]));
}

export const dataBranches: Record<string, string[]> = {
  long: ["(+ <long> <long>)", "(* <long> <long>)", "(quot <long> 2)", "(if <test> <long> <long>)"],
  double: ["(* <double> <long>)", "(- <double>)", "(if <test> <double> <double>)"],
  part: [
    "<long>",
    "<double>",
    "<number>",
    "(when <test> <long>)",
    "(if <test> <long> <double>)",
    "(float <double>)",
    "(int <small>)",
  ],
  tuple: lines(`
    [<long> <long>]
    [<double> <double>]
    [<part> <part>]
    [<long> <double> <part>]
    (first {<long> <double>})
    (with-meta [<long> <long>] {:k 1})
    (subvec [0 <long> <double>] 1)
    (mapv (fn [x] <part>) (range <small> 42))
    (vec (repeat 2 <double>))
    (if <test> <tuple> <tuple>)
    ‹<tuple>›`),
  fields: lines(`
    {:p <long> :q <long>}
    {:p <double> :q <part>}
    {:q <part> :p <part> :z <long>}
    {:c 1 :d 2 :e 3 :f 4 :g 5 :h 6 :p <long> :q <double>}
    (->State <part> <part>)
    (map->State {:p <long> :q <double> :z 1})
    (zipmap [:p :q] <tuple>)
    (sorted-map :p <long> :q <double>)
    (with-meta <fields> {:k 1})
    (if <test> <fields> <fields>)
    ‹<fields>›`),
  read: lines(`
    (+ <read> <read>)
    (- <read> <read>)
    (* <read> <read>)
    (+ (* <read> <long>) <read>)
    (* <read> <double>)
    (quot <read> 2)
    (/ <read> 2)
    (mod <read> 1009)
    (max <read> <read>)
    (inc <read>)
    (or <read> <part>)
    (if-let [x <read>] (+ x <read>) <part>)
    (if (< <read> <read>) <read> <part>)
    (if (= <read> <read>) <part> <read>)
    (if (nil? <read>) <part> <read>)
    (nth v <index> <part>)
    (or (get v <index>) <part>)
    (let [[a b] <moved>] (+ (* a a) b <read>))
    (let [[_ _ a] v] (or a <read>))
    (let [{a :p b :q :or {b 1.0}} <altered>] (- a b <read>))
    (reduce + <moved>)
    (reduce (fn [a [_ b]] (+ a b)) 0 <altered>)
    (reduce-kv (fn [a _ b] (max a b)) <part> <altered>)
    (apply max (vals <altered>))
    (get (frequencies <moved>) <read> 0)
    (or ((set <moved>) <read>) <part>)
    (first (sort <moved>))
    (get {[0 1] 1 [1.0 2.0] 2.0} <moved> <part>)
    (if (identical? m <altered>) <read> <part>)
    (if (= (class <read>) Long) <read> <part>)
    ‹<read>›
    «<read>»`),
  moved: lines(`
    [<read> <read>]
    [<read> <read>]
    [<read> <part> <read>]
    (assoc <moved> 1 <read>)
    (update <moved> 0 + <read>)
    (conj <moved> <read>)
    (conj (pop <moved>) <read>)
    (mapv + <moved> <moved>)
    (mapv (fn [x] <read>) <moved>)
    (into [<read>] (take 2 <moved>))
    (vec (vals <altered>))
    (first (assoc {} <read> <read>))
    (let [v <moved>] <moved>)
    (if (< <read> <read>) <moved> <moved>)
    (if (< <read> <read>) <tuple> <moved>)
    ‹<moved>›
    «<moved>»`),
  altered: lines(`
    {:p <read> :q <read>}
    (->State <read> <read>)
    (assoc <altered> :p <read>)
    (assoc <altered> :q <read> :p <read>)
    (assoc <altered> :y <read> :z <read>)
    (update <altered> :p + <read>)
    (-> m (assoc :p <read>) (update :q * <read>) (assoc :z <read>))
    (assoc (dissoc <altered> :p) :p <read>)
    (merge <altered> {:q <read>})
    (conj <altered> [:q <read>])
    (let [m <altered>] <altered>)
    (let [one (assoc m :p <read>) two (assoc one :q <read>)] (if (< (:q one) (:q two)) one two))
    (if (< <read> <read>) <altered> <altered>)
    (if (< <read> <read>) <fields> <altered>)
    ‹<altered>›
    «<altered>»`),
  grown: [...about(accumulators[0], updates), "(conj <grown> <glance>)", "(assoc v 0 (count <grown>))"],
  changed: [...about(accumulators[1], updates), "(assoc <changed> x <glance>)"],
  added: [...about(accumulators[2], updates), "(conj <added> <glance>)"],
  glance: ["‹<glance>›", "«<glance>»", "(+ <glance> <glance>)"],
  view: ["‹<view>›", "«<view>»", "(if (odd? x) <view> <view>)"],
};

export const typedStatements: string[] = lines(`
  (loop [x 0 v <tuple> m <fields>] (if (< x 3) (recur (inc x) <moved> <altered>) [v m]))
  (loop [x 0 v <tuple> m <fields>] (if (< x 3) (recur (inc x) ‹<moved>› ‹<altered>›) [v m <read>]))
  (let [m <fields>] (loop [x 0 v <tuple>] (if (and (< x 4) (not= <read> 2)) (recur (inc x) ‹<moved>›) v)))
  (let [v <tuple> m <fields>] (mapv (fn [x] (mapv (fn [a] (class a)) ‹<moved>›)) (range 2)))
  (let [v <tuple>] [(reduce (fn [m x] ‹<altered>›) <fields> (range 3))])
  (let [m <fields>] (vec (take 3 (iterate (fn [v] ‹<moved>›) <tuple>))))
  (vec (for [v [<tuple> <tuple>] m [<fields> <fields>]] ‹<read>›))
  (let [m <fields>] (mapv (fn [v] [<read> ‹<read>›]) (list <tuple> <tuple>)))
  (let [m <fields>] (reduce (fn [a v] (+ a ‹<read>›)) <part> (map vec (partition 2 1 (concat <tuple> <tuple>)))))
  (let [m <fields>] (reduce (fn [a v] (conj a ‹<read>›)) [] (zipmap <tuple> <tuple>)))
  (let [m <fields>] [(group-by (fn [v] <read>) [<tuple> <tuple> <tuple>])])
  (let [v <tuple>] (sort-by (fn [m] <read>) [<fields> <fields>]))
  (let [m <fields>] (loop [x 0 queue (conj clojure.lang.PersistentQueue/EMPTY <tuple>) seen #{}] (if-let [v (when (< x 4) (peek queue))] (recur (inc x) (into (pop queue) (remove seen [‹<moved>›])) (conj seen v)) seen)))`);

export const accumulatingStatements: string[] = accumulators.flatMap((each) => about(each, accumulations));
