// What becomes of one top-level form: it is expanded and analysed, and then run or recorded.
import { analyze, macroexpand } from "../analyzer/analyze.ts";
import type { Node } from "../analyzer/ast.ts";
import { calledId, nilNode } from "../analyzer/nodes.ts";
import type { Analysis, Scope } from "../analyzer/scope.ts";
import { flatten } from "../analyzer/walk.ts";
import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import type { Value } from "../interpreter/values.ts";
import { nameSites } from "../passes/name-sites.ts";
import { type Form, isSymbolNamed } from "../reader/forms.ts";
import type { DataReaders } from "./data-readers.ts";
import { type CompileTimeCalls, isLeftToProgram, maySettle } from "./directives.ts";
import { EarlyExpansions } from "./early-expansions.ts";
import { LazyRequires } from "./lazy-requires.ts";
import type { LoadState } from "./load-state.ts";
import type { Loader, Recorder } from "./loader.ts";
import type { PendingForms } from "./macro-state/pending.ts";
import type { Recovery } from "./recovery.ts";
import { notingCalls } from "./script-main.ts";
import type { SearchPath } from "./search-path.ts";

interface Parts {
  readonly analysis: () => Analysis;
  readonly compileTime: CompileTimeCalls;
  readonly dataReaders: DataReaders;
  readonly files: LoadState;
  readonly recovery: Recovery | undefined;
  readonly searchPath: SearchPath;
}

export class TopLevel {
  readonly #loader: Loader;
  readonly #analysis: () => Analysis;
  readonly #compileTime: CompileTimeCalls;
  readonly #dataReaders: DataReaders;
  readonly #files: LoadState;
  readonly #recovery: Recovery | undefined;
  readonly #lazyRequires: LazyRequires;
  #expansions: EarlyExpansions | undefined;

  constructor(loader: Loader, parts: Parts) {
    this.#loader = loader;
    this.#analysis = parts.analysis;
    this.#compileTime = parts.compileTime;
    this.#dataReaders = parts.dataReaders;
    this.#files = parts.files;
    this.#recovery = parts.recovery;
    this.#lazyRequires = new LazyRequires(parts.searchPath, loader.env.library);
  }

  analyze(form: Form): Node {
    return this.#checked(form.span, (scope) => analyze(form, scope));
  }

  #checked<Result>(span: Span | undefined, action: (scope: Scope) => Result): Result {
    return this.#loader.faults.checked(this.#analysis(), span, action);
  }

  /** Without a `recorder`, the interpreter runs the form. `origin` is the written form that it came from. */
  load(source: Form, wantsValue: boolean, recorder: Recorder | undefined, origin: Form | undefined): Value {
    const { env, shortcuts } = this.#loader;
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
    const nodes = flatten(this.#recovery ? analyzed() : env.undoingOnFailure(analyzed)).map((node) =>
      node.op === "def" && node.id === this.#loader.scriptMain ? notingCalls(node) : node,
    );
    return nodes.reduce<Value>((_, node, index) => {
      const step = (): Value =>
        this.carryOut(node, wantsValue && index === nodes.length - 1, recorder, written);
      return shortcuts && recorder ? shortcuts.aroundStatement(node, written, step) : step();
    }, null);
  }

  /** What requires the outermost file in turn has had to wait for its end. */
  finishFile(recorder: Recorder | undefined): void {
    const [own, ...others] = this.#files.openNamespaces();
    if (recorder && others.length === 0) this.#linkLazyRequires(recorder, [], own);
  }

  #linkLazyRequires(recorder: Recorder, loading = this.#files.openNamespaces(), except?: string): void {
    for (const ns of this.#lazyRequires.takeReady(loading, except))
      this.#lazily(recorder, () => this.#loader.loadNamespace(ns, false));
  }

  /** An error in what may never be loaded is no reason not to run the program. */
  #lazily(recorder: Recorder, require: () => void): Node {
    const { faults } = this.#loader;
    const errorsBefore = faults.errorCount;
    try {
      if (recorder.lazily) return recorder.lazily(require);
      require();
      return nilNode;
    } finally {
      this.#loader.needsSession ||= faults.errorCount > errorsBefore;
    }
  }

  carryOut(
    node: Node,
    wantsValue: boolean,
    recorder: Recorder | undefined,
    written: Form | undefined,
  ): Value {
    const { definitions, macroChanges, pending, runtime } = this.#loader;
    if (recorder) macroChanges?.record(recorder, written?.span);
    for (const registration of node.op === "def" ? this.#dataReaders.registrations(node.id) : [])
      this.load(registration, false, recorder, written);
    const file = this.#files.current;
    if (file) file.isDeclared = !(written?.kind === "list" && isSymbolNamed(written.items[0], "ns"));
    definitions.note(node, written?.span);
    if (this.#compileTime.isCall(node) && !(recorder?.isLive && isLeftToProgram(node)))
      return this.#callNow(node, wantsValue, recorder, written);
    if (!recorder) {
      const perform = (released: Node): Value =>
        wantsValue ? runtime.evaluate(released) : runtime.execute(released);
      return this.#compileTime.asProgram(() =>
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
      return this.#compileTime.asProgram(() => {
        recorder.statement(node, wantsValue);
        return null;
      });
    }
    this.#expansions ??= new EarlyExpansions(pending as PendingForms);
    const expansions = this.#expansions;
    expansions.check(node);
    const settled = maySettle(node)
      ? this.#checked(written?.span, (scope) =>
          this.#compileTime.settle(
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
    if (settled.op === "def" && settled.init) this.#recovery?.noteDefined(settled.id);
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
    const { env, faults, runtime } = this.#loader;
    this.#loader.needsSession ||= isLeftToProgram(node) && calledId(node) !== "clojure.core/remove-ns";
    const value = this.#recovery
      ? this.#compileTime.runEach(node, written, this.#recovery, faults.attempt)
      : this.#compileTime.run(node, written);
    if (recorder) this.#linkLazyRequires(recorder);
    if (calledId(node) === "clojure.core/describe-namespace") {
      env.onChange({ kind: "describe", ns: env.current, call: node });
    }
    if (wantsValue)
      recorder?.statement(value === null ? nilNode : this.analyze(runtime.data.toForm(value)), true);
    return value;
  }
}
