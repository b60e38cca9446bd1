// Which calls in a program's code change something that other code can see.

import { memoized } from "../system/memoized.ts";
import type { Node } from "./ast.ts";

function coreNames(names: string): string {
  return `clojure\\.core/(${names.trim().split(/\s+/).join("|")})`;
}

function idTest(...patterns: string[]): (id: string) => boolean {
  const pattern = new RegExp(`^(${patterns.join("|")})$`);
  return memoized((id) => pattern.test(id));
}

/** These change the object that is their first argument. */
export const changesObject: (id: string) => boolean = idTest(
  coreNames(`swap! swap-vals! reset! reset-vals! compare-and-set! vreset! alter commute ref-set send send-off
    restart-agent deliver add-watch remove-watch set-validator! aset(-\\w+)? alter-meta! reset-meta! alter-var-root
    await await-for (conj|assoc|dissoc|disj|pop)!`),
  "java\\.util\\.(Arrays|Collections)/(fill|sort|reverse|shuffle|swap|addAll)",
);

/** These change a var that they name, or what the library knows of the program. */
export const changesLibrary: (id: string) => boolean = idTest(
  coreNames(
    "intern derive underive extend add-method remove-method remove-all-methods prefer-method add-tap",
  ),
  "java\\.lang\\.System/(setProperty|clearProperty|arraycopy)",
);

const changingMethod = memoized((name) =>
  /^(add|put|remove|set|clear|append|insert|delete|reset|swap|compareAndSet|getAnd|\w+AndGet|push|pop$|poll|offer|next\w|write|sort$|reverse$|compute|merge$|replace|retain|bindRoot|alter|flip|(in|de)crement|countDown|drainTo|load$|take(First|Last)?$)/.test(
    name,
  ),
);

/** True for a method call or an assignment that may change its first operand. */
export function changesOperand(node: Node): boolean {
  if (node.op === "method") return changingMethod(node.name) || (node.reflective && node.name === "next");
  return node.op === "primitive" && /^(aset|set-field|add-method)$/.test(node.name);
}

/** True when the node itself, apart from its children, may change state or names a function that does. */
export function changesState(node: Node): boolean {
  return node.op === "global" ? changesObject(node.id) || changesLibrary(node.id) : changesOperand(node);
}

/** These give a new object that can be changed. */
export const makesState: (id: string) => boolean = idTest(
  coreNames("atom volatile! ref transient \\w+-array"),
  "java\\.(lang\\.StringBu|util\\.).*/new",
);

/** A second call of one of these may give another result, or needs the compiler. */
export const isUnrepeatable: (id: string) => boolean = idTest(
  coreNames(`gensym rand rand-int rand-nth random-uuid random-sample shuffle eval macroexpand(-1)? (ns-)?resolve
    pr prn print println printf newline slurp spit read read-line \\*ns\\* \\*file\\*`),
  "clojure\\.walk/macroexpand-all",
  "java\\.lang\\.(Math/random|System/(currentTimeMillis|nanoTime))",
);

export const prints: (id: string) => boolean = idTest(coreNames("pr prn print println printf newline"));

export const readsFile: (id: string) => boolean = idTest(
  coreNames("slurp file-seq load-file"),
  "clojure\\.java\\.io/(reader|input-stream)",
);

export const writesFile: (id: string) => boolean = idTest(
  coreNames("spit"),
  "clojure\\.java\\.(io/(writer|output-stream|copy|delete-file)|shell/sh)",
  "java\\.io\\.File(Writer|OutputStream)/new",
);
