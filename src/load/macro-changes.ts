// Puts what macros have changed into the program, as far as the program can see it.
import type { Node } from "../analyzer/ast.ts";
import type { Environment } from "../analyzer/environment.ts";
import { referencesOf } from "../analyzer/references.ts";
import { CompileError, type Diagnostic, type Span } from "../diagnostics/diagnostic.ts";
import { isMacroDefinition, type TopForm } from "./macro-state/form-graph.ts";
import type { Change, MacroEffects } from "./macro-state/macro-effects.ts";
import type { PendingForms } from "./macro-state/pending.ts";
import type { Recorder } from "./recorder.ts";
import { definesMain } from "./script-main.ts";

export class MacroChanges {
  readonly effects: MacroEffects;
  readonly #pending: PendingForms;
  readonly #env: Environment;
  readonly #repeated: Change[] = [];
  #lost: { readonly change: Change; readonly diagnostic: Diagnostic }[] = [];

  constructor(effects: MacroEffects, pending: PendingForms, env: Environment) {
    this.effects = effects;
    this.#pending = pending;
    this.#env = env;
  }

  /** Call before the statements of the form at `span`, whose macros have run. */
  record(recorder: Recorder, span: Span | undefined): void {
    if (this.#pending.macro) return;
    for (const change of this.effects.take()) {
      const { repeat } = change;
      if (repeat instanceof CompileError) {
        const { diagnostic } = repeat;
        this.#lost.push({ change, diagnostic: { ...diagnostic, span: diagnostic.span ?? span } });
      } else {
        if (!recorder.isLive) this.#repeated.push(change);
        recorder.statement(repeat, false);
      }
    }
  }

  /** The errors, not given before, for what the forms so far would miss. */
  takeErrors(): Diagnostic[] {
    if (this.#lost.length === 0) return [];
    const isMissed = this.#askingOnce((change) =>
      this.#users(change).some((form) => this.#runs(form, change)),
    );
    const missed = this.#lost.filter(({ change }) => isMissed(change));
    this.#lost = this.#lost.filter((lost) => !missed.includes(lost));
    return missed.map(({ diagnostic }) => diagnostic);
  }

  /** The statements that change what only macros use. Call it when the whole program has been read. */
  unseen(): Set<Node> {
    const { graph } = this.#pending;
    // Janet code may call a function that nothing here does.
    const isEntry = (form: TopForm): boolean =>
      form.provides.length > 0 &&
      form.provides.every((id) => graph.mentioning(id).every((user) => user === form));
    const isSeen = this.#askingOnce((change) =>
      this.#users(change).some((form) => this.#runs(form, change) || isEntry(form)),
    );
    return new Set(this.#repeated.flatMap((change) => (isSeen(change) ? [] : [change.repeat as Node])));
  }

  /** A later change to the same holders counts as the first does. */
  #askingOnce(isSeen: (change: Change) => boolean): (change: Change) => boolean {
    const answers = new Map<string, boolean>();
    return (change) => {
      const key = `${change.isOfMetadata} ${change.holders}`;
      if (!answers.has(key)) answers.set(key, change.holders.length === 0 || isSeen(change));
      return answers.get(key) as boolean;
    };
  }

  #users({ holders, isOfMetadata }: Change): TopForm[] {
    const { graph } = this.#pending;
    const takesVar = ({ node }: TopForm): boolean =>
      referencesOf(node).some(
        ({ op, id }) =>
          (op === "var" && holders.includes(id)) || this.#env.library.global(id)?.reflects !== undefined,
      );
    const direct = isOfMetadata
      ? graph.forms.filter(takesVar)
      : holders.flatMap((id) => graph.mentioning(id));
    return graph.reaching(direct).filter(({ node }) => !isMacroDefinition(node));
  }

  #runs(form: TopForm, { since }: Change): boolean {
    const isMereName = form.node.op === "var" || form.node.op === "global";
    return (
      definesMain(form.node) || (form.index >= since && !isMereName && !this.#pending.onlyHoldsCode(form))
    );
  }
}
