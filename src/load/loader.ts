// The front end: finds and reads the files of a program, and answers what running code asks of the compiler.

import { join, posix, resolve } from "node:path";
import { macroexpandOnce } from "../analyzer/analyze.ts";
import type { Node } from "../analyzer/ast.ts";
import { Environment, type NamespaceChange } from "../analyzer/environment.ts";
import { isJanetNamespace } from "../analyzer/janet-interop.ts";
import { qualify } from "../analyzer/resolve.ts";
import { type Analysis, topScope } from "../analyzer/scope.ts";
import { CompileError, type Diagnostic, fileNameOf, type Source } from "../diagnostics/diagnostic.ts";
import { isStackOverflow, tooDeepToCompile } from "../diagnostics/limits.ts";
import { MacroExpander } from "../interpreter/expander.ts";
import type { CompilerServices, Reload } from "../interpreter/kernel/compiler.ts";
import { Runtime } from "../interpreter/runtime.ts";
import type { Value } from "../interpreter/values.ts";
import { standardLibrary } from "../library/built-library.ts";
import type { Form } from "../reader/forms.ts";
import { FormReader, type ReadContext, readForms } from "../reader/reader.ts";
import { isLoggingAccess } from "../system/file-access.ts";
import { isFile } from "../system/files.ts";
import { readBytes } from "../system/read-source.ts";
import { DataReaders } from "./data-readers.ts";
import { DefinitionSites } from "./definition-sites.ts";
import { CompileTimeCalls } from "./directives.ts";
import { FaultLog } from "./fault-log.ts";
import { GensymRanges } from "./gensym-ranges.ts";
import { JanetModules } from "./janet-modules.ts";
import { LoadState } from "./load-state.ts";
import { MacroChanges } from "./macro-changes.ts";
import { MacroEffects } from "./macro-state/macro-effects.ts";
import { PendingForms } from "./macro-state/pending.ts";
import { Recovery } from "./recovery.ts";
import { type FoundSource, type SearchPath, searchedHint } from "./search-path.ts";
import { sourceExtensions } from "./source-files.ts";
import { TopLevel } from "./top-level.ts";

/** Receives a program that is to run elsewhere. */
export interface Recorder {
  /** `load` produces the file's statements. */
  file(source: Source, load: () => void): void;
  /** The current file requires one that was loaded before. */
  reuse(source: Source): void;
  /** The current file has one loaded again, with all that it requires if `isDeep`. Without this, it is read again. */
  reload?(source: Source, isDeep: boolean): void;
  /** Gives the code that loads what `require` asks for, none of which is to load before. Without this, it loads at once. */
  lazily?(require: () => void): Node;
  statement(node: Node, wantsValue: boolean): void;
  change(change: NamespaceChange): void;
  /** The program runs as it is recorded, and can call the compiler. `statement` throws if it fails. */
  readonly isLive?: boolean;
}

/** Lets a watching build skip the forms whose analysis it remembers. */
export interface FormShortcuts {
  /** `loadAt` loads the form at a position of the reader, and gives the next position unless the file has ended. */
  loadForms(source: Source, loadAt: (position: number) => number | undefined): void;
  readonly directives: { run(node: Node, evaluate: () => Value): Value };
  aroundStatement<Result>(node: Node, written: Form | undefined, carryOut: () => Result): Result;
}

export interface LoaderOptions {
  readonly searchPath: SearchPath;
  /** Without one, the interpreter runs each form. */
  readonly recorder?: Recorder | undefined;
  /** Takes warnings, and with `keepsGoing` errors too. */
  readonly report: (diagnostic: Diagnostic) => void;
  /** Carry on after a faulty form instead of throwing. */
  readonly keepsGoing?: boolean;
}

export class Loader implements CompilerServices {
  readonly env = new Environment(standardLibrary());
  readonly runtime = new Runtime(this.env, this);
  readonly janetModules = new JanetModules();
  readonly definitions = new DefinitionSites();
  readonly gensyms = new GensymRanges(this.runtime);
  readonly faults: FaultLog;
  readonly pending: PendingForms | undefined;
  readonly macroChanges: MacroChanges | undefined;
  shortcuts: FormShortcuts | undefined;
  /** The running program might carry out some `require` or the like otherwise than compiling has, or not at all. */
  needsSession = false;
  /** The id of the `-main` that will be called once its script has run, unless the script calls it. */
  scriptMain: string | undefined;
  readonly #options: LoaderOptions;
  readonly #expander = new MacroExpander(this.runtime, () => this.#analysis());
  readonly #compileTime = new CompileTimeCalls(this.runtime);
  readonly #topLevel: TopLevel;
  readonly #recovery: Recovery | undefined;
  readonly #files = new LoadState();

  constructor(options: LoaderOptions) {
    this.#options = options;
    this.#recovery = options.keepsGoing ? new Recovery(this.env) : undefined;
    this.faults = new FaultLog(options.report, this.#recovery);
    const dataReaders = new DataReaders(options.searchPath);
    this.#topLevel = new TopLevel(this, {
      analysis: () => this.#analysis(),
      compileTime: this.#compileTime,
      dataReaders,
      files: this.#files,
      recovery: this.#recovery,
      searchPath: options.searchPath,
    });
    this.#expander.declaredReader = (tag) => dataReaders.readerOf(tag);
    this.#expander.onRunaway = ({ id }) => {
      this.#recovery?.noteRunaway(id);
      this.runtime.vars.expire();
    };
    this.env.onChange = (change) => {
      if (change.kind === "enter") this.#files.noteEntered(change.ns);
      options.recorder?.change(change);
    };
    if (!options.recorder) return;
    const pending = new PendingForms(this.runtime);
    this.#expander.aroundUserMacro = (macro, expand) => pending.forMacro(macro, expand);
    this.#compileTime.aroundCall = (node, evaluate) =>
      this.shortcuts ? this.shortcuts.directives.run(node, evaluate) : evaluate();
    pending.checkUsable = (id) => this.#recovery?.checkUsable(id);
    this.pending = pending;
    const effects = new MacroEffects(this.runtime, pending, options.recorder.isLive === true);
    this.macroChanges = new MacroChanges(effects, pending, this.env);
  }

  readonly readContext: ReadContext = {
    currentNamespace: () => this.env.current,
    resolveAlias: (alias) => this.env.findNamespace(this.env.current)?.aliases.get(alias),
    qualify: (name) => qualify(this.#analysis(), name),
  };

  isLoaded(source: Source): boolean {
    return this.#files.isLoaded(source);
  }

  /** Lets the next file define the namespace afresh. */
  forget(ns: string): void {
    for (const id of this.env.forget(ns)) {
      this.runtime.vars.forget(id);
      this.pending?.forget(id);
    }
    this.#files.forget(ns);
  }

  loadFile(source: Source, ns?: string): void {
    this.#files.markLoaded(source);
    const load = (): void => void this.#loadForms(source, ns);
    if (this.#options.recorder) this.#options.recorder.file(source, () => this.gensyms.within(source, load));
    else load();
  }

  loadNamespace(name: string, reload: Reload): boolean {
    return this.#files.requiring(name, reload, (again) =>
      this.#loadNamespace(name, again && (reload || true)),
    );
  }

  #loadNamespace(name: string, reload: Reload): boolean {
    if (this.env.library.namespace(name)) return this.env.reachNamespace(name) !== undefined;
    const cycle = this.#files.cycleThrough(name);
    if (cycle) {
      this.#compileTime.culprit = name;
      throw new CompileError(
        `namespaces require each other: ${cycle.join(" → ")}`,
        undefined,
        "Move what they share into a third one.",
      );
    }
    const home = this.#files.homeOf(name);
    const source = this.#files.wasEntered(name) && !reload ? undefined : this.#options.searchPath.find(name);
    const { recorder } = this.#options;
    if (source && reload && this.isLoaded(source) && recorder?.reload)
      recorder.reload(source, reload === "all");
    else if (source && (reload || !this.isLoaded(source))) this.loadFile(source, name);
    else if (home && home !== this.#files.current?.source) recorder?.reuse(home);
    if (this.#files.wasEntered(name) || (source && this.env.findNamespace(name))) return true;
    if (!source && isJanetNamespace(name)) return this.env.createNamespace(name) !== undefined;
    this.#compileTime.culprit = name;
    if (source)
      throw new CompileError(
        `${source.path} does not define the namespace ${name}`,
        undefined,
        "Check its ns form.",
      );
    this.#compileTime.hint = searchedHint(this.#options.searchPath);
    return false;
  }

  loadJanetModule(spec: string): string {
    this.#compileTime.culprit = spec;
    const { ns, statement } = this.janetModules.require(spec, this.#files.current?.source);
    this.env.createNamespace(ns);
    this.#options.recorder?.statement(statement, false);
    return ns;
  }

  resourceRoots(path: string): string {
    const roots = this.#options.searchPath.roots.map((root) => resolve(root));
    // A macro is about to read the resource, so what it makes rests on that file.
    const read = isLoggingAccess() ? roots.flatMap((root) => [root, join(root, path)]) : [];
    for (const file of read.filter(isFile)) readBytes(file);
    return roots.join("\n");
  }

  resourceText(path: string): string | undefined {
    // As on the JVM, a name never leads out of its root.
    const isOutside =
      path.startsWith("/") || posix.normalize(path.replaceAll("\\", "/")).split("/")[0] === "..";
    return isOutside ? undefined : this.#options.searchPath.findResource(path)?.text;
  }

  loadResource(path: string): void {
    const source = sourceExtensions
      .map((extension) => this.#options.searchPath.findResource(path + extension))
      .find(Boolean);
    if (!source) throw new CompileError(`there is no ${path}.clj on the search path`);
    this.#loadForms(source);
  }

  loadText(text: string, path: string): Value {
    let value: Value = null;
    for (const form of readForms({ path, name: path, text }, this.readContext)) value = this.evaluate(form);
    return value;
  }

  /** `eval`: runs here and now, also when a macro calls it while a program is being recorded. */
  evaluate(form: Form): Value {
    return this.#topLevel.load(form, true, undefined, undefined);
  }

  macroexpandOnce(form: Form): Form {
    const expansion = macroexpandOnce(form, topScope(this.#analysis()));
    const { recorder } = this.#options;
    if (recorder?.isLive) this.macroChanges?.record(recorder, form.span);
    return expansion;
  }

  sourceOf(id: string): string | undefined {
    const span = this.definitions.find(this.env.global(id));
    return span?.source.text.slice(span.start, span.end);
  }

  /** One form of the program. When recording, the value is nil. */
  topLevel(form: Form, wantsValue: boolean): Value {
    this.runtime.data.forgetForms();
    return this.#topLevel.load(form, wantsValue, this.#options.recorder, undefined);
  }

  /** One analysed statement of the program. */
  record(node: Node, written: Form | undefined): void {
    this.#topLevel.carryOut(node, false, this.#options.recorder, written);
  }

  analyze(form: Form): Node {
    return this.#topLevel.analyze(form);
  }

  #analysis(): Analysis {
    return {
      env: this.env,
      expander: this.#expander,
      ns: this.env.createNamespace(this.env.current),
      inLibrary: false,
      inDependency: (this.#files.current?.source as FoundSource | undefined)?.isDependency,
      defersFailures: (this.#files.current?.source as FoundSource | undefined)?.isLibrary,
      report: this.faults.report,
    };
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
      this.#files.whileOpen(source, ns, () => {
        if (this.shortcuts) this.shortcuts.loadForms(source, loadAt);
        else for (let position = loadAt(0); position !== undefined; ) position = loadAt(position);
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
      this.faults.recoverFrom(isTooDeep ? tooDeepToCompile(form?.span) : error);
      if (form) this.#recovery?.noteFailedForm(form);
      else if (reader.hasStopped) this.#recovery?.noteUnreadableRest();
      else this.#recovery?.noteFailedDefinition(...reader.leadingWords());
      return !reader.hasStopped;
    }
  }
}
