import { type Global, isPartId, partId, splitPartId } from "../analyzer/globals.ts";
import type { Code } from "./frames.ts";
import type { Runtime } from "./runtime.ts";
import { type Fn, Keyword, Type, type Value } from "./values.ts";

/** The root of a var. Its `Var` object is made only if something asks for it. */
interface Cell {
  readonly id: string;
  root?: Value | undefined;
  /** The root, for as long as reading it needs no further check. */
  ready?: Value | undefined;
  /** A map, or a function that gives one. */
  meta?: Value;
  object?: Value[];
}

function slotOf(object: Value[], field: string): number {
  return (object[0] as Type).slots.get(Keyword.of(field)) as number;
}

/** The values of globals, the library's loaded one at a time. */
export class Vars {
  /** While compiling, brings a var up to date with the program so far. It may give an earlier root to read. */
  beforeRead: ((id: string) => Value | undefined) | undefined;
  /** Called before code gets the `Var` of one of the program's globals. */
  beforeObject: ((id: string) => void) | undefined;
  afterStore: ((id: string, root: Value) => void) | undefined;
  readonly #runtime: Runtime;
  readonly #cells = new Map<string, Cell>();
  readonly #libraryValues = new Map<string, Value>();
  #readyCells: Cell[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  libraryValue(id: string): Value {
    const value = this.#libraryValues.get(id);
    return value === undefined ? this.#load(id) : value;
  }

  #load(id: string): Value {
    const [owner, part] = splitPartId(id);
    if (part === "root") return this.libraryValue(owner);
    const { library } = this.#runtime.env;
    const code = library.code(id);
    if (!code) throw new Error(`the library does not define ${id}`);
    const value = this.#runtime.evaluate(code, true);
    this.#libraryValues.set(id, value);
    if (value instanceof Type && value.name === id) {
      value.loadMethod = (selector) => {
        const methodId = partId(id, selector.text);
        return library.code(methodId) && (this.libraryValue(methodId) as Fn);
      };
    }
    const setup = library.code(partId(id, "setup"));
    if (setup) this.#runtime.evaluate(setup, true);
    return value;
  }

  reader(id: string, inLibrary: boolean): Code {
    const global = this.#runtime.env.global(id);
    if (global?.dynamic) return () => this.#runtime.callCore("var-get", this.object(id, true));
    if (inLibrary) {
      let value = this.#libraryValues.get(id);
      return () => {
        if (value === undefined) value = this.libraryValue(id);
        return value;
      };
    }
    const cell = this.#cell(id);
    // As on the JVM, code keeps the value that a `^:const` var had when the code was loaded.
    const copy = global?.isConstant && !this.beforeRead ? cell.root : undefined;
    if (copy !== undefined) return () => copy;
    return () => (cell.ready !== undefined ? cell.ready : this.#read(id, cell));
  }

  read(id: string): Value {
    return this.reader(id, false)([]);
  }

  /** The id of a var whose root this is. */
  holderOf(root: Value): string | undefined {
    for (const [id, cell] of this.#cells) if (cell.root === root) return id;
    for (const [id, value] of this.#libraryValues) if (value === root && !isPartId(id)) return id;
    return undefined;
  }

  /** The program's vars that have a root. */
  boundIds(): string[] {
    return [...this.#cells].flatMap(([id, { root }]) => (root === undefined ? [] : [id]));
  }

  /** The root as it is, with nothing brought up to date. */
  peek(id: string): Value | undefined {
    return this.#cells.get(id)?.root;
  }

  /** Makes the next read of each var consult `beforeRead` again. */
  expire(): void {
    for (const cell of this.#readyCells) cell.ready = undefined;
    this.#readyCells = [];
  }

  forget(id: string): void {
    this.#cells.delete(id);
  }

  isBound(id: string): boolean {
    return this.peek(id) !== undefined;
  }

  bind(id: string, root: Value): void {
    const cell = this.#cell(id);
    if (cell.object) this.#runtime.callCore("bind-root!", cell.object, root);
    else this.#store(cell, root);
  }

  describe(id: string, meta: Value): void {
    const cell = this.#cell(id);
    cell.meta = meta;
    if (cell.object) this.#applyMeta(id, cell, cell.object);
  }

  definitionResult(id: string): Value {
    return this.#runtime.env.global(id)?.class ? null : this.object(id);
  }

  /** Takes over a `Var` that running code made. */
  adopt(id: string, object: Value[]): void {
    const cell = this.#cell(id);
    if (cell.object) return;
    cell.object = object;
    const link: Fn = (root) => this.#store(cell, root);
    object[slotOf(object, "link")] = link;
  }

  /** `bare` spares a library var the loading of its metadata. */
  object(id: string, bare = false): Value {
    const global = this.#runtime.env.global(id) as Global;
    const cell = this.#cell(id);
    if (global.library) {
      cell.object ??= this.libraryValue(partId(id, "var")) as Value[];
      cell.ready = undefined;
      return bare ? cell.object : this.libraryValue(partId(id, "described-var"));
    }
    if (!cell.object) {
      const link: Fn = (root) => this.#store(cell, root);
      const object = this.#runtime.callCore("make-var", global.ns, global.name, link) as Value[];
      if (cell.root !== undefined) object[slotOf(object, "root")] = cell.root;
      this.#applyMeta(id, cell, object);
      if (this.beforeRead) this.#deferRoot(id, object);
      cell.object = object;
    }
    this.beforeObject?.(id);
    return cell.object;
  }

  #cell(id: string): Cell {
    let cell = this.#cells.get(id);
    if (!cell) {
      cell = { id, root: undefined, ready: undefined };
      this.#cells.set(id, cell);
    }
    return cell;
  }

  #store(cell: Cell, root: Value): null {
    cell.root = root;
    cell.ready = undefined;
    this.afterStore?.(cell.id, root);
    return null;
  }

  #read(id: string, cell: Cell): Value {
    const global = this.#runtime.env.global(id);
    const earlier = this.beforeRead?.(id);
    if (global?.library && cell.object) return this.#readReified(global, cell.object);
    const root = global?.library ? this.libraryValue(id) : earlier === undefined ? cell.root : earlier;
    if (root === undefined) return this.#runtime.callCore("var-get", this.object(id));
    if (this.beforeRead) this.#readyCells.push(cell);
    cell.ready = root;
    return root;
  }

  /** Callers hand sequences off to some library functions, which a replacement does not expect. */
  #readReified(global: Global, object: Value): Value {
    const value = this.#runtime.callCore("var-get", object);
    if (!global.consumes || value === this.libraryValue(global.id)) return value;
    return this.#runtime.heads.unboxing(value);
  }

  #applyMeta(id: string, cell: Cell, object: Value): void {
    this.#runtime.callCore("define-var!", object, cell.meta ?? null);
    if (this.#runtime.env.global(id)?.dynamic) this.#runtime.callCore("make-dynamic!", object);
  }

  /** A macro may resolve a var and read its metadata without forcing its `def`; only reading the root does. */
  #deferRoot(id: string, object: Value[]): void {
    const slot = slotOf(object, "root");
    let root = object[slot];
    Object.defineProperty(object, slot, {
      get: () => {
        const earlier = this.beforeRead?.(id);
        return earlier === undefined ? root : earlier;
      },
      set: (value: Value) => {
        root = value;
      },
    });
  }
}
