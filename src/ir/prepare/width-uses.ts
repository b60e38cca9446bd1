// What the library can see of the width of each argument. Whatever does not say may keep it as an object.

import type { Library } from "../../analyzer/globals.ts";
import { traitsOf } from "../../analyzer/traits.ts";
import { memoized } from "../../system/memoized.ts";

/** Each sees more than those before it. */
export const Use = {
  value: 0,
  /** It tells a float from a double, but not an int from a long. */
  digits: 1,
  object: 2,
} as const;

export type Use = (typeof Use)[keyof typeof Use];

/** "result" when the function may return the argument itself. */
type ArgumentUse = Use | "result";

/** For Java's members. The first that matches decides. The last use stands for all further arguments. */
const uses: readonly (readonly [RegExp, readonly ArgumentUse[]])[] = [
  [/^java\.lang\.((Strict)?Math\/(max|min)|Math\/abs)$/, ["result"]],
  [/^java\.lang\.Math\/(ulp|nextUp|nextDown)$/, [Use.digits]],
  [/^(java\.lang\.(Strict)?Math|clojure\.math)\//, [Use.value]],
  [/^\.(charAt|substring|subSequence|setLength|deleteCharAt|nextInt)$/, [Use.object, Use.value]],
];

const usesOf = memoized((id) => uses.find(([pattern]) => pattern.test(id))?.[1] ?? [Use.object]);

/** `callee` is the id of a library function, or the name of a method after a dot. */
export function argumentUse(callee: string, position: number, library: Library): ArgumentUse {
  const { sees } = traitsOf(callee, library);
  const declared = sees && (sees[position] ?? sees.at(-1));
  if (declared) return declared === "result" ? declared : Use[declared];
  if (library.global(callee)?.operation) return Use.value;
  const known = usesOf(callee);
  return (known[position] ?? known.at(-1)) as ArgumentUse;
}

const takesObjects =
  /\.(Objects|Optional|List|Set|Map|Collections|AtomicReference|CompletableFuture|\w+Reference|[\w$]+Entry)\/|\.Arrays?\/(asList|fill|binarySearch|set)$/;

/** True for a static method or constructor of Java's that does not have to expect a boxed integer. */
export const takesPrimitives: (id: string) => boolean = memoized(
  (id) => id.startsWith("java.") && !/Math\//.test(id) && !takesObjects.test(id),
);

/** The library's macros leave primitives in a program. */
export function primitiveUse(name: string, position: number): Use {
  const isArithmetic = /^([-+*/]|[<>]=?|div|mod|index\?)$/.test(name);
  return isArithmetic || (position === 1 && /^(aget|aset|at)$/.test(name)) ? Use.value : Use.object;
}
