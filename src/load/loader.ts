// The front end: finds and reads the files of a program, and answers what running code asks of the compiler.

import { macroexpandOnce } from "../analyzer/analyze.ts";
import type { Node } from "../analyzer/ast.ts";
import type { Environment } from "../analyzer/environment.ts";
import { isJanetNamespace } from "../analyzer/janet-interop.ts";
import { topScope } from "../analyzer/scope.ts";
import { CompileError, fileNameOf, type Source } from "../diagnostics/diagnostic.ts";
import { isStackOverflow, tooDeepToCompile } from "../diagnostics/limits.ts";
import type { CompilerServices, Reload } from "../interpreter/kernel/compiler.ts";
import type { Runtime } from "../interpreter/runtime.ts";
import type { Value } from "../interpreter/values.ts";
import type { Form } from "../reader/forms.ts";
import { FormReader, type ReadContext, readForms } from "../reader/reader.ts";
import { Directives } from "./directives.ts";
import { ProgramState, type StateOptions } from "./program-state.ts";
import { findSourceResource, resourceRoots, resourceText } from "./resources.ts";
import { searchedHint } from "./search-path.ts";
import { type FormShortcuts, noShortcuts } from "./shortcuts.ts";
import { TopLevel } from "./top-level.ts";

export interface LoaderOptions extends StateOptions {
  readonly shortcutsFor?: ((state: ProgramState) => FormShortcuts) | undefined;
}

/**
 * Calls go from here to `TopLevel`, then to `Directives`, and from all three to `ProgramState`.
 * The only way back is `services`, since running code may `require` or `eval`.
 */
export class Loader {
  readonly services: Required<CompilerServices> = {
    loadNamespace: (name, reload) => this.#require(name, reload),
    loadJanetModule: (spec) => this.#loadJanetModule(spec),
    loadResource: (path) => this.#loadForms(findSourceResource(this.#options.searchPath, path)),
    resourceRoots: (path) => resourceRoots(this.#options.searchPath, path),
    resourceText: (path) => resourceText(this.#options.searchPath, path),
    loadText: (text, path) => this.#loadText(text, path),
    evaluate: (form) => this.#evaluate(form),
    macroexpandOnce: (form) => this.#macroexpandOnce(form),
    sourceOf: (id) => this.#sourceOf(id),
  };
  readonly state: ProgramState;
  readonly env: Environment;
  readonly runtime: Runtime;
  readonly readContext: ReadContext;
  readonly #options: LoaderOptions;
  readonly #shortcuts: FormShortcuts;
  readonly #directives: Directives;
  readonly #topLevel: TopLevel;

  constructor(options: LoaderOptions) {
    const state = new ProgramState(options, this.services);
    this.#options = options;
    this.state = state;
    this.env = state.env;
    this.runtime = state.runtime;
    this.readContext = state.readContext;
    this.#shortcuts = options.shortcutsFor?.(state) ?? noShortcuts;
    this.#directives = new Directives(state.runtime, this.#shortcuts, options.isStandalone === true);
    this.#topLevel = new TopLevel(state, {
      services: this.services,
      shortcuts: this.#shortcuts,
      directives: this.#directives,
      searchPath: options.searchPath,
    });
  }

  /** The running program might carry out some `require` or the like otherwise than compiling has, or not at all. */
  get needsSession(): boolean {
    return this.#topLevel.needsSession;
  }

  isLoaded(source: Source): boolean {
    return this.state.files.isLoaded(source);
  }

  /** Lets the next file define the namespace afresh. */
  forget(ns: string): void {
    for (const id of this.env.forget(ns)) {
      this.runtime.vars.forget(id);
      this.state.pending?.forget(id);
    }
    this.state.pending?.retire(ns);
    this.state.files.forget(ns);
  }

  loadFile(source: Source, ns?: string): void {
    this.state.files.markLoaded(source);
    const load = (): void => void this.#loadForms(source, ns);
    if (this.#options.recorder)
      this.#options.recorder.file(source, () => this.state.gensyms.within(source, load));
    else load();
  }

  /** `main` is the id of the `-main` that will be called once the script has run, unless the script calls it. */
  loadScript(source: Source, main: string): void {
    this.#topLevel.noteCallsOf(main);
    this.loadFile(source);
  }

  #require(name: string, reload: Reload): boolean {
    return this.state.files.requiring(name, reload, (again) =>
      this.#loadNamespace(name, again && (reload || true)),
    );
  }

  #loadNamespace(name: string, reload: Reload): boolean {
    if (this.env.library.namespace(name)) return this.env.reachNamespace(name) !== undefined;
    const cycle = this.state.files.cycleThrough(name);
    if (cycle) {
      this.#directives.culprit = name;
      throw new CompileError(
        `namespaces require each other: ${cycle.join(" → ")}`,
        undefined,
        "Move what they share into a third one.",
      );
    }
    const home = this.state.files.homeOf(name);
    const source =
      this.state.files.wasEntered(name) && !reload ? undefined : this.#options.searchPath.find(name);
    const { recorder } = this.#options;
    if (source && reload && this.isLoaded(source) && recorder?.reload)
      recorder.reload(source, reload === "all");
    else if (source && (reload || !this.isLoaded(source))) {
      this.loadFile(source, name);
      if (reload) recorder?.loadsEachTime?.(source, reload === "all");
    } else if (home && home !== this.state.files.current?.source) recorder?.reuse(home);
    if (this.state.files.wasEntered(name) || (source && this.env.findNamespace(name))) return true;
    if (!source && isJanetNamespace(name)) return this.env.createNamespace(name) !== undefined;
    this.#directives.culprit = name;
    if (source)
      throw new CompileError(
        `${source.path} does not define the namespace ${name}`,
        undefined,
        "Check its ns form.",
      );
    this.#directives.hint = searchedHint(this.#options.searchPath);
    return false;
  }

  #loadJanetModule(spec: string): string {
    this.#directives.culprit = spec;
    const { ns, statement } = this.state.janetModules.require(spec, this.state.files.current?.source);
    this.env.createNamespace(ns);
    this.#options.recorder?.statement(statement, false);
    return ns;
  }

  #loadText(text: string, path: string): Value {
    let value: Value = null;
    for (const form of readForms({ path, name: path, text }, this.readContext)) {
      this.runtime.callCore("note-loading-place", form.span?.line ?? 0, form.span?.column ?? 0);
      value = this.#evaluate(form);
    }
    return value;
  }

  /** `eval`: runs here and now, also when a macro calls it while a program is being recorded. */
  #evaluate(form: Form): Value {
    return this.#topLevel.load(form, true, undefined, undefined);
  }

  #macroexpandOnce(form: Form): Form {
    const expansion = macroexpandOnce(form, topScope(this.state.analysis()));
    const { recorder } = this.#options;
    if (recorder?.isLive) this.state.macroChanges?.record(recorder, form.span);
    return expansion;
  }

  #sourceOf(id: string): string | undefined {
    const span = this.state.definitions.find(this.env.global(id));
    return span?.source.text.slice(span.start, span.end);
  }

  /** One form of the program. When recording, the value is nil. */
  topLevel(form: Form, wantsValue: boolean): Value {
    this.runtime.data.forgetForms();
    return this.#topLevel.load(form, wantsValue, this.#options.recorder, undefined);
  }

  analyze(form: Form): Node {
    return this.#topLevel.analyze(form);
  }

  #loadForms(source: Source, ns?: string): void {
    const { env, runtime } = this;
    const [outerNs, outerMath] = [env.current, env.uncheckedMath];
    const outerFile = runtime.callCore("var-get", runtime.vars.object("clojure.core/*file*", true));
    runtime.callCore("set-current-file", fileNameOf(source));
    env.uncheckedMath = false;
    try {
      let reader: FormReader | undefined;
      const loadAt = (position: number): number | undefined => {
        reader ??= new FormReader(source, this.readContext);
        return this.#loadForm(reader, position) ? reader.position : undefined;
      };
      this.state.files.whileOpen(source, ns, () => {
        this.#shortcuts.loadForms(source, {
          loadAt,
          record: (node, written) => this.#topLevel.carryOut(node, false, this.#options.recorder, written),
        });
        this.#topLevel.finishFile(this.#options.recorder);
      });
    } finally {
      runtime.callCore("set-current-file", outerFile);
      env.uncheckedMath = outerMath;
      env.enter(outerNs);
    }
  }

  /** False at the end of the file. */
  #loadForm(reader: FormReader, position: number): boolean {
    let form: Form | undefined;
    try {
      form = reader.readAt(position);
      if (form) this.topLevel(form, false);
      return form !== undefined;
    } catch (error) {
      // In a session, the form has also run, and an overflow is the program's.
      const isTooDeep = this.#options.keepsGoing && isStackOverflow(error);
      this.state.faults.recoverFrom(isTooDeep ? tooDeepToCompile(form?.span) : error);
      if (form) this.state.recovery?.noteFailedForm(form);
      else if (reader.hasStopped) this.state.recovery?.noteUnreadableRest();
      else this.state.recovery?.noteFailedDefinition(...reader.leadingWords());
      return !reader.hasStopped;
    }
  }
}
