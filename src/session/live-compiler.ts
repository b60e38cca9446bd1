import type { Node } from "../analyzer/ast.ts";
import type { Global } from "../analyzer/globals.ts";
import { callCore } from "../analyzer/nodes.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { JanetForm } from "../janet/forms.ts";
import { ModuleCompiler } from "../janet/module.ts";
import { markSites } from "../janet/sites.ts";
import { VarLinker } from "../passes/link-vars.ts";
import { Loader } from "../project/loader.ts";
import type { SearchPath } from "../project/search-path.ts";
import type { Form } from "../reader/forms.ts";
import { FormRecorder } from "./form-recorder.ts";

/** Compiles one form at a time into a module that never ends, and in which any var may be redefined. */
export class LiveCompiler {
  readonly loader: Loader;
  readonly #vars = new VarLinker(true);
  readonly #module: ModuleCompiler;
  readonly #resolve = (id: string): Global => this.loader.env.global(id) as Global;
  readonly #recorder = new FormRecorder();

  constructor(searchPath: SearchPath, report: (diagnostic: Diagnostic) => void) {
    this.loader = new Loader({ searchPath, recorder: this.#recorder, report });
    const context = {
      library: this.loader.env.library,
      vars: this.#vars,
      table: new Map(),
      resolve: this.#resolve,
    };
    this.#module = new ModuleCompiler({ ...context, prefixFor: () => "" });
  }

  /** With `useValue`, the last Janet form gives what that makes of the form's value. */
  compile(form: Form, useValue?: (value: Node) => Node): JanetForm[] {
    this.loader.topLevel(form, useValue !== undefined);
    const recorded = this.#recorder.take();
    const hadLibrary = this.#vars.reflects === "library";
    for (const { node } of recorded) this.#vars.survey(node, this.#resolve);
    const linked = recorded.flatMap(({ node, role }) => {
      const wantsValue = role === "value";
      const nodes = this.#vars.link(node, this.#resolve, wantsValue);
      return wantsValue && useValue ? nodes.with(-1, useValue(nodes.at(-1) as Node)) : nodes;
    });
    if (!hadLibrary && this.#vars.reflects === "library") linked.unshift(callCore("register-library-once"));
    const nodes = this.#module.optimize(linked).flat();
    return nodes.flatMap((node, index) =>
      this.#module
        .lower(node, useValue !== undefined && index === nodes.length - 1)
        .map((form) => markSites(form)),
    );
  }
}
