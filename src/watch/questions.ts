// The questions that analysing a form can ask about the program before it.
import type { Node } from "../analyzer/ast.ts";
import type { Namespace } from "../analyzer/environment.ts";
import type { Fn, Value } from "../interpreter/values.ts";
import type { PendingForms } from "../load/macro-state/pending.ts";
import type { ProgramState } from "../load/program-state.ts";
import { textHash } from "../reader/text-hash.ts";
import { codeDigest, MacroInputs } from "./macro-inputs.ts";

export type Question =
  /** The state that every form is analysed in. */
  | readonly [kind: "setting"]
  | readonly [kind: "global" | "namespace" | "value" | "meta" | "ambient", name: string]
  | readonly [kind: "primitive", name: string, ...args: Value[]];

/** The primitives by which a macro looks at namespaces. */
export const reflectivePrimitives: readonly string[] = ["ns-names", "ns-exists?", "ns-get", "ns-keys"];

export class Answers {
  readonly macroInputs: MacroInputs;
  readonly #state: ProgramState;
  readonly #primitives: ReadonlyMap<string, Fn>;
  /** A hash of every change to a namespace's tables so far. */
  readonly #histories = new WeakMap<Namespace, number>();
  readonly #descriptions = new Map<string, string>();

  constructor(state: ProgramState) {
    this.#state = state;
    this.macroInputs = new MacroInputs(state.runtime, state.pending as PendingForms);
    this.#primitives = new Map(reflectivePrimitives.map((name) => [name, state.runtime.primitive(name)]));
  }

  noteEntry(ns: string, entry: string): void {
    const namespace = this.#state.env.findNamespace(ns) as Namespace;
    this.#histories.set(namespace, textHash(`${entry} `, this.#histories.get(namespace)));
  }

  noteDescription(ns: string, call: Node): void {
    this.#descriptions.set(ns, codeDigest(call));
  }

  /** Plain data, which later changes to the program leave alone. */
  to(question: Question): unknown {
    const { env, runtime, gensyms } = this.#state;
    switch (question[0]) {
      case "setting": {
        const namespace = env.findNamespace(env.current);
        const asserts = runtime.vars.read("clojure.core/*assert*");
        const history = namespace && this.#histories.get(namespace);
        return [
          env.current,
          history,
          this.#descriptions.get(env.current),
          env.uncheckedMath,
          asserts,
          gensyms.last,
        ];
      }
      case "global": {
        const global = env.global(question[1]);
        return global && [{ ...global }, env.findNamespace(global.ns)?.mappings.get(global.name)];
      }
      case "namespace":
        return env.findNamespace(question[1]) && (this.#descriptions.get(question[1]) ?? "");
      case "primitive": {
        const [, name, ...args] = question;
        return (this.#primitives.get(name) as Fn)(...args);
      }
      default:
        return this.macroInputs.input(question[0], question[1]).digest;
    }
  }
}
