import { ProgramAnalysis } from "../analysis/program-facts.ts";
import type { Node } from "../analyzer/ast.ts";
import type { Environment, NamespaceChange } from "../analyzer/environment.ts";
import type { Global } from "../analyzer/globals.ts";
import { callCore } from "../analyzer/nodes.ts";
import { visit } from "../analyzer/walk.ts";
import { keepWidths, widthsSetup } from "../ir/prepare/keep-widths.ts";
import { VarLinker } from "../ir/prepare/link-vars.ts";
import { timeFormatSetupFor } from "../ir/prepare/time-templates.ts";
import { Sight } from "../ir/prepare/width-sight.ts";
import { call, global, nil, string } from "../janet/build.ts";
import type { JanetForm } from "../janet/forms.ts";
import { ModuleCompiler } from "../janet/module.ts";
import { changeNode } from "../janet/namespace-changes.ts";
import { markSites } from "../janet/sites.ts";
import { standardLibrary } from "../library/built-library.ts";
import { Redefinitions } from "./redefinitions.ts";

/** Compiles statements into a module that never ends, and in which any var may be redefined. */
export class LiveCompiler {
  readonly #env: Environment;
  readonly #vars = new VarLinker(true, standardLibrary());
  readonly #module: ModuleCompiler;
  readonly #resolve = (id: string): Global => this.#env.global(id) as Global;
  readonly #patches = new Redefinitions(standardLibrary(), (id) => {
    const owner = this.#env.library.global(id);
    return owner !== undefined && !owner.private && !owner.class && !this.#vars.isReified(owner);
  });
  readonly #redefined: Global[] = [];
  /** Any later form may ask for the class of a number. */
  #waiting: Node[] = widthsSetup(Sight.classes);

  constructor(env: Environment) {
    this.#env = env;
    const context = { library: env.library, vars: this.#vars, table: new Map(), resolve: this.#resolve };
    this.#module = new ModuleCompiler({
      ...context,
      analysis: new ProgramAnalysis(env.library),
      prefixFor: () => "",
    });
  }

  /** Adds a statement that has no effect but to define something, and so can wait for the next action. */
  postpone(statement: Node): void {
    this.#noteDefinitions(statement);
    this.#waiting.push(
      ...timeFormatSetupFor(statement, standardLibrary()),
      keepWidths(statement, Sight.classes, this.#env.library),
    );
  }

  /** Repeats in janet what the compiler did to a namespace. */
  change(change: NamespaceChange): void {
    this.#waiting.push(changeNode(change));
    if (change.kind !== "create") return;
    for (const [key, value] of this.#env.library.namespace(change.ns) ?? []) {
      if (!this.#env.global(value)?.private)
        this.change({ kind: "put", ns: change.ns, table: "mappings", key, value });
    }
  }

  /** What was postponed and what `action` needs first; and a form that gives the value of `action`. */
  compile(action: Node): { setup: JanetForm[]; action: JanetForm } {
    this.postpone(action);
    const statements = this.#waiting;
    this.#waiting = [];
    const hadLibrary = this.#vars.reflects === "library";
    for (const statement of statements) this.#vars.survey(statement, this.#resolve);
    const all = [...this.#patches.due(), ...statements.map((statement) => this.#patches.prepare(statement))];
    const linked = all.flatMap((node, index) =>
      this.#vars.link(node, this.#resolve, index === all.length - 1),
    );
    if (!hadLibrary && this.#vars.reflects === "library") linked.unshift(callCore("register-library-once"));
    const nodes = this.#module.optimize(linked).flat();
    const last = nodes.at(-1)?.op === "def" ? undefined : nodes.pop();
    const setup = [...this.#privacyChanges(), ...nodes.flatMap((node) => this.#module.lower(node))];
    const forms = last ? this.#module.lower(last, true) : [];
    return {
      setup: [...setup, ...forms.slice(0, -1)].map((form) => markSites(form)),
      action: call(global("jolt/top-level"), markSites(forms.at(-1) ?? nil)),
    };
  }

  /** A `def` maps its name again, even after `ns-unmap` or `remove-ns`. */
  #noteDefinitions(statement: Node): void {
    visit(statement, (node) => {
      const owner = node.op === "def" ? this.#resolve(node.id) : undefined;
      if (!owner || owner.class) return;
      const isDeclared = this.#vars.usage(owner).declared;
      if (isDeclared)
        this.change({ kind: "put", ns: owner.ns, table: "mappings", key: owner.name, value: owner.id });
      if (isDeclared || owner.private) this.#redefined.push(owner);
    });
  }

  /** Janet needs to know which vars are private, for a `refer` that runs there. */
  #privacyChanges(): JanetForm[] {
    return this.#redefined
      .splice(0)
      .map(({ id, private: value = false }) =>
        call(global("put"), global("kernel/private-vars"), string(id), { kind: "boolean", value }),
      );
  }
}
