// What a macro can learn from the program's vars: all the code behind them, and whether any of it keeps state.
import { createHash } from "node:crypto";
import type { Node } from "../analyzer/ast.ts";
import type { Global } from "../analyzer/globals.ts";
import { calledId } from "../analyzer/nodes.ts";
import { referencesOf } from "../analyzer/references.ts";
import { changesVar } from "../analyzer/state-changes.ts";
import { tagOf } from "../interpreter/kernel/objects.ts";
import type { Runtime } from "../interpreter/runtime.ts";
import type { Value } from "../interpreter/values.ts";
import { isFunctionDefinition } from "../load/macro-state/form-graph.ts";
import type { PendingForms } from "../load/macro-state/pending.ts";
import { remembered } from "../system/memoized.ts";

export interface MacroInput {
  /** Equal in two builds when the code is. */
  readonly digest: string;
  /** The vars in that code whose values are computed, and so may hold state. */
  readonly computed: readonly string[];
  /** The code can change vars or the library's tables, which any later macro may see. */
  readonly meddles: boolean;
  readonly usesGensym: boolean;
}

function canMeddle({ id, traits = {}, declaration }: Global): boolean {
  const { changes, rebinds, compiler } = traits;
  const loads = compiler === "evaluates" || id === "clojure.core/load-deferred";
  return (
    loads ||
    changesVar(traits) ||
    changes === "taps" ||
    changes === "properties" ||
    !!(rebinds ?? declaration)
  );
}

const immutableClasses =
  /^(jolt\.(Short|Long)Vector|clojure\.lang\.(Persistent\w+(\$\w+)?|Symbol|Cons|MapEntry|Ratio|BigInt)|java\.(math\.\w+|lang\.Double|util\.regex\.Pattern))$/;

export class MacroInputs {
  readonly #runtime: Runtime;
  readonly #pending: PendingForms;
  readonly #known = new Map<string, MacroInput>();
  /** The globals that `#known` was worked out from. */
  readonly #reached = new Set<string>();
  /** Declarations such as a method of `print-method`, which a macro meets without naming a var of the program. */
  readonly #ambient: Node[] = [];

  constructor(runtime: Runtime, pending: PendingForms) {
    this.#runtime = runtime;
    this.#pending = pending;
  }

  noteForm(node: Node, changed: readonly string[], isDeclaration: boolean): void {
    const { env } = this.#runtime;
    const isOwn = (id: string): boolean => !env.global(id)?.library;
    const isLibraryVar = (id: string): boolean => !isOwn(id) && !env.global(id)?.class;
    const isAmbient =
      (isDeclaration && !changed.some(isOwn)) || (!isFunctionDefinition(node) && changed.some(isLibraryVar));
    if (isAmbient) this.#ambient.push(node);
    if (!isAmbient && !changed.some((id) => this.#reached.has(id))) return;
    this.#known.clear();
    this.#reached.clear();
  }

  /** `part` is "value" or "meta" with a var's id, or "ambient" with none. */
  input(part: string, id: string): MacroInput {
    const key = `${part} ${id}`;
    let input = this.#known.get(key);
    if (!input) {
      input = this.#survey(part, id);
      this.#known.set(key, input);
    }
    return input;
  }

  /** False when the values behind it could differ between two builds of the same code. */
  isSettled({ computed, usesGensym }: MacroInput, hasSeenOutside: boolean): boolean {
    return computed.every((id) => {
      const value = this.#runtime.vars.peek(id);
      return value === undefined || (!usesGensym && !hasSeenOutside && isImmutable(value, false));
    });
  }

  #survey(part: string, start: string): MacroInput {
    const { env } = this.#runtime;
    const code = new Set<Node>(part === "ambient" ? this.#ambient : []);
    const computed = new Set<string>();
    const seen = new Set<string>();
    let [meddles, usesGensym] = [false, false];
    const reach = (id: string, withValue: boolean, withMeta: boolean): void => {
      this.#reached.add(id);
      for (const node of this.#pending.formsBehind(id)) {
        const definition = node.op === "def" && node.id === id ? node : undefined;
        if (withMeta && definition?.meta) code.add(definition.meta);
        if (withValue || !definition) code.add(node);
        if (withValue && this.#isComputed(node, id)) computed.add(id);
      }
    };
    if (part !== "ambient") reach(start, part === "value", part === "meta");
    for (const node of code) {
      for (const { op, id } of referencesOf(node.op === "def" ? (node.init ?? node) : node)) {
        const global = env.global(id);
        // A top-level call is a form of the program like any other, and is repeated in every build.
        meddles ||= calledId(node) !== id && global !== undefined && canMeddle(global);
        usesGensym ||= id === "clojure.core/gensym";
        if (seen.has(`${op} ${id}`)) continue;
        seen.add(`${op} ${id}`);
        reach(id, true, op === "var");
      }
    }
    return {
      digest: digestOf([...code].map(codeDigest).join()),
      computed: [...computed],
      meddles,
      usesGensym,
    };
  }

  /** A protocol, class or multimethod holds only what the declarations put there. */
  #isComputed(node: Node, id: string): boolean {
    const global = this.#runtime.env.global(id);
    if (global?.class || global?.protocol || isFunctionDefinition(node)) return false;
    return global?.plainValue !== false || node.op === "let";
  }
}

function digestOf(text: string): string {
  return createHash("sha1").update(text).digest("base64");
}

/** Leaves out what moves when other forms are edited: positions, and the numbers of locals. */
export const codeDigest: (node: Node) => string = remembered((node: Node) => {
  const locals = new Map<number, number>();
  const steady = function (this: unknown, key: string, value: unknown): unknown {
    if (key === "span" || (key === "meta" && this === node)) return undefined;
    if (key !== "id" || typeof value !== "number") return value;
    if (!locals.has(value)) locals.set(value, locals.size);
    return locals.get(value);
  };
  return digestOf(JSON.stringify(node, steady));
});

function isImmutable(value: Value, isPart: boolean): boolean {
  if (typeof value === "function") return false;
  if (!Array.isArray(value)) return isPart || !(value instanceof Map);
  const name = tagOf(value)?.name;
  if (name === "java.util.regex.Pattern") return true;
  return (
    (name === undefined ? isPart : immutableClasses.test(name)) &&
    value.every((part) => isImmutable(part, true))
  );
}
