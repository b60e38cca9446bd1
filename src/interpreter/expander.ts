import { countArguments } from "../analyzer/calls.ts";
import { quoteForm } from "../analyzer/data.ts";
import { accepts, type Global } from "../analyzer/globals.ts";
import { type Analysis, type Expander, type Scope, topScope } from "../analyzer/scope.ts";
import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import { type Form, fullName, type ListForm, type SymbolForm, type TaggedForm } from "../reader/forms.ts";
import { noteMacroFailure } from "./compiler-exception.ts";
import { ProgramExit } from "./host.ts";
import type { Runtime } from "./runtime.ts";
import { Fault, type Fn, Keyword, type Value } from "./values.ts";
import { withinMacroLimit } from "./watchdog.ts";

/** The program whose macros are expanded. */
export interface MacroSetting {
  analysis(): Analysis;
  /** Wraps each macro call that may depend on the user's program. */
  aroundUserMacro?<Result>(macro: Global, expand: () => Result): Result;
  /** The function that a data_readers file names for a tag. */
  declaredReader?(tag: SymbolForm): SymbolForm | undefined;
  /** Told of a macro that was stopped for taking too much time or memory. */
  onRunaway?(macro: Global): void;
}

/** Runs macros and data readers for the analyzer. */
export class MacroExpander implements Expander {
  readonly #runtime: Runtime;
  readonly #setting: MacroSetting;

  constructor(runtime: Runtime, setting: MacroSetting) {
    this.#runtime = runtime;
    this.#setting = setting;
    runtime.data.quoteForm = (form) => quoteForm(form, topScope(setting.analysis()));
  }

  expandMacro(macro: Global, form: ListForm, scope: Scope, twin?: string): Form {
    const span = form.span ?? scope.span;
    const count = form.items.length - 1;
    const written = fullName(form.items[0] as SymbolForm);
    if (macro.signature && !accepts(macro.signature, count + 2)) {
      const message = `the macro ${macro.id} does not take ${countArguments(count)}`;
      noteMacroFailure(this.#runtime, { message, macro: written, thrown: new Fault("arity", message) });
      throw new CompileError(message, span, this.#hintFor(macro));
    }
    const { data, vars } = this.#runtime;
    const expand = (): Form =>
      this.#guarded(
        macro.library ? macro.name : `the macro ${macro.id} threw`,
        span,
        () => {
          const implementation = (
            macro.library ? vars.libraryValue(twin ?? macro.id) : vars.read(macro.id)
          ) as Fn;
          const call = data.toValue(form);
          const args: Value[] = [];
          for (let cell = (call as Value[])[3] as Value[] | null; cell; cell = cell[3] as Value[] | null) {
            args.push(cell[2] as Value);
          }
          return data.toForm(implementation(call, macro.library ? null : this.#localsMap(scope), ...args));
        },
        macro,
        written,
      );
    return macro.ns === "clojure.core" ? expand() : this.#runUserCode(macro, span, expand);
  }

  readTagged(form: TaggedForm): Form | undefined {
    const { data } = this.#runtime;
    const name = `#${fullName(form.tag)}`;
    const read = (): Form | undefined => {
      const reader = this.#runtime.callCore("data-reader", data.toValue(form.tag)) as Fn | null;
      if (reader) {
        const value = reader(data.toValue(form.form));
        return data.toForm(
          form.meta ? this.#runtime.callCore("merge-meta", value, data.toValue(form.meta)) : value,
        );
      }
      const declared = this.#setting.declaredReader?.(form.tag);
      if (!declared) return undefined;
      const message = `${fullName(declared)}, the reader for ${name}, is not defined yet`;
      throw new CompileError(message, form.span, `Require ${declared.ns} before this point.`);
    };
    const reader: Global = { id: name, ns: "", name };
    return this.#runUserCode(reader, form.span, () => this.#guarded(name, form.span, read));
  }

  regexProblem(pattern: string): string | undefined {
    try {
      this.#runtime.callCore("re-pattern", pattern);
      return undefined;
    } catch (error) {
      return this.#runtime.describeError(error).split("\n")[0];
    }
  }

  hashOrder(keys: readonly Form[]): number[] {
    const runtime = this.#runtime;
    const map = runtime.callCore(
      "hash-map",
      ...keys.flatMap((key, index) => [runtime.data.toValue(key), index]),
    );
    const order: number[] = [];
    const note: Fn = (_, _key, index) => order.push(index as number);
    runtime.callCore("reduce-kv", note, null, map);
    return order;
  }

  #runUserCode<Result>(macro: Global, span: Span | undefined, expand: () => Result): Result {
    return withinMacroLimit(
      () => (this.#setting.aroundUserMacro ? this.#setting.aroundUserMacro(macro, expand) : expand()),
      ({ message, hint }) => {
        this.#setting.onRunaway?.(macro);
        return new CompileError(`the ${macro.macro ? "macro" : "reader"} ${macro.id} ${message}`, span, hint);
      },
    );
  }

  /** How one of the library's macros is used, or where one of the program's is. */
  #hintFor(macro: Global): string | undefined {
    const runtime = this.#runtime;
    try {
      const meta = runtime.callCore("meta", runtime.vars.object(macro.id));
      const [doc, file, line] = ["doc", "file", "line"].map((key) =>
        runtime.callCore("get", meta, Keyword.of(key)),
      );
      if (macro.library) return typeof doc === "string" ? doc.replace(/\s+/g, " ") : undefined;
      return typeof file === "string" ? `${macro.name} is defined at ${file}:${line}.` : undefined;
    } catch {
      // Metadata is the program's code too, and may fail in turn.
      return undefined;
    }
  }

  /** `&env` */
  #localsMap(scope: Scope): Value {
    const entries = new Map<string, Value>();
    for (let name = scope.names; name; name = name.outer) {
      if (!entries.has(name.symbol.name))
        entries.set(name.symbol.name, this.#runtime.data.toValue(name.symbol));
    }
    return entries.size === 0
      ? null
      : this.#runtime.data.map([...entries.values()].reverse().flatMap((name) => [name, name]));
  }

  #guarded<Result>(
    culprit: string,
    span: Span | undefined,
    action: () => Result,
    macro?: Global,
    written?: string,
  ): Result {
    try {
      return action();
    } catch (error) {
      if (error instanceof ProgramExit)
        throw new CompileError(`${culprit}: a macro cannot exit the program`, span);
      if (!(error instanceof CompileError)) {
        const message = `${culprit}: ${this.#runtime.describeError(error)}`;
        if (written) noteMacroFailure(this.#runtime, { message, macro: written, thrown: error });
        throw new CompileError(message, span, macro && this.#hintFor(macro));
      }
      if (!error.diagnostic.span) Object.assign(error.diagnostic, { span });
      throw error;
    }
  }
}
