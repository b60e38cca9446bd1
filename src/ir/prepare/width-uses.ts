// What the library can see of the width of each argument. Whatever is not listed may keep it as an object.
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

const core = (names: string): RegExp => new RegExp(`^clojure\\.core/(${names})$`);

/** The first that matches decides. The last use stands for all further arguments. */
const uses: readonly (readonly [RegExp, readonly ArgumentUse[]])[] = [
  [
    /^(clojure\.core|java\.lang\.(Strict)?Math)\/(max|min)$|^clojure\.core\/num$|^java\.lang\.Math\/abs$/,
    ["result"],
  ],
  [/^java\.lang\.Math\/(ulp|nextUp|nextDown)$/, [Use.digits]],
  [/^(java\.lang\.(Strict)?Math|clojure\.math)\//, [Use.value]],
  [
    core(
      "([-+*]|inc|dec)'?|/|[<>=]=?|not=|quot|rem|mod|abs|(zero|pos|neg|even|odd|nil|some)\\?|not|compare|range|rand|rand-int" +
        "|long|int|short|byte|char|double|float|(unchecked|bit|unsigned-bit|subtract-longs|double)-.*|subtract-longs" +
        "|divide-as-doubles|unbox-double",
    ),
    [Use.value],
  ],
  [core("str|hash"), [Use.digits]],
  [core("aget|subs|subvec|nthnext|nthrest"), [Use.object, Use.value]],
  [core("nth|aset(-\\w+)?"), [Use.object, Use.value, Use.object]],
  [
    core("take|drop|take-last|split-at|repeatedly|partition|partition-all|\\w+-array"),
    [Use.value, Use.object],
  ],
  [/^\.(charAt|substring|subSequence|setLength|deleteCharAt|nextInt)$/, [Use.object, Use.value]],
];

const usesOf = memoized((id) => uses.find(([pattern]) => pattern.test(id))?.[1] ?? [Use.object]);

/** `callee` is the id of a library function, or the name of a method after a dot. */
export function argumentUse(callee: string, position: number): ArgumentUse {
  const known = usesOf(callee);
  return (known[position] ?? known.at(-1)) as ArgumentUse;
}

/** These only compare what the functions that they are given return. */
export const sorters: RegExp = core("sort|sort-by|sorted-(map|set)-by|max-key|min-key");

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
