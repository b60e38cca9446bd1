// What becomes of one top-level form: it is expanded and analysed, and then run or recorded.
import { analyze, macroexpand } from "../analyzer/analyze.ts";
import type { Node } from "../analyzer/ast.ts";
import { calledCore, calledId, nilNode } from "../analyzer/nodes.ts";
import type { Scope } from "../analyzer/scope.ts";
import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import type { CompilerServices } from "../interpreter/kernel/compiler.ts";
import type { Value } from "../interpreter/values.ts";
import { nameSites } from "../ir/name-sites.ts";
import { type Form, isSymbolNamed } from "../reader/forms.ts";
import { type Directives, isLeftToProgram, maySettle } from "./directives.ts";
import { EarlyExpansions } from "./early-expansions.ts";
import { noteLateFlags } from "./late-flags.ts";
import { LazyRequires } from "./lazy-requires.ts";
import type { PendingForms } from "./macro-state/pending.ts";
import type { ProgramState } from "./program-state.ts";
import type { Recorder } from "./recorder.ts";
import { notingCalls } from "./script-main.ts";
import type { SearchPath } from "./search-path.ts";
import type { FormShortcuts } from "./shortcuts.ts";

interface Parts {
  readonly services: CompilerServices;
  readonly shortcuts: FormShortcuts;
  readonly directives: Directives;
  readonly searchPath: SearchPath;
}

/** A `binding` stays one statement, so that a macro which needs its body gets its bindings too. */
function statementsOf(node: Node): Node[] {
  if (node.op !== "do" || calledCore(node.body[0] ?? node) === "push-bindings") return [node];
  return node.body.flatMap(statementsOf);
}

export class TopLevel {
  needsSession = false;
  readonly #state: ProgramState;
  readonly #services: CompilerServices;
  readonly #shortcuts: FormShortcuts;
  readonly #directives: Directives;
  readonly #lazyRequires: LazyRequires;
  #expansions: EarlyExpansions | undefined;
  #scriptMain: string | undefined;

  constructor(state: ProgramState, { services, shortcuts, directives, searchPath }: Parts) {
    this.#state = state;
    this.#services = services;
    this.#shortcuts = shortcuts;
    this.#directives = directives;
    this.#lazyRequires = new LazyRequires(searchPath, state.env.library);
  }

  /** From now on, a definition of this `-main` notes when it is called. */
  noteCallsOf(main: string): void {
    this.#scriptMain = main;
  }

  analyze(form: Form): Node {
    return this.#checked(form.span, (scope) => analyze(form, scope));
  }

  #checked<Result>(span: Span | undefined, action: (scope: Scope) => Result): Result {
    return this.#state.faults.checked(this.#state.analysis(), span, action);
  }

  /** Without a `recorder`, the interpreter runs the form. `origin` is the written form that it came from. */
  load(source: Form, wantsValue: boolean, recorder: Recorder | undefined, origin: Form | undefined): Value {
    const { env } = this.#state;
    const written = source.span ? source : origin;
    const form = this.#checked(written?.span, (scope) => macroexpand(source, scope));
    if (form.kind === "list" && isSymbolNamed(form.items[0], "do") && form.items.length > 1) {
      // Each form of a top-level `do` sees what those before it did.
      const parts = form.items.slice(1);
      return parts.reduce<Value>(
        (_, part, index) => this.load(part, wantsValue && index === parts.length - 1, recorder, written),
        null,
      );
    }
    const analyzed = (): Node =>
      this.#checked(written?.span, (scope) => nameSites(analyze(form, scope), env.current, written?.span));
    const nodes = statementsOf(this.#state.recovery ? analyzed() : env.undoingOnFailure(analyzed)).map(
      (node) => (node.op === "def" && node.id === this.#scriptMain ? notingCalls(node) : node),
    );
    return nodes.reduce<Value>((_, node, index) => {
      const step = (): Value =>
        this.carryOut(node, wantsValue && index === nodes.length - 1, recorder, written);
      return recorder ? this.#shortcuts.aroundStatement(node, written, step) : step();
    }, null);
  }

  /** What requires the outermost file in turn has had to wait for its end. */
  finishFile(recorder: Recorder | undefined): void {
    const [own, ...others] = this.#state.files.openNamespaces();
    if (recorder && others.length === 0) this.#linkLazyRequires(recorder, [], own);
  }

  #linkLazyRequires(recorder: Recorder, loading = this.#state.files.openNamespaces(), except?: string): void {
    for (const ns of this.#lazyRequires.takeReady(loading, except))
      this.#lazily(recorder, () => this.#services.loadNamespace(ns, false));
  }

  /** An error in what may never be loaded is no reason not to run the program. */
  #lazily(recorder: Recorder, require: () => void): Node {
    const { faults } = this.#state;
    const errorsBefore = faults.errorCount;
    try {
      if (recorder.lazily) return recorder.lazily(require);
      require();
      return nilNode;
    } finally {
      this.needsSession ||= faults.errorCount > errorsBefore;
    }
  }

  carryOut(
    node: Node,
    wantsValue: boolean,
    recorder: Recorder | undefined,
    written: Form | undefined,
  ): Value {
    const { definitions, macroChanges, pending, runtime } = this.#state;
    if (recorder) macroChanges?.record(recorder, written?.span);
    for (const registration of node.op === "def" ? this.#state.dataReaders.registrations(node.id) : [])
      this.load(registration, false, recorder, written);
    const file = this.#state.files.current;
    if (file) file.isDeclared = !(written?.kind === "list" && isSymbolNamed(written.items[0], "ns"));
    definitions.note(node, written?.span);
    noteLateFlags(node, this.#state.env);
    if (this.#directives.isCall(node) && !(recorder?.isLive && isLeftToProgram(node)))
      return this.#callNow(node, wantsValue, recorder, written);
    if (!recorder) {
      const perform = (released: Node): Value =>
        wantsValue ? runtime.evaluate(released) : runtime.execute(released);
      return this.#directives.asProgram(() =>
        macroChanges
          ? macroChanges.effects.evaluating(node, () => perform(node))
          : runtime.heads.run(node, perform),
      );
    }
    if (recorder.isLive) {
      pending?.add(node, written?.span);
      const [missed] = macroChanges?.takeErrors() ?? [];
      if (missed) {
        pending?.retract(node);
        throw new CompileError(missed.message, missed.span, missed.hint);
      }
      return this.#directives.asProgram(() => {
        recorder.statement(node, wantsValue);
        return null;
      });
    }
    this.#expansions ??= new EarlyExpansions(pending as PendingForms);
    const expansions = this.#expansions;
    expansions.check(node);
    const settled = maySettle(node, this.#state.env.library)
      ? this.#checked(written?.span, (scope) =>
          this.#directives.settle(
            node,
            scope,
            written,
            (require) => this.#lazily(recorder, require),
            expansions,
          ),
        )
      : node;
    macroChanges?.record(recorder, written?.span);
    this.#lazyRequires.note(settled);
    this.#linkLazyRequires(recorder);
    if (settled.op === "def" && settled.init) this.#state.recovery?.noteDefined(settled.id);
    pending?.add(settled, written?.span);
    recorder.statement(settled, wantsValue);
    return null;
  }

  #callNow(
    node: Node,
    wantsValue: boolean,
    recorder: Recorder | undefined,
    written: Form | undefined,
  ): Value {
    const { env, faults, runtime } = this.#state;
    this.needsSession ||= isLeftToProgram(node) && calledId(node) !== "clojure.core/remove-ns";
    const value = this.#state.recovery
      ? this.#directives.runEach(node, written, this.#state.recovery, faults.attempt)
      : this.#directives.run(node, written);
    if (recorder) this.#linkLazyRequires(recorder);
    if (calledId(node) === "clojure.core/describe-namespace") {
      env.announce({ kind: "describe", ns: env.current, call: node });
    }
    if (wantsValue)
      recorder?.statement(value === null ? nilNode : this.analyze(runtime.data.toForm(value)), true);
    return value;
  }
}
