import { Environment } from "../analyzer/environment.ts";
import { qualify } from "../analyzer/resolve.ts";
import type { Analysis } from "../analyzer/scope.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { MacroExpander } from "../interpreter/expander.ts";
import type { CompilerServices } from "../interpreter/kernel/compiler.ts";
import { Runtime } from "../interpreter/runtime.ts";
import { standardLibrary } from "../library/built-library.ts";
import type { ReadContext } from "../reader/reader.ts";
import { DataReaders } from "./data-readers.ts";
import { DefinitionSites } from "./definition-sites.ts";
import { FaultLog } from "./fault-log.ts";
import { GensymRanges } from "./gensym-ranges.ts";
import { JanetModules } from "./janet-modules.ts";
import { LoadedFiles } from "./loaded-files.ts";
import { MacroChanges } from "./macro-changes.ts";
import { MacroEffects } from "./macro-state/macro-effects.ts";
import { PendingForms } from "./macro-state/pending.ts";
import type { Recorder } from "./recorder.ts";
import { Recovery } from "./recovery.ts";
import type { FoundSource, SearchPath } from "./search-path.ts";

export interface StateOptions {
  readonly searchPath: SearchPath;
  /** Without one, the interpreter runs each form. */
  readonly recorder?: Recorder | undefined;
  /** Takes warnings, and with `keepsGoing` errors too. */
  readonly report: (diagnostic: Diagnostic) => void;
  /** Carry on after a faulty form instead of throwing. */
  readonly keepsGoing?: boolean;
  /** The output runs elsewhere, so it has its own copy of each local Janet module. */
  readonly carriesJanetFiles?: boolean;
  /** The output may run on another machine, so it holds no path of this one. */
  readonly isStandalone?: boolean;
}

export class ProgramState {
  readonly env: Environment;
  readonly runtime: Runtime;
  readonly files = new LoadedFiles();
  readonly definitions = new DefinitionSites();
  readonly dataReaders: DataReaders;
  readonly janetModules: JanetModules;
  readonly gensyms: GensymRanges;
  readonly faults: FaultLog;
  readonly recovery: Recovery | undefined;
  /** These two are for a program that is recorded. */
  readonly pending: PendingForms | undefined;
  readonly macroChanges: MacroChanges | undefined;
  readonly #expander: MacroExpander;

  constructor(options: StateOptions, services: CompilerServices) {
    const { searchPath, recorder } = options;
    const env = new Environment(standardLibrary(), {
      onChange: (change) => {
        if (change.kind === "enter") this.files.noteEntered(change.ns);
        recorder?.change(change);
      },
    });
    const runtime = new Runtime(env, services);
    const recovery = options.keepsGoing ? new Recovery(env) : undefined;
    const pending = recorder && new PendingForms(runtime, (id) => recovery?.checkUsable(id));
    this.env = env;
    this.runtime = runtime;
    this.recovery = recovery;
    this.pending = pending;
    this.dataReaders = new DataReaders(searchPath);
    this.janetModules = new JanetModules(options.carriesJanetFiles === true);
    this.gensyms = new GensymRanges(runtime);
    this.faults = new FaultLog(options.report, recovery);
    this.macroChanges =
      pending &&
      new MacroChanges(new MacroEffects(runtime, pending, recorder?.isLive === true), pending, env);
    this.#expander = new MacroExpander(runtime, {
      analysis: () => this.analysis(),
      aroundUserMacro: (macro, expand) => (pending ? pending.forMacro(macro, expand) : expand()),
      declaredReader: (tag) => this.dataReaders.readerOf(tag),
      onRunaway: ({ id }) => {
        recovery?.noteRunaway(id);
        runtime.vars.expire();
      },
    });
  }

  readonly readContext: ReadContext = {
    currentNamespace: () => this.env.current,
    resolveAlias: (alias) => this.env.findNamespace(this.env.current)?.aliases.get(alias),
    qualify: (name) => qualify(this.analysis(), name),
  };

  /** Where the next form is analysed. */
  analysis(): Analysis {
    return {
      env: this.env,
      expander: this.#expander,
      ns: this.env.createNamespace(this.env.current),
      inLibrary: false,
      inDependency: (this.files.current?.source as FoundSource | undefined)?.isDependency,
      defersFailures: (this.files.current?.source as FoundSource | undefined)?.isLibrary,
      recovers: false,
      report: this.faults.report,
    };
  }
}
