import { ProgramAnalysis } from "../analysis/program-facts.ts";
import type { Node } from "../analyzer/ast.ts";
import { type Global, partId } from "../analyzer/globals.ts";
import { calledId, doNode } from "../analyzer/nodes.ts";
import { contains, visit } from "../analyzer/walk.ts";
import { CompileError, type Diagnostic, type Source } from "../diagnostics/diagnostic.ts";
import { VarLinker } from "../ir/prepare/link-vars.ts";
import type { JanetForm } from "../janet/forms.ts";
import { ModuleCompiler } from "../janet/module.ts";
import { Loader } from "../load/loader.ts";
import type { SearchPath } from "../load/search-path.ts";
import { readForms } from "../reader/reader.ts";
import { FormRecorder, type Recorded } from "../session/form-recorder.ts";

/** Compiles pieces of source to the Janet that they would be within a module. */
export class FormCompiler {
  readonly #recorder = new FormRecorder();
  readonly #loader: Loader;
  readonly #onDefinition: (source: Source) => void;
  #isQuiet = false;

  /** `onDefinition` is given each top-level form that defines something. */
  constructor(
    searchPath: SearchPath,
    report: (diagnostic: Diagnostic) => void,
    onDefinition: (source: Source) => void,
  ) {
    this.#loader = new Loader({
      searchPath,
      recorder: this.#recorder,
      isStandalone: true,
      report: (warning) => this.#isQuiet || report(warning),
    });
    this.#onDefinition = onDefinition;
  }

  /** Takes in the definitions of source that has been evaluated, and whose problems have been reported. */
  learn(source: Source): void {
    this.#isQuiet = true;
    try {
      for (const form of readForms(source, this.#loader.readContext)) this.#loader.topLevel(form, false);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
    } finally {
      this.#isQuiet = false;
    }
  }

  analyze(source: Source): Node {
    return doNode(this.#statements(source));
  }

  lower(source: Source): JanetForm[] {
    const statements = this.#statements(source);
    const { env } = this.#loader;
    const resolve = (id: string): Global => env.global(id) as Global;
    const vars = new VarLinker(false, env.library);
    const analysis = new ProgramAnalysis(env.library);
    const module = new ModuleCompiler({
      analysis,
      library: env.library,
      vars,
      table: new Map(),
      resolve,
      prefixFor: () => "",
    });
    for (const statement of statements) vars.survey(statement, resolve);
    for (const statement of statements) {
      visit(statement, (node) => {
        if ((node.op !== "global" && node.op !== "var") || resolve(node.id).library) return;
        const isFromEarlierCall = !statements.some((root) =>
          contains(root, (inner) => inner.op === "def" && inner.id === node.id),
        );
        if (!isFromEarlierCall) return;
        vars.usage(resolve(node.id)).declared = true;
        for (const id of [node.id, partId(node.id, "var")]) module.bindings.binding(id).introduced = true;
      });
    }
    const linked = statements.flatMap((statement) => vars.link(statement, resolve));
    // The analysis is never finished, since other code may yet use this.
    analysis.add(linked, (id) => vars.finalGlobal(id, resolve));
    const nodes = module.optimize(linked).flat();
    return nodes.flatMap((node, index) => module.lower(node, index === nodes.length - 1));
  }

  #statements(source: Source): Node[] {
    const statements: Node[] = [];
    for (const form of readForms(source, this.#loader.readContext)) {
      this.#recorder.take();
      this.#loader.topLevel(form, false);
      const recorded = this.#recorder.take();
      if (form.span && recorded.some((entry) => this.#defines(entry))) {
        this.#onDefinition({ path: source.path, text: source.text.slice(form.span.start, form.span.end) });
      }
      statements.push(...recorded.filter(({ role }) => role !== "namespace-change").map(({ node }) => node));
    }
    return statements;
  }

  #defines({ node, role }: Recorded): boolean {
    return (
      role === "namespace-change" ||
      node.op === "def" ||
      this.#loader.env.global(calledId(node) ?? "")?.declaration === true
    );
  }
}
