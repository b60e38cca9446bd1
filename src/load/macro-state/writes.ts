// What a piece of code may change, as far as its text tells.
import type { Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { calledId } from "../../analyzer/nodes.ts";
import { changesObject, changesState, makesState } from "../../analyzer/state-changes.ts";
import { calledTraits, type Traits, traitsOf } from "../../analyzer/traits.ts";
import { children } from "../../analyzer/walk.ts";
import { remembered } from "../../system/memoized.ts";

export interface Write {
  /** Matches the names of the classes whose instances it can change. */
  readonly classes: RegExp;
  /** The global whose value it changes, if it names one. */
  readonly target?: string | undefined;
  /** Or the id of the local. */
  readonly local?: number | undefined;
  /** A dependency calls a method of an object at hand. It is taken to be one of those that it works with in passing. */
  readonly isIncidental: boolean;
  /** It calls a method that may only read, so it counts only for an object that it names and that can change. */
  readonly isDoubtful?: boolean;
}

const anyClass = /./;
const hostObjects = /^(?!clojure\.lang\.(Atom|Volatile|Ref|Agent)$)/;
const classesByChange: Partial<Record<NonNullable<Traits["changes"]>, RegExp>> = {
  atom: /^clojure\.lang\.Atom$|^(?!clojure|java|jolt)/,
  volatile: /^clojure\.lang\.Volatile$/,
  ref: /^clojure\.lang\.Ref$/,
  transient: /Transient/,
  array: hostObjects,
};
const referenceMethod = /^(swap|reset|compareAndSet|set$|alter|addWatch|removeWatch|setValidator)/;

function classesFor(changer: Node, library: Library): RegExp {
  if (changer.op === "global")
    return classesByChange[traitsOf(changer.id, library).changes ?? "object"] ?? anyClass;
  return "name" in changer && !referenceMethod.test(changer.name) ? hostObjects : anyClass;
}

const readingMethod =
  /^(get|is[A-Z]|has[A-Z]|contains|to[A-Z]|(last)?[iI]ndexOf|peek|first|last|sub[sSLM]|\w+Value$|(size|length|count|charAt|equals|hashCode|compareTo|keySet|entrySet|values|iterator|stream|clone|deref|sum|cardinality)$)/;
const fillingMethod = /^(read|nextBytes|getChars|getBytes|toArray|drainTo|transferTo|writeTo)/;

/** The globals whose objects a Java method may change, as its receiver or as a place for its results. */
function doubtfulWrites(node: Node): Write[] {
  if (node.op !== "method" || !node.reflective) return [];
  const mayChange = (index: number): boolean =>
    index === 0 ? !readingMethod.test(node.name) : fillingMethod.test(node.name);
  return node.args.flatMap((arg, index) =>
    arg.op === "global" && mayChange(index)
      ? [{ classes: anyClass, target: arg.id, isIncidental: false, isDoubtful: true }]
      : [],
  );
}

/** Leaves out changes to an object that the same call of a function has just made. */
export const writesOf: (root: Node, library: Library) => readonly Write[] = remembered(findWrites);

function findWrites(root: Node, library: Library): Write[] {
  const writes: Write[] = [];
  const scan = (node: Node, fresh: Set<number>): void => {
    const changer = node.op === "invoke" && node.callee.op === "global" ? node.callee : node;
    if (changesState(changer, library)) {
      const [target] = "args" in node ? node.args : [];
      const classes = classesFor(changer, library);
      if (classes === anyClass || target?.op !== "local" || !fresh.has(target.local.id))
        writes.push({
          classes,
          target: target?.op === "global" ? target.id : undefined,
          local: target?.op === "local" ? target.local.id : undefined,
          isIncidental: node.op === "method" && node.span?.source.isDependency === true,
        });
    }
    writes.push(...doubtfulWrites(node));
    if (node.op === "let")
      for (const { local, init } of node.bindings)
        if (makesState(calledId(init) ?? "", library)) fresh.add(local.id);
    if (node.op === "def" && node.computesMeta) scan(node.meta as Node, fresh);
    for (const child of children(node))
      if (child !== changer) scan(child, node.op === "fn" ? new Set() : fresh);
  };
  scan(root, new Set());
  return writes;
}

/** True when the code only reads or changes the object that `isIt` tells, and hands it to nothing else. */
export function keepsToItself(root: Node, isIt: (node: Node) => boolean, library: Library): boolean {
  if (isIt(root)) return false;
  const traits = calledTraits(root, library);
  const operates = root.op === "method" || traits.inspects || changesObject(traits);
  const [target] = operates && "args" in root ? root.args : [];
  return children(root).every(
    (child) => (child === target && isIt(child)) || keepsToItself(child, isIt, library),
  );
}
