import fc from "fast-check";
import { branches, leaves } from "./grammar.ts";

const deepest = 3;
const known = new Map<string, fc.Arbitrary<string>>();

function ofKind(kind: string, depth: number): fc.Arbitrary<string> {
  const key = `${kind} ${depth}`;
  let arbitrary = known.get(key);
  if (!arbitrary) {
    const leaf = fc.constantFrom(...(leaves[kind] ?? []));
    const forms = depth === 0 ? [] : (branches[kind] ?? []).map((template) => filled(template, depth - 1));
    const branch = { arbitrary: fc.oneof(leaf, ...forms), weight: kind === "small" ? 1 : 3 };
    arbitrary = fc.oneof(
      { withCrossShrink: true },
      { arbitrary: leaf, weight: depth === deepest ? 0 : 2 },
      branch,
    );
    known.set(key, arbitrary);
  }
  return arbitrary;
}

function filled(template: string, depth: number): fc.Arbitrary<string> {
  const hole = /<([a-z]+)>/g;
  const parts = [...template.matchAll(hole)].map(([, kind = ""]) => ofKind(kind, depth));
  return fc.tuple(...parts).map((values) => {
    const remaining = [...values];
    return template.replace(hole, () => remaining.shift() ?? "");
  });
}

/** A Clojure expression over the names that `programOf` binds. */
export const expression: fc.Arbitrary<string> = fc.oneof(
  ...["number", "number", "number", "test", "sequence", "vector", "vector", "map", "text"].map((kind) =>
    ofKind(kind, deepest),
  ),
);

const prelude = `(require 'clojure.string 'clojure.core.protocols)
(def effects (atom []))
(defn note [value] (swap! effects conj value) value)
(defn twice [n] (+ n n))
(defn halve-until [n times] (if (pos? times) (recur (quot (+ n 1) 2) (dec times)) n))
(defn noted [items] (lazy-seq (when-let [[x & more] (seq items)] (cons (note x) (noted more)))))
(defn rows [sizes] (map (fn [n] (noted (range n))) sizes))
(defmacro table [n x] (into {} (for [i (range n)] [(keyword (str "k" i)) \`[(inc ~x) (dec ~x) (str ~x)]])))

(defn spying [rf] (fn ([] (rf)) ([a] (rf a)) ([a x] (when (and (coll? a) (< (count a) 75)) (note a)) (rf a x))))
(defn forgiving [rf] (fn ([] (rf)) ([a] (rf a)) ([a x] (try (rf a x) (catch ArithmeticException _ a)))))
(defn retrying [items]
  (reify clojure.lang.IReduceInit
    (reduce [_ f init] (reduce (fn [a x] (f a 0) (f a x)) init items))))
(deftype Replaying [items]
  clojure.lang.IReduceInit
  (reduce [_ f init] (let [half (unreduced (reduce f init (take 2 items)))] (reduce f half items) half))
  clojure.lang.IKVReduce
  (kvreduce [_ f init] (reduce-kv (fn [a k x] (let [b (f a k x)] (f b 0 0) b)) init items)))
(deftype Counting [n]
  clojure.core.protocols/CollReduce
  (coll-reduce [this f] (clojure.core.protocols/coll-reduce this f (f)))
  (coll-reduce [_ f init] (let [a (reduce f init (range n))] (f a 1) a)))

(def level (atom 0))
(def system {:level level})
(def setting 0)
(def enrolled (atom #{}))
(defmulti weight identity)
(defmethod weight :default [_] 0)
(let [counter (volatile! 0)] (defn count! [] (vswap! counter inc)) (defn counted [] @counter))
(defmacro level-now [] @level)
(defmacro setting-now [] setting)
(defmacro weight-now [] (weight :w))
(defmacro count-now [] (counted))
(defmacro enrol [form] (swap! enrolled conj (str form)) form)

(defn settle [value]
  (cond (map? value) (sort (map pr-str value))
        (seq? value) (doall value)
        :else value))
(defn report [index f & args]
  (reset! effects [])
  (prn index (try (settle (apply f args)) (catch Exception e (if (instance? ArithmeticException e) :arithmetic :error))) @effects))
`;

/** One of these comes before each expression, and changes what the macros in it read. */
const changes = [
  "(swap! level inc)",
  "(alter-var-root #'setting + 3)",
  "(swap! (:level system) - 5)",
  "(defmethod weight :w [_] INDEX)",
  "(count!)",
  "(doseq [box [level]] (reset! box INDEX))",
  "(def setting (+ setting @level))",
];

const others = '[1 2 3] {:p 1 :r 5} "x,1"';
const unknownOperands = ["3 -4 5", "0.5 2.0 -1.25", "9007199254740991 2 -9007199254740992"];
const knownOperands = ["a 7 b -2 x 0", "a 1.5 b 9007199254740991 x 2"];

/** How many lines a program prints for each expression. */
export const linesPerExpression: number = unknownOperands.length + knownOperands.length;

/** Prints the value or failure of each expression, and its effects, with operands both unknown and known to the compiler. */
export function programOf(expressions: readonly string[]): string {
  const cases = expressions.flatMap((code, index) => [
    (changes[index % changes.length] as string).replace("INDEX", String(index)),
    `(defn case-${index} [a b x v m s] ${code})`,
    ...unknownOperands.map((numbers) => `(report ${index} case-${index} ${numbers} ${others})`),
    ...knownOperands.map((numbers) => `(report ${index} (fn [v m s] (let [${numbers}] ${code})) ${others})`),
  ]);
  return `${prelude}${cases.join("\n")}\n`;
}

/** The expressions for which two runs of their program printed different lines. */
export function differences(expressions: readonly string[], expected: string, actual: string) {
  const [wanted, got] = [expected.split("\n"), actual.split("\n")];
  return expressions.flatMap((code, index) => {
    const lines = Array.from(
      { length: linesPerExpression },
      (_, offset) => index * linesPerExpression + offset,
    );
    const line = lines.find((number) => wanted[number] !== got[number]);
    return line === undefined
      ? []
      : [{ code, operands: line % linesPerExpression, expected: wanted[line], actual: got[line] }];
  });
}
