// Skips reading, expanding and analysing a top-level form when everything that it asked last time has the same answer.
// Its statements are still carried out in order, so the program's state is that of a fresh build.
import type { Node } from "../analyzer/ast.ts";
import type { Global } from "../analyzer/globals.ts";
import { traitsOf } from "../analyzer/traits.ts";
import type { Diagnostic, Source } from "../diagnostics/diagnostic.ts";
import { observePrimitives, outsidePrimitives } from "../interpreter/observing.ts";
import type { Value } from "../interpreter/values.ts";
import type { PendingForms } from "../load/macro-state/pending.ts";
import type { ProgramState } from "../load/program-state.ts";
import type { FoundSource } from "../load/search-path.ts";
import type { FileSteps, FormShortcuts } from "../load/shortcuts.ts";
import type { Form } from "../reader/forms.ts";
import { isSame } from "../system/same.ts";
import { DirectiveReplay, type DirectiveTraces } from "./directive-replay.ts";
import { Answers, type Question, reflectivePrimitives } from "./questions.ts";

type Step =
  | { readonly kind: "intern"; readonly global: Global; readonly isClass: boolean }
  | { readonly kind: "reach"; readonly ns: string }
  | { readonly kind: "warn"; readonly warning: Diagnostic }
  | {
      readonly kind: "statement";
      readonly node: Node;
      readonly written: Form | undefined;
      readonly setting: Setting;
    };

interface Setting {
  readonly lastGensym: number;
  readonly uncheckedMath: boolean;
}

/** What analysing one form asked and did. */
interface Trace {
  readonly asked: Map<string, readonly [Question, answer: unknown]>;
  readonly steps: Step[];
  /** The reader's position after the form. */
  next: number;
  /** It ran a macro that the program's declarations can affect. */
  ranMacro: boolean;
  /** One of its statements changed the namespaces, so what it asks afterwards cannot be checked beforehand. */
  hasMoved: boolean;
  isRepeatable: boolean;
}

interface FileTraces {
  readonly source: Source;
  /** By the reader's position. */
  readonly forms: Map<number, Trace>;
  /** The position at which no form is left. */
  end?: number;
}

/** By path. It lasts from one build to the next. */
export type FormTraces = Map<string, FileTraces>;

const meddlingPrimitives = [
  "eval",
  "load-text",
  "load-resource",
  "resource-roots",
  "resource-text",
  "load-namespace",
  "var-register",
];

export class FormReplay implements FormShortcuts {
  readonly #directives: DirectiveReplay;
  readonly #state: ProgramState;
  readonly #files: FormTraces;
  readonly #answers: Answers;
  /** Set only while a form is being analysed, and not while its statements are carried out. */
  #trace: Trace | undefined;
  #changeCount = 0;
  #isInterning = false;
  #hasSeenOutside = false;
  /** A macro has changed the program's state in a way that no question covers. */
  #isDisturbed = false;

  constructor(state: ProgramState, forms: FormTraces, directives: DirectiveTraces) {
    this.#state = state;
    this.#files = forms;
    this.#answers = new Answers(state);
    state.faults.onDiagnostic = (diagnostic) => this.#noteDiagnostic(diagnostic);
    this.#observeEnvironment();
    this.#observeInterpreter();
    this.#directives = new DirectiveReplay(state.runtime, directives);
  }

  loadForms(source: Source, { loadAt, record }: FileSteps): void {
    const file = this.#tracesOf(source);
    const outer = this.#trace;
    this.#trace = undefined;
    // Analysing the first form would do it, and a replay must do the same.
    this.#state.env.createNamespace(this.#state.env.current);
    try {
      for (let position = 0; position !== file.end; ) {
        this.#trace = undefined;
        const known = file.forms.get(position);
        if (known && this.#holds(known)) {
          this.#replay(known, record);
          position = known.next;
          continue;
        }
        file.forms.delete(position);
        const trace = this.#begin();
        const next = loadAt(position);
        if (next === undefined) {
          if (trace.isRepeatable) file.end = position;
          break;
        }
        trace.next = next;
        if (this.#isWorthKeeping(trace)) file.forms.set(position, trace);
        position = trace.next;
      }
    } finally {
      this.#trace = outer;
    }
  }

  aroundDirective(node: Node, evaluate: () => Value): Value {
    return this.#directives.run(node, evaluate);
  }

  aroundStatement<Result>(node: Node, written: Form | undefined, carryOut: () => Result): Result {
    const trace = this.#trace;
    if (!trace) return carryOut();
    const { env, gensyms } = this.#state;
    const isDirective =
      node.op === "invoke" && node.callee.op === "global" && env.library.global(node.callee.id)?.compileTime;
    if (trace.hasMoved && !isDirective) trace.isRepeatable = false;
    // The analyzer fills in a global after interning it.
    for (
      let index = trace.steps.length - 1;
      index >= 0 && trace.steps[index]?.kind !== "statement";
      index--
    ) {
      const step = trace.steps[index] as Step;
      if (step.kind === "intern") trace.steps[index] = { ...step, global: { ...step.global } };
    }
    const setting = { lastGensym: gensyms.last, uncheckedMath: env.uncheckedMath };
    trace.steps.push({ kind: "statement", node, written, setting });
    const changesBefore = this.#changeCount;
    this.#trace = undefined;
    try {
      return carryOut();
    } finally {
      this.#trace = trace;
      trace.hasMoved ||= this.#changeCount !== changesBefore;
    }
  }

  #noteDiagnostic(diagnostic: Diagnostic): void {
    if (diagnostic.severity === "error") this.#spoil();
    else this.#trace?.steps.push({ kind: "warn", warning: diagnostic });
  }

  #tracesOf(source: Source): FileTraces {
    const known = this.#files.get(source.path);
    const origin = (file: Partial<FoundSource>): string => `${file.isDependency} ${file.isLibrary}`;
    const isSameFile = known?.source.text === source.text && known.source.name === source.name;
    if (isSameFile && origin(known.source) === origin(source)) return known;
    const fresh = { source, forms: new Map() };
    this.#files.set(source.path, fresh);
    return fresh;
  }

  #begin(): Trace {
    const trace = {
      asked: new Map(),
      steps: [],
      next: 0,
      ranMacro: false,
      hasMoved: false,
      isRepeatable: true,
    };
    this.#trace = trace;
    this.#state.runtime.vars.expire();
    this.#ask(["setting"]);
    return trace;
  }

  #holds({ asked, ranMacro }: Trace): boolean {
    if (ranMacro && this.#isDisturbed) return false;
    for (const [question, answer] of asked.values())
      if (!isSame(this.#answers.to(question), answer)) return false;
    return true;
  }

  #replay({ steps }: Trace, record: FileSteps["record"]): void {
    const { env, gensyms } = this.#state;
    this.#state.faults.attempt(() => {
      for (const step of steps) {
        if (step.kind === "warn") this.#state.faults.report(step.warning);
        else if (step.kind === "reach") env.reachNamespace(step.ns);
        else if (step.kind === "intern") {
          const { ns, name } = step.global;
          Object.assign(step.isClass ? env.internClass(ns, name) : env.internVar(ns, name), step.global);
        } else {
          gensyms.last = step.setting.lastGensym;
          env.uncheckedMath = step.setting.uncheckedMath;
          record(step.node, step.written);
        }
      }
    });
  }

  #isWorthKeeping(trace: Trace): boolean {
    this.#trace = undefined;
    const { macroInputs } = this.#answers;
    for (const [[kind, name = ""]] of trace.asked.values()) {
      if (kind !== "value" && kind !== "meta" && kind !== "ambient") continue;
      const input = macroInputs.input(kind, name);
      this.#isDisturbed ||= input.meddles;
      trace.isRepeatable &&= macroInputs.isSettled(input, this.#hasSeenOutside);
    }
    return trace.isRepeatable && !(trace.ranMacro && this.#isDisturbed);
  }

  #ask(question: Question): void {
    const trace = this.#trace;
    if (!trace) return;
    const key = JSON.stringify(question);
    if (trace.asked.has(key)) return;
    this.#trace = undefined;
    trace.asked.set(key, [question, this.#answers.to(question)]);
    this.#trace = trace;
    if (trace.hasMoved) trace.isRepeatable = false;
  }

  #spoil(): void {
    if (this.#trace) this.#trace.isRepeatable = false;
  }

  #disturb(): void {
    if (!this.#trace) return;
    this.#spoil();
    this.#isDisturbed = true;
  }

  #observeEnvironment(): void {
    const { env } = this.#state;
    env.observer = {
      changed: (change) => {
        this.#changeCount++;
        if (change.kind === "put")
          this.#answers.noteEntry(change.ns, `${change.table} ${change.key} ${change.value}`);
        if (change.kind === "describe") this.#answers.noteDescription(change.ns, change.call);
        const isReach = change.kind === "create" && env.library.namespace(change.ns);
        if (!isReach && !this.#isInterning) this.#disturb();
        this.#isInterning = false;
      },
      global: (id) => {
        if (this.#trace && !env.library.global(id)) this.#ask(["global", id]);
      },
      namespace: (ns) => {
        if (!this.#trace || ns === "clojure.core") return;
        if (env.library.namespace(ns)) this.#trace.steps.push({ kind: "reach", ns });
        else this.#ask(["namespace", ns]);
      },
      interned: (global, isClass) => {
        this.#answers.noteEntry(global.ns, global.name);
        this.#trace?.steps.push({ kind: "intern", global, isClass });
        this.#isInterning = isClass;
      },
    };
  }

  #observeInterpreter(): void {
    const { runtime, env, pending } = this.#state;
    (pending as PendingForms).observer = {
      read: (id) => {
        const { reads } = traitsOf(id, env.library);
        if (!env.library.global(id) || reads === "hierarchy" || reads === "properties")
          this.#ask(["value", id]);
      },
      added: (node, changed, isDeclaration) =>
        this.#answers.macroInputs.noteForm(node, changed, isDeclaration),
      disturb: () => this.#disturb(),
      macro: () => {
        if (this.#trace) this.#trace.ranMacro = true;
        this.#ask(["ambient", ""]);
      },
    };
    observePrimitives(runtime, outsidePrimitives(runtime), () => {
      this.#hasSeenOutside = true;
      this.#spoil();
    });
    observePrimitives(runtime, meddlingPrimitives, () => this.#disturb());
    observePrimitives(runtime, reflectivePrimitives, (name, args) => {
      if (!this.#trace) return;
      this.#ask(["primitive", name, ...args]);
      if (name === "ns-exists?") this.#ask(["namespace", args[0] as string]);
    });
    observePrimitives(runtime, ["var-named"], (_, [id]) => {
      if (this.#trace && !env.library.global(id as string)) this.#ask(["meta", id as string]);
    });
  }
}
