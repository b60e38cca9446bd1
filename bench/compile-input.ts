// A seeded project of macro-heavy code, which Jolt and squint can both compile.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const linesPerNamespace = 100;

const macros = `(ns gen.macros)

(defmacro unless [test & body]
  \`(if ~test nil (do ~@body)))

(defmacro with-default [[name value fallback] & body]
  \`(let [found# ~value
         ~name (if (nil? found#) ~fallback found#)]
     ~@body))

(defmacro sum-of [bindings & terms]
  \`(reduce + 0 (for ~bindings (+ ~@terms))))
`;

/** The body of a function of a map `m` and numbers `xs`. `call` is a call of an earlier such function. */
type Body = (n: number, key: string, call: string) => string;

const bodies: readonly Body[] = [
  (n, key, call) => `(let [{:keys [size weight] :or {size ${n} weight 1}} m
        [head & more] xs]
    (cond
      (nil? head) size
      (and (even? head) (> weight ${n})) (+ head weight)
      (or (empty? more) (${key} m)) (count more)
      :else ${call}))`,
  (n, key, call) => `(->> xs
       (map #(* % ${n}))
       (filter odd?)
       (map (fn [x] (-> m (assoc ${key} x) (update ${key} inc) ${key})))
       (reduce + ${call}))`,
  (n, key, call) => `(when-let [found (some-> m ${key} inc)]
    (case (mod found 4)
      0 ${n}
      (1 2) (if-let [x (first xs)] (+ x found) 0)
      ${call}))`,
  (n, key) => `(count (for [x xs
               :let [y (* x ${n})]
               :when (pos? y)
               [k v] m]
           {${key} k :total (+ v y)}))`,
  (n, key) => `(let [total (atom 0)]
    (doseq [x xs :when (< x ${n})]
      (swap! total + x (get m ${key} 0)))
    (dotimes [i 3]
      (swap! total + i))
    @total)`,
  (n, key, call) => `(count (cond-> m
           (seq xs) (assoc ${key} (first xs))
           (> (count xs) ${n}) (dissoc :size)
           (not (:weight m)) (assoc :weight ${call})))`,
  (n, key) => `(loop [[x & more] xs
         total (${key} m 0)]
    (if-not x
      total
      (recur more (condp < x ${n} (+ total x) 0 (inc total) total))))`,
  (n, key, call) => `(with-default [limit (${key} m) ${n}]
    (unless (neg? limit)
      (sum-of [x xs :while (< x limit)]
        x ${call})))`,
];

const keys = [":size", ":weight", ":depth", ":price", ":count", ":rank"];

/** Whole numbers below a limit, from a linear congruential generator. */
function seeded(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

function namespaceText(index: number, below: (limit: number) => number): string {
  const pick = <Item>(items: readonly Item[]): Item => items[below(items.length)] as Item;
  const required = [...new Set(index === 0 ? [] : [index - 1 - below(Math.min(index, 10)), below(index)])];
  const callable = required.map((other) => `n${other}/step-${below(8)}`);
  let text = `(ns gen.part-${index}
  #?(:cljs (:require-macros [gen.macros :refer [sum-of unless with-default]]))
  (:require #?(:clj [gen.macros :refer [sum-of unless with-default]])
            [clojure.string :as string]${required.map((other) => ` [gen.part-${other} :as n${other}]`).join("")}))
`;
  for (let count = 0; text.split("\n").length < linesPerNamespace - 3; count++) {
    const call = callable.length > 0 ? `(or (${pick(callable)} m (rest xs)) 0)` : "0";
    text += `\n(defn step-${count} [m xs]\n  ${pick(bodies)(2 + below(97), pick(keys), call)})\n`;
    callable.push(`step-${count}`);
  }
  return text;
}

/** Writes about 100 lines for each namespace under `folder`/src, and returns those files' paths from `folder`. */
export function generateProject(folder: string, namespaces: number): string[] {
  const below = seeded(1);
  const sources = Array.from({ length: namespaces }, (_, index): [string, string] => [
    `src/gen/part_${index}.cljc`,
    namespaceText(index, below),
  ]);
  const support: [string, string][] = [
    ["src/gen/macros.cljc", macros],
    ["squint.edn", '{:paths ["src"] :output-dir "squint-out"}'],
  ];
  for (const [name, text] of [...support, ...sources]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return sources.map(([name]) => name);
}
