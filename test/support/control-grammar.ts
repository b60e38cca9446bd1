// More of the grammar: early exits, stages with state, and vars that get other values.
import { lines } from "./grammar.ts";

export const controlLeaves: Record<string, string[]> = {
  few: ["v", "(range 4)", "[a b x]", "'(3 1 1 2)", "(range 34)", "[]"],
  exit: ["(> x 1)", "(== x 2)", "(< a b)", "(> a 4)", "(> x 32)", "false"],
  step: ["(+ a x)", "(- b a)", "x", "a", "(inc b)", "(quot 12 (- x 3))"],
  stage: ["(take 3)", "(drop 2)", "(take-nth 2)", "(dedupe)", "(interpose 0)", "(map inc)", "running-sum"],
  // A name that ends in -N is defined anew for each expression, by `redefinable`.
  call: lines(`
    (step-N x)
    (via-N x)
    (held-N x)
    (+ limit-N (limited-N x))
    (summed-N v)
    (reduce + (map step-N v))
    (reduce + (stepped-N v))
    (first (pair-N x))
    (count (filled-N 5))
    (#'step-N x)`),
  redefinition: lines(`
    step-N dec
    step-N (fn [x] (* x 0.5))
    step-N (fn [x] (note x))
    step-N (let [old step-N] (fn [x] (old (old x))))
    via-N twice
    limit-N 2.5
    pair-N (fn [x] (list 0.5 x))
    size-N (fn [v] (count (note v)))`),
};

export const controlBranches: Record<string, string[]> = {
  few: lines(`
    <sequence>
    (map (fn [x] <step>) <few>)
    (mapcat (fn [x] [x <step>]) <few>)
    (take-while (fn [x] (not <exit>)) <few>)
    (take <small> <few>)
    (drop <small> <few>)
    (take-nth 2 <few>)
    (dedupe <few>)
    (distinct <few>)
    (interpose 0 <few>)
    (map-indexed (fn [a x] <step>) <few>)
    (reductions (fn [a x] <step>) 0 <few>)
    (map count (partition-by (fn [x] <exit>) <few>))
    (map first (partition 2 <few>))
    (sequence <stage> <few>)
    (into [] <stage> <few>)`),
  exit: ["<test>", "(> <step> <step>)", "(and <exit> <exit>)", "(some (fn [x] <exit>) (take 3 <few>))"],
  step: lines(`
    (+ <step> <step>)
    (note <step>)
    (if <exit> <step> <step>)
    (let [b <step> a <step>] <step>)
    (reduce (fn [a x] (if <exit> (reduced <step>) <step>)) a (take 4 <few>))
    (reduce (fn [b x] (if <exit> (reduced a) <step>)) <step> (range 3))
    (or (some (fn [x] (when <exit> <step>)) <few>) a)
    (or (first (for [b (range 3) x <few> :when <exit>] <step>)) b)
    (transduce <stage> (completing (fn [a x] (if <exit> (reduced a) (+ a x)))) a <few>)
    (loop [a a x 0] (cond (> x 2) a <exit> <step> :else (recur <step> (inc x))))
    (+ a (loop [a a x 0] (if (< x 2) (recur <step> (inc x)) a)))
    (loop [b a a b x 0] (if (< x 2) (recur a <step> (inc x)) (- a b)))
    (let [[a b] (loop [a a b b x 0] (if (< x 2) (recur b <step> (inc x)) [b a]))] (- a b))
    (let [[a b] (reduce (fn [[a b] x] (if <exit> (reduced [b a]) [<step> a])) [a b] (range 4))] (- a b))
    (let [{a :p b :q} (if <exit> {:p <step> :q a} {:p b :q <step>})] (- a b))
    (try (loop [a a x 0] (if (< x 4) (recur (checked <step>) (inc x)) a)) (catch clojure.lang.ExceptionInfo _ a))
    «<step>»`),
  stage: lines(`
    (comp <stage> <stage>)
    (comp <stage> <stage> <stage>)
    (take <small>)
    (take-while (fn [x] (not <exit>)))
    (drop-while (fn [x] <exit>))
    (map-indexed (fn [a x] <step>))
    (mapcat (fn [x] (take 3 <few>)))
    (comp (partition-by (fn [x] <exit>)) (map count))
    (comp (partition-all 2) cat)
    (until-sum <small>)
    «<stage>»`),
  call: lines(`
    (+ <call> <call>)
    (let [x <call>] <call>)
    (loop [i 0 x x] (if (< i 2) (recur (inc i) <call>) x))
    (reduce + (map (fn [x] <call>) v))
    (with-redefs [<redefinition>] <call>)
    (let [f step-N] (with-redefs [<redefinition>] (+ (f x) <call>)))
    (let [f (with-redefs [<redefinition>] (fn [x] <call>))] (f x))
    (let [xs (map (fn [x] <call>) v)] (with-redefs [<redefinition>] (reduce + xs)))
    (reduce + (with-redefs [<redefinition>] (stepped-N v)))
    (try (with-redefs [<redefinition>] (checked 2)) (catch clojure.lang.ExceptionInfo _ <call>))
    (with-redefs-fn {#'step-N -} (fn [] <call>))
    (do (alter-var-root #'step-N (fn [old] (comp inc old))) <call>)
    (do (alter-var-root #'limit-N + 0.5) <call>)
    (reduce (fn [a x] (alter-var-root #'limit-N inc) (+ a x)) 0 (map limited-N v))
    «<call>»
    ‹<call>›`),
};

export const controlStatements: string[] = lines(`
  (reduce (fn [a x] (if <exit> (reduced <step>) <step>)) 0 <few>)
  (reduce (fn [[a b] x] (let [a <step>] (if <exit> (reduced [b a]) [a <step>]))) [0 1] <few>)
  (reduce (fn [a b] (reduce (fn [a x] (if <exit> (reduced (reduced <step>)) <step>)) a (take 4 <few>))) 0 <few>)
  (reduce (fn [a b] (let [r (if <exit> (reduced <step>) <step>)] (if (reduced? r) (reduced [@r]) r))) 0 <few>)
  (loop [a 0 b 1 x 0] (cond (> x 3) [a b] <exit> [b <step>] :else (recur <step> <step> (inc x))))
  (first (for [b <few> x (take 4 <few>) :let [a <step>] :when <exit>] [a b x]))
  (some (fn [b] (some (fn [x] (when <exit> [b <step>])) (take 4 <few>))) <few>)
  (into [] <stage> <few>)
  (transduce (comp <stage> (halt-when (fn [x] <exit>))) conj <few>)
  (let [stage <stage>] (mapv (fn [a] (into [a] stage <few>)) [1 2]))
  [<call> (with-redefs [<redefinition>] <call>) <call>]
  (mapv (fn [x] <call>) [1 2])
  (with-redefs [<redefinition>] [<call> (filled-N 4)])`);
