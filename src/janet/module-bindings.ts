import type { SeqHandling } from "../analysis/callees.ts";
import type { ProgramAnalysis } from "../analysis/program-facts.ts";
import type { Node } from "../analyzer/ast.ts";
import {
  accepts,
  type ClassShape,
  type Global,
  type Library,
  ownerIdOf,
  type Signature,
  splitPartId,
} from "../analyzer/globals.ts";
import type { Resolve, VarLinker } from "../ir/prepare/link-vars.ts";
import type { Inspector } from "../optimize/schedule.ts";
import type { GlobalType } from "../optimize/types/specialize.ts";
import { symbol } from "./build.ts";
import type { JanetForm } from "./forms.ts";
import { type Bindings, LibraryBindings } from "./library-bindings.ts";
import { janetMacros, reservedNames, unusedName } from "./names.ts";

/** A name that a module binds. */
export interface ModuleBinding {
  readonly module: ModuleBindings;
  readonly name: string;
  signature?: Signature | undefined;
  handling?: SeqHandling | undefined;
  /** Of its value, or of its function's result. */
  type?: GlobalType | undefined;
  /** Janet has seen its `def` or `var`. */
  introduced: boolean;
  isVar: boolean;
  usedElsewhere: boolean;
}

/** The bindings of all modules, by their var and then by id. Constants have no var. */
export type BindingTable = Map<Global | ModuleBindings, Map<string, ModuleBinding>>;

export interface ModuleContext {
  readonly library: Library;
  readonly vars: VarLinker;
  readonly table: BindingTable;
  readonly analysis: ProgramAnalysis;
  /** Told of each definition that the module gets a copy of. */
  noteCopied?(id: string, init: Node): void;
  /** Shown each statement after each pass. */
  readonly inspect?: Inspector | undefined;
  readonly resolve: Resolve;
  /** False leaves out the passes that only make a program faster. */
  readonly optimize?: boolean | undefined;
  /** The prefix under which this module sees another's names. */
  prefixFor(module: ModuleBindings): string;
}

export const constantOwner = "constant";

const libraryBindings = new WeakMap<Library, LibraryBindings>();

/** Modules share these, and so the names that they remember. */
function bindingsOf(library: Library): LibraryBindings {
  const bindings = libraryBindings.get(library) ?? new LibraryBindings(library);
  libraryBindings.set(library, bindings);
  return bindings;
}

/** The globals of one module, over those of the library and of the modules that it imports. */
export class ModuleBindings implements Bindings {
  readonly layouts: Map<string, readonly Node[]> = new Map();
  readonly library: Library;
  readonly optimizes: boolean;
  readonly #context: ModuleContext;
  readonly #libraryBindings: LibraryBindings;
  readonly #taken = new Set<string>();

  constructor(context: ModuleContext) {
    this.library = context.library;
    this.optimizes = context.optimize !== false;
    this.#context = context;
    this.#libraryBindings = bindingsOf(context.library);
  }

  /** The var or class that an id is, or is a part of. */
  owner(id: string): Global | undefined {
    const provided = this.library.global(id);
    if (provided) return provided;
    const ownerId = ownerIdOf(id);
    return ownerId === constantOwner ? undefined : this.#context.resolve(ownerId);
  }

  existing(id: string): ModuleBinding | undefined {
    return this.#context.table.get(this.owner(id) ?? this)?.get(id);
  }

  /** The first module to ask for an id is the one that binds it. */
  binding(id: string): ModuleBinding {
    const owner = this.owner(id);
    const { table } = this.#context;
    let bindings = table.get(owner ?? this);
    if (!bindings) {
      bindings = new Map();
      table.set(owner ?? this, bindings);
    }
    let binding = bindings.get(id);
    if (!binding) {
      const parts = splitPartId(id).slice(1);
      const wanted = owner ? [owner.name, ...parts].join(":") : (parts[0] as string);
      const name = unusedName(
        wanted,
        (candidate) => reservedNames.has(candidate) || this.#taken.has(candidate),
      );
      this.#taken.add(name);
      binding = { module: this, name, introduced: false, isVar: false, usedElsewhere: false };
      bindings.set(id, binding);
    }
    if (binding.module !== this) binding.usedElsewhere = true;
    return binding;
  }

  /** Call before naming a function. One that calls itself cannot go by the name of one of Janet's macros. */
  avoidMacroName(id: string, callsItself: () => boolean): void {
    const name = this.owner(id)?.name ?? "";
    if (janetMacros.has(name) && callsItself()) this.#taken.add(name);
  }

  isLibrary(id: string): boolean {
    return this.owner(id)?.library === true;
  }

  name(id: string): string {
    if (this.isLibrary(id)) return this.#libraryBindings.name(id);
    const { module, name } = this.binding(id);
    return module === this ? name : `${this.#context.prefixFor(module)}/${name}`;
  }

  read(id: string): JanetForm {
    return this.isLibrary(id) ? this.#libraryBindings.read(id) : symbol(this.name(id));
  }

  callee(id: string, argumentCount: number): JanetForm | undefined {
    if (this.isLibrary(id)) return this.#libraryBindings.callee(id, argumentCount);
    const { signature } = this.binding(id);
    return signature && accepts(signature, argumentCount) ? this.read(id) : undefined;
  }

  isMutable(id: string): boolean {
    const owner = this.owner(id);
    return (
      owner !== undefined &&
      !owner.library &&
      !owner.class &&
      owner.id === id &&
      !this.#context.vars.isFinal(owner)
    );
  }

  shape(id: string): ClassShape | undefined {
    return this.owner(id)?.class;
  }
}
