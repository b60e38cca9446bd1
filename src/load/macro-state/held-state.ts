// Finds the parts of a value that can change.
import { tagOf } from "../../interpreter/kernel/objects.ts";
import { type Fn, Type, type Value } from "../../interpreter/values.ts";

export interface HeldState {
  /** Atoms, arrays and other objects that change in place. */
  readonly cells: Set<Value>;
  readonly multimethods: Set<Value>;
  /** The code of the program's functions that it holds. */
  readonly code: Set<NonNullable<Fn["source"]>>;
}

const mutableClasses =
  /^(clojure\.lang\.(Atom|Volatile|Ref|Agent|.*\$Transient.*)|java\.util\.(?!regex|UUID|Date|Locale|Optional).*|java\.lang\.(StringBu|ThreadLocal).*|java\.io\.StringWriter|\[.*|jolt\.(Promise|\w+Array)|(jolt|clojure\.lang)\.\w+Iterator)$/;
/** What these hold is read through vars of their own. */
const opaqueClasses = /^(clojure\.lang\.(Var|Namespace)|jolt\.Protocol)$/;

const cursorClasses =
  /^java\.(util\.(Iterator|Enumeration|regex\.Matcher|zip\.Checksum)|io\.(Reader|InputStream)|nio\.Buffer|security\.MessageDigest)$/;

const sinkClasses = /^(java\.io\.(Writer|OutputStream)|jolt\.Promise)$/;

function descendsFrom(classes: RegExp, value: Value | undefined): boolean {
  const ancestors = value === undefined ? undefined : tagOf(value)?.ancestorSet;
  return [...(ancestors ?? [])].some(({ name }) => classes.test(name));
}

/** True for an object that reading moves on. */
export function isCursor(value: Value | undefined): boolean {
  return descendsFrom(cursorClasses, value);
}

/** Code changes these with no sign of it, as by printing to one. */
export function changesByAnyUse(value: Value | undefined): boolean {
  return isCursor(value) || descendsFrom(sinkClasses, value);
}

export function heldState(root: Value, hasMutableFields: (classId: string) => boolean): HeldState {
  const state: HeldState = { cells: new Set(), multimethods: new Set(), code: new Set() };
  const kinds = new Map<Type, "cell" | "multimethod" | "opaque" | "plain">();
  const kindOf = (type: Type) => {
    const { name } = type;
    if (name === "clojure.lang.MultiFn") return "multimethod";
    if (opaqueClasses.test(name)) return "opaque";
    return mutableClasses.test(name) || hasMutableFields(name) ? "cell" : "plain";
  };
  const seen = new Set<Value>();
  const add = (part: Value): void => {
    const hasParts = Array.isArray(part) || typeof part === "function" || part instanceof Map;
    if (hasParts && !(part instanceof Type)) seen.add(part);
  };
  add(root);
  // Inside other data, these are taken for constants.
  if (changesByAnyUse(root) || descendsFrom(/^java\.util\.Date$/, root)) state.cells.add(root);
  for (const value of seen) {
    if (typeof value === "function") {
      const { source, captured } = value as Fn;
      if (source) state.code.add(source);
      captured?.forEach(add);
    } else if (value instanceof Map) {
      for (const entry of value as Map<Value, Value>) entry.forEach(add);
    } else {
      const type = tagOf(value);
      if (type && !kinds.has(type)) kinds.set(type, kindOf(type));
      const kind = type ? kinds.get(type) : "plain";
      if (kind === "cell") state.cells.add(value);
      if (kind === "multimethod") state.multimethods.add(value);
      else if (kind !== "opaque") (value as Value[]).forEach(add);
    }
  }
  return state;
}

export function isStateful({ cells, multimethods }: HeldState): boolean {
  return cells.size + multimethods.size > 0;
}

export function shareState(a: HeldState, b: HeldState): boolean {
  return (
    [...a.cells].some((cell) => b.cells.has(cell)) ||
    [...a.multimethods].some((multimethod) => b.multimethods.has(multimethod))
  );
}
