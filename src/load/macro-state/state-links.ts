// Tells which vars lead to the same state, from what the forms that have run left in them.
import type { Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { isLocal } from "../../analyzer/nodes.ts";
import { tagOf } from "../../interpreter/kernel/objects.ts";
import type { Fn, Value } from "../../interpreter/values.ts";
import type { Vars } from "../../interpreter/vars.ts";
import type { FormGraph, TopForm } from "./form-graph.ts";
import { changesByAnyUse, type HeldState, heldState, isStateful, shareState } from "./held-state.ts";
import { keepsToItself, type Write, writesOf } from "./writes.ts";

export interface Group {
  readonly members: ReadonlySet<string>;
  /** The forms that can reach the members' cells. */
  readonly touching: readonly TopForm[];
}

const nothing: HeldState = { cells: new Set(), multimethods: new Set(), code: new Set() };

function className(value: Value): string {
  return tagOf(value)?.name ?? "";
}

export class StateLinks {
  /** Changes whenever a group may have grown. */
  version = 0;
  readonly #vars: Vars;
  readonly #graph: FormGraph;
  readonly #library: Library;
  readonly #stateless = new WeakSet<object>();
  readonly #cells = new Map<Value | undefined, ReadonlySet<Value>>();
  readonly #reads = new Map<TopForm, Set<string>>();
  readonly #sharers = new Map<string, Set<string>>();
  readonly #writerHolders = new Set<string>();

  constructor(vars: Vars, graph: FormGraph, library: Library) {
    this.#library = library;
    this.#vars = vars;
    this.#graph = graph;
  }

  stateIn(value: Value | undefined): HeldState {
    const hasParts = Array.isArray(value) || (typeof value === "function" && (value as Fn).captured?.length);
    if (!hasParts || this.#stateless.has(value as object)) return nothing;
    const state = heldState(value as Value, (id) => this.#graph.hasMutableFields(id));
    if (isStateful(state)) return state;
    this.#stateless.add(value as object);
    return nothing;
  }

  stateOf(id: string): HeldState {
    return this.stateIn(this.#vars.peek(id));
  }

  /** The vars that led to a cell when first asked since `forgetHolders`, or since a form ran. */
  holdersOf(cell: Value): string[] {
    const cellsOf = (id: string): ReadonlySet<Value> => {
      const root = this.#vars.peek(id);
      if (!this.#cells.has(root)) this.#cells.set(root, this.stateIn(root).cells);
      return this.#cells.get(root) as ReadonlySet<Value>;
    };
    return this.#vars.boundIds().filter((id) => cellsOf(id).has(cell));
  }

  forgetHolders(): void {
    if (this.#cells.size > 0) this.#cells.clear();
  }

  isCell(id: string): boolean {
    return this.stateOf(id).cells.has(this.#vars.peek(id) as Value);
  }

  noteRead(form: TopForm, id: string): void {
    const reads = this.#reads.get(form);
    if (reads) reads.add(id);
    else this.#reads.set(form, new Set([id]));
  }

  /** The vars with state in them that a form has read so far. */
  holdersRead(form: TopForm): string[] {
    return [...(this.#reads.get(form) ?? [])].filter((id) => this.stateOf(id).cells.size > 0);
  }

  noteRun(form: TopForm): void {
    this.forgetHolders();
    const ids = new Set([...form.provides, ...(this.#reads.get(form) ?? [])]);
    const holders = [...ids]
      .map((id) => ({ id, state: this.stateOf(id) }))
      .filter(({ state }) => isStateful(state));
    for (const { id, state } of holders) {
      if (!this.#writerHolders.has(id) && [...state.code].some(({ node }) => this.#graph.mayWrite(node))) {
        this.#writerHolders.add(id);
        this.version++;
      }
      const sharers = this.#sharers.get(id) ?? new Set();
      this.#sharers.set(id, sharers);
      for (const other of holders) {
        if (other.id === id || sharers.has(other.id) || !shareState(state, other.state)) continue;
        sharers.add(other.id);
        this.version++;
      }
    }
  }

  /** Tells the forms, among those that touch a group, which may change its state. */
  writerTest({ members }: Group): (form: TopForm) => boolean {
    if ([...members].some((id) => changesByAnyUse(this.#vars.peek(id)))) return () => true;
    const graph = this.#graph;
    const isConfined = [...members].every((id) => this.#isConfined(id));
    const names = [...members].flatMap((id) => [...this.stateOf(id).cells].map(className));
    const matters = ({ classes, target, isIncidental, isDoubtful }: Write): boolean => {
      if (target !== undefined && members.has(target)) return true;
      if (isConfined || isDoubtful || (target === undefined ? isIncidental : graph.ownsItsObject(target)))
        return false;
      return names.some((name) => classes.test(name));
    };
    const holdsWriter = (id: string): boolean =>
      [...this.stateOf(id).code].some(
        ({ node, locals }) =>
          writesOf(node, this.#library).some((write) => locals.some((local) => local.id === write.local)) ||
          graph.mayWrite(node, matters),
      );
    const holders = [...members].filter((id) => this.#writerHolders.has(id) && holdsWriter(id));
    const callers = new Set(holders.flatMap((id) => graph.calling(id)));
    return (form) => callers.has(form) || graph.mayWrite(form.node, matters);
  }

  /** True when the var's state is never passed on, so that code can change it only by naming the var. */
  #isConfined(id: string): boolean {
    const root = this.#vars.peek(id) as Value;
    if (this.#lookers(id).length > 0) return false;
    if (typeof root !== "function") {
      const isIt = (node: Node): boolean => (node.op === "global" || node.op === "var") && node.id === id;
      const mentions = this.#graph.mentioning(id);
      return (
        this.#isOneCell(root) &&
        mentions.every(({ node }) => isIt(node) || keepsToItself(node, isIt, this.#library))
      );
    }
    const { source, captured = [] } = root as Fn;
    return captured.every((value, index) => {
      if (value === root || !isStateful(this.stateIn(value))) return true;
      const local = source?.locals[index];
      return (
        local &&
        this.#isOneCell(value) &&
        keepsToItself(source.node, (node) => isLocal(node, local), this.#library)
      );
    });
  }

  /** Code that looks vars up by name is taken to mean a var that is itself the mutable object. */
  #lookers(id: string): TopForm[] {
    const lookers = this.#graph.lookingUp(id);
    return lookers.length > 0 && this.isCell(id) ? lookers : [];
  }

  /** One of Java's collections counts as one cell with those that it is made of. */
  #isOneCell(value: Value): boolean {
    const { cells } = this.stateIn(value);
    const isPart = (cell: Value): boolean =>
      [value, cell].every((it) => /^java\.util\..*Map/.test(className(it)));
    return cells.has(value) && [...cells].every((cell) => cell === value || isPart(cell));
  }

  groupOf(id: string): Group {
    const members = new Set([id]);
    const touching = new Set<TopForm>();
    for (const member of members) {
      for (const sharer of this.#sharers.get(member) ?? []) members.add(sharer);
      if (this.stateOf(member).cells.size === 0) continue;
      for (const form of this.#graph.reaching([
        ...this.#graph.mentioning(member),
        ...this.#lookers(member),
      ])) {
        touching.add(form);
        // It may have left a function there, as a watch or a hook.
        for (const read of this.#reads.get(form) ?? []) if (this.#writerHolders.has(read)) members.add(read);
      }
    }
    return { members, touching: [...touching] };
  }
}
