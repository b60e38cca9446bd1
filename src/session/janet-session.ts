import type { Node } from "../analyzer/ast.ts";
import { callCore } from "../analyzer/nodes.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { Host } from "../interpreter/host.ts";
import { call, global, isCallTo } from "../janet/build.ts";
import { emitData } from "../janet/data-emitter.ts";
import type { JanetForm } from "../janet/forms.ts";
import { needsOf } from "../janet/needs.ts";
import { RuntimeLinker } from "../janet/runtime-linker.ts";
import { standardLibrary } from "../library/built-library.ts";
import { type Form, list, symbol } from "../reader/forms.ts";
import { readForms } from "../reader/reader.ts";
import { JanetExited, JanetProcess } from "../runner/janet-process.ts";
import { ProgramError, ProgramExit } from "./errors.ts";
import { sessionHost, withHost } from "./interpreter-session.ts";
import { LiveCompiler } from "./live-compiler.ts";
import type { Evaluation, Session, SessionOptions } from "./session.ts";

/** Sends each form, as data, to one long-lived janet. */
export class JanetSession implements Session {
  readonly compiler: LiveCompiler;
  readonly #janet: JanetProcess;
  readonly #linker = new RuntimeLinker(standardLibrary());
  readonly #host: Host;

  constructor(options: SessionOptions, executable: string) {
    this.#janet = new JanetProcess({ executable, onOutput: options.onOutput, onError: options.onError });
    this.#host = sessionHost(options);
    this.compiler = new LiveCompiler(options.searchPath, options.onWarning ?? (() => {}));
  }

  async evaluate(source: Source): Promise<Evaluation> {
    const forms = readForms(source, this.compiler.loader.readContext);
    for (const form of forms) await this.#run(form, (value) => callCore("keep-result", value));
    return { printed: (await this.#run(list(symbol("do")), () => callCore("take-printed-result"))) ?? "nil" };
  }

  async #run(form: Form, useValue: (value: Node) => Node): Promise<string | undefined> {
    const forms = withHost(this.#host, () => this.compiler.compile(form, useValue)).map(reportingExceptions);
    try {
      const runtime = this.#linker.link(needsOf(forms, standardLibrary()));
      if (runtime) await this.#janet.load(runtime);
      const result = await this.#janet.evaluate(forms.map(emitData));
      if (result.ok) return result.text;
      throw new ProgramError(result.error.replace(/(\n {2}in .*)*$/, "").trimEnd());
    } catch (error) {
      throw error instanceof JanetExited && error.status !== undefined
        ? new ProgramExit(error.status)
        : error;
    }
  }

  close(): Promise<void> {
    return this.#janet.close();
  }
}

/** A definition has to stay at the top level, so only its value is wrapped. */
function reportingExceptions(form: JanetForm): JanetForm {
  if (["defn", "defn-"].some((binder) => isCallTo(form, binder))) return form;
  const wrap = (inner: JanetForm): JanetForm => call(global("jolt/reporting"), inner);
  if (form.kind !== "call" || !["def", "def-", "var", "var-"].some((binder) => isCallTo(form, binder)))
    return wrap(form);
  return call(...form.items.with(-1, wrap(form.items.at(-1) as JanetForm)));
}
