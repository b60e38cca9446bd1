// Primitives on known values, and those of core/kernel/optimizer.clj, which exist only while compiling.

import { reducedClass } from "../../analysis/effect-finder.ts";
import { declaredKinds, inProgram, isOnly, kind, writes } from "../../analysis/shapes.ts";
import type { Node, PrimitiveNode } from "../../analyzer/ast.ts";
import { type Signature, signatureOf } from "../../analyzer/globals.ts";
import { arityFor, invoke, longNode, rawArray } from "../../analyzer/nodes.ts";
import { isSame } from "../../system/same.ts";
import type { Attempt } from "./attempt.ts";
import { builtFunction, call } from "./calls.ts";
import { dataOf, dataValue, madeData, positionOf } from "./data.ts";
import { operands, spanOf } from "./evaluate.ts";
import { profileOf } from "./functions.ts";
import { finishesChunks, fold, fuse, isFoldable, type Party, runningAhead } from "./fusion.ts";
import { askToOpen, copyableFunction, mayInline } from "./inlining.ts";
import { ordinary, stopOf } from "./stops.ts";
import {
  boolean,
  type Data,
  type Deferred,
  type Env,
  isNilValue,
  literal,
  longOf,
  nil,
  type Result,
  truthOf,
  type Value,
} from "./values.ts";

type Operands = readonly [Value, Value, Value, Value];
/** Undefined leaves the primitive for run time. */
type Rule = (args: Operands, run: Attempt, env: Env, node: PrimitiveNode) => Result | undefined;

const long = (value: number): Value => literal(longNode(value) as never);

function onLongs(operate: (a: number, b: number) => number | boolean): Rule {
  return ([a, b]) => {
    const [left, right] = [longOf(a), longOf(b)];
    const result = left === undefined || right === undefined ? undefined : operate(left, right);
    return typeof result === "boolean"
      ? boolean(result)
      : Number.isSafeInteger(result)
        ? long(result as number)
        : undefined;
  };
}

function isSimpleLiteral({ known }: Value): boolean {
  return known?.is === "literal" && known.value.kind !== "double";
}

function areIdentical(a: Value, b: Value, run: Attempt): boolean | undefined {
  if (isSimpleLiteral(a) && isSimpleLiteral(b)) return isSame(a.known, b.known);
  const isProvided = ({ known }: Value): boolean => {
    const provided = known?.is === "global" ? run.around.library.global(known.id) : undefined;
    return provided?.marker === true || provided?.signature !== undefined;
  };
  if (isProvided(a) && isProvided(b)) return isSame(a.known, b.known);
  const differs = (x: Value, y: Value): boolean =>
    (x.kinds === kind.marker && (y.kinds & kind.marker) === 0) || (isNilValue(x) && truthOf(y) === true);
  return differs(a, b) || differs(b, a) ? false : undefined;
}

function isReduced(value: Value): Value | undefined {
  const { kinds } = value;
  return (
    stopOf(value)?.[0] ?? decided(kinds === kind.reduced ? true : kinds & kind.reduced ? undefined : false)
  );
}

function decided(verdict: boolean | undefined): Value | undefined {
  return verdict === undefined ? undefined : boolean(verdict);
}

/** These also exist at run time. */
const foldingRules: Record<string, Rule> = {
  "=": ([a, b], run) => decided(areIdentical(a, b, run)),
  not: ([x], run) => (run.truthHere(x) === undefined ? undefined : boolean(!run.truthHere(x))),
  "+": onLongs((a, b) => a + b),
  "-": onLongs((a, b) => a - b),
  "<": onLongs((a, b) => a < b),
  ">": onLongs((a, b) => a > b),
  "instance?": ([type, x]) =>
    type.known?.is === "global" && type.known.id === reducedClass ? isReduced(x) : undefined,
  aget: ([{ known }]) => (known?.is === "data" && known.type === "reduced" ? known.items[0] : undefined),
  make([type, ...slots], run) {
    const data = type.node && madeData(type.node, slots, run);
    return data && dataValue(data, run);
  },
  call: ([f, ...args], run, env, node) =>
    env.origin === "library" ? call(f, args, node, env, run) : undefined,
  arity: ([f], _, env) => (env.origin === "library" ? f : undefined),
};

function itemsOf(value: Value, run: Attempt): readonly Value[] | undefined {
  const data = dataOf(value, run);
  if (!data && run.repeats) askToOpen(value, kind.collection, run);
  return isNilValue(value)
    ? []
    : data?.type === "vector" || data?.type === "arguments"
      ? data.items
      : undefined;
}

function isInlinable(f: Value, node: Node, run: Attempt): boolean {
  const { known } = f;
  if (known?.is === "closure") return mayInline(known);
  if (known?.is === "literal") return known.value.kind === "keyword";
  if (known?.is === "global" && run.around.library.global(known.id)) return false;
  if (known?.is === "global" && copyableFunction(known.id, run)) return true;
  askToOpen(f, kind.function, run);
  return builtFunction(f, node, run) !== undefined;
}

function signatureOfValue({ known }: Value, run: Attempt): Signature | undefined {
  if (known?.is === "closure") return signatureOf(known.fn);
  if (known?.is !== "global") return undefined;
  return run.around.library.global(known.id)?.signature ?? signatureOf(run.around.described(known.id)?.init);
}

/** A program's own transducer might look at the result so far. */
function isLibraryTransducer(xform: Value, node: Node, run: Attempt): boolean {
  const { known } = builtFunction(xform, node, run) ?? xform;
  if (known?.is === "global") return run.around.library.global(known.id)?.templates?.whenKnown === true;
  if (known?.is !== "deferred") return false;
  return known.callee.returns === "seq" || known.args.every((part) => isLibraryTransducer(part, node, run));
}

const compileTimeRules: Record<string, Rule> = {
  "as-written": (_, __, env) => env.asWritten?.(),
  "tested?": (_, run) => boolean(run.isTested),
  "repeats?": (_, run) => boolean(run.repeats),
  "lazy-effects?": (_, run) => boolean(run.around.facts.hasLazyEffects),
  "small-long?": ([x]) => boolean(Math.abs(longOf(x) ?? Infinity) < 2 ** 31),
  "takes?": ([f, count], run) =>
    boolean(signatureOfValue(f, run)?.fixed.includes(longOf(count) as number) === true),
  "lacks-arity?": ([{ known }, count]) =>
    boolean(known?.is === "closure" && !arityFor(known.fn, longOf(count) as number)),
  "library-transducer?": ([xform], run, _, node) => boolean(isLibraryTransducer(xform, node, run)),
  "known?": ([{ known }]) => boolean(known?.is === "literal" || known?.is === "constant"),
  "simple-literal?": ([x]) => boolean(isSimpleLiteral(x)),
  "keyword-literal?": ([{ known }]) => boolean(known?.is === "literal" && known.value.kind === "keyword"),
  "known-function?": ([f], run, _, node) =>
    boolean((f.known !== undefined && f.kinds === kind.function) || isInlinable(f, node, run)),
  "known-as?": ([a, b], run) =>
    boolean(
      ((a.known?.is === "global" || a.known?.is === "constant") && isSame(a.known, b.known)) ||
        areIdentical(a, b, run) === true,
    ),
  "inlinable?": ([f], run, _, node) => boolean(isInlinable(f, node, run)),
  "effect-free?": ([f], run) =>
    boolean((inProgram(run.shapeOf(f).call, run.around.facts.ambient) & writes) === 0),
  "mentions?": ([{ known }, global]) =>
    boolean(
      known?.is !== "closure" ||
        (global.known?.is === "global" && profileOf(known.fn).mentions.has(global.known.id)),
    ),
  "known-atom?": ([x]) => boolean(x.kinds === kind.atom),

  "known-items?": ([x], run) => boolean(itemsOf(x, run) !== undefined),
  "known-seq"([maker, ...items], run) {
    const build = (parts: readonly Node[]): Node => invoke(run.use(maker), rawArray(parts));
    const layout = `${JSON.stringify(maker.known)} ${items.length}`;
    return dataValue({ is: "data", type: "arguments", items, layout, build }, run);
  },
  "known-map?": ([x], run) => {
    if (run.repeats) askToOpen(x, kind.collection, run);
    return boolean(dataOf(x, run)?.type === "map");
  },
  "known-vector?": ([x], run) => boolean(itemsOf(x, run) !== undefined && dataOf(x, run)?.type === "vector"),
  "unmade?": ([{ known }], run) =>
    boolean(
      known?.is === "data" && (known.type === "vector" || known.type === "map") && !run.around.seesIdentity,
    ),
  "unmade-reduced?": ([x]) => boolean(stopOf(x) !== undefined),
  unwrapped: ([x]) => stopOf(x)?.[1],
  size: ([x], run) => long(dataOf(x, run)?.items.length ?? 0),
  "has-part?"([x, key], run) {
    const data = key.known?.is === "literal" ? dataOf(x, run) : undefined;
    if (!data && key.known?.is === "literal" && run.repeats) askToOpen(x, kind.collection, run);
    const item = data?.items[positionOf(data, key) ?? -1];
    // A part of a global is read from it, unless that is as plain as a number.
    return boolean(item !== undefined && (x.known?.is !== "global" || item.known?.is === "literal"));
  },
  part([x, key], run) {
    const data = dataOf(x, run) as Data;
    return data.items[positionOf(data, key) as number];
  },
  "with-part"([x, key, item], run) {
    const data = x.known as Data;
    return dataValue({ ...data, items: data.items.with(positionOf(data, key) as number, item) }, run);
  },
  spread: ([f, ...lists], run, env, node) =>
    call(
      f,
      lists.flatMap((list) => itemsOf(list, run) ?? []),
      node,
      env,
      run,
    ),

  "sequence?": ([x], run) => boolean(isFoldable(x, run)),
  "pipeline?": ([x], run) =>
    boolean(!(x.known as Deferred | undefined)?.callee?.isCheap && isFoldable(x, run)),
  "walkable?": ([{ kinds }], run) =>
    boolean(!run.around.facts.hasReducibles || isOnly(kinds, kind.falsy | kind.collection | kind.seq)),
  "known-collection?": ([{ kinds }]) => boolean(isOnly(kinds, kind.falsy | kind.collection)),
  ordinary: ([x]) => ordinary(x),
  "or-start": ([x, start]) => (x.known ? x : { ...x, kinds: x.kinds | (start.kinds & kind.reduced) }),
  "same-value?": ([a, b]) => boolean(a === b),
  fused: ([start], run, env, node) => fuse(start, node, env, run),
  fold: ([step, result, ahead, source], run, env, node) =>
    fold([step, result, ahead], source, node, env, run),
  "may-stop"([verdict], run) {
    (run.party as Party).fusion.mayStop ||= truthOf(verdict) !== false;
    return verdict;
  },
  "running-ahead": ([others], run) => runningAhead(others, run),
  "finishes-chunks?": ([token], run) => boolean(finishesChunks(token, run)),
  "reading-ahead"([token], run) {
    finishesChunks(token, run);
    (run.party as Party).readsAhead = true;
    return nil;
  },
};

export function evaluatePrimitive(node: PrimitiveNode, env: Env, run: Attempt): Result {
  const { name } = node;
  const args = operands(node.args, env, run);
  const declared = run.around.library.primitive(name);
  const rules = declared?.isCompileTime ? compileTimeRules : run.around.isLibrary ? undefined : foldingRules;
  const result =
    rules && Object.hasOwn(rules, name) ? rules[name]?.(args as never, run, env, node) : undefined;
  if (result) return result;
  const span = node.span && spanOf(node, env, run);
  const residual: Node = { op: "primitive", name, args: args.map(run.use), span };
  const effects = declared?.effects;
  let kinds =
    declaredKinds(declared?.returns ?? (effects === "none" ? "scalar" : undefined)) & run.unknownKinds;
  if (effects === "allocates") kinds = kind.object;
  if (effects === "makes") kinds &= ~(kind.reduced | kind.falsy);
  const isHarmless = effects === "none" || effects === "allocates" || effects === "makes";
  return isHarmless ? run.emit(residual, kinds, true) : run.perform(residual, kinds);
}
