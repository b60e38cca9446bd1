import type { Node } from "../analyzer/ast.ts";
import {
  accepts,
  type ClassShape,
  classIndex,
  type Global,
  type Library,
  shortClassName,
  splitPartId,
} from "../analyzer/globals.ts";
import { arityId } from "../optimize/split-arities.ts";
import { memoized } from "../system/memoized.ts";
import { call, global } from "./build.ts";
import type { JanetForm } from "./forms.ts";
import { spellable } from "./names.ts";

/** What the lowering needs to know about the globals that code mentions. */
export interface Bindings {
  readonly library: Library;
  /** The Janet name that reading the global mentions. */
  name(id: string): string;
  read(id: string): JanetForm;
  /** The function to call directly, if the global is known to be one that takes this many arguments. */
  callee(id: string, argumentCount: number): JanetForm | undefined;
  /** True when evaluating other code could change what `read` gives. */
  isMutable(id: string): boolean;
  shape(id: string): ClassShape | undefined;
  /** The code is a program's, and is to be optimised. */
  readonly optimizes?: boolean;
  /** The keys of each layout that a program's module defines. */
  readonly layouts?: ReadonlyMap<string, readonly Node[]>;
}

/** The names of the library in Jolt's runtime, which are the same in every program. */
export class LibraryBindings implements Bindings {
  readonly library: Library;
  readonly #lazyConstants = new Map<string, boolean>();
  /** By id, then by argument count. */
  readonly #callees = memoized((): (JanetForm | undefined)[] => []);

  constructor(library: Library) {
    this.library = library;
  }

  declareConstant(id: string, isLazy: boolean): void {
    this.#lazyConstants.set(id, isLazy);
  }

  isLazy(id: string): boolean {
    const [owner, part] = splitPartId(id);
    if (part === undefined || part === "root") return this.library.global(owner)?.lazy === true;
    return this.#lazyConstants.get(id) ?? (part === "var" || part === "described-var");
  }

  readonly name: (id: string) => string = memoized((id) => {
    const [ownerId, ...parts] = splitPartId(id);
    const owner = this.library.global(ownerId);
    if (!owner) throw new Error(`the library does not define ${ownerId}`);
    return spellable([this.#ownerName(owner), ...parts.filter((part) => part !== "root")].join(":"));
  });

  #ownerName({ id, ns, name, class: shape, private: isPrivate }: Global): string {
    if (shape) return id;
    if (ns === "clojure.core") return `${isPrivate ? "rt" : "clj"}/${name}`;
    const hasShortName = this.library.namespace(classIndex)?.get(shortClassName(ns)) === ns;
    return hasShortName ? `${shortClassName(ns)}/${name}` : id;
  }

  read(id: string): JanetForm {
    return this.isLazy(id) ? call(global(this.name(id))) : global(this.name(id));
  }

  callee(id: string, argumentCount: number): JanetForm | undefined {
    const known = this.#callees(id);
    known[argumentCount] ??= this.#findCallee(id, argumentCount);
    return known[argumentCount];
  }

  #findCallee(id: string, argumentCount: number): JanetForm | undefined {
    const [owner, part] = splitPartId(id);
    const signature = this.library.global(owner)?.signature;
    if (part !== undefined) return /^(\d+|rest)$/.test(part) ? global(this.name(id)) : undefined;
    return signature && accepts(signature, argumentCount)
      ? global(this.name(arityId(id, signature, argumentCount)))
      : undefined;
  }

  isMutable(): boolean {
    return false;
  }

  shape(id: string): ClassShape | undefined {
    return this.library.global(id)?.class;
  }
}
