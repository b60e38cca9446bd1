import type { Node } from "../analyzer/ast.ts";
import type { NamespaceTable } from "../analyzer/environment.ts";
import {
  booleanNode,
  callCore,
  globalNode,
  ifNode,
  longNode,
  nilNode,
  rawArray,
  stringNode,
} from "../analyzer/nodes.ts";
import { CompileError, fileNameOf, type Source } from "../diagnostics/diagnostic.ts";
import { describeCompileError } from "../interpreter/compiler-exception.ts";
import { withHost } from "../interpreter/host.ts";
import type { Reload } from "../interpreter/kernel/compiler.ts";
import { Loader } from "../load/loader.ts";
import type { Recorder } from "../load/recorder.ts";
import { type Form, quote } from "../reader/forms.ts";
import { readForms } from "../reader/reader.ts";
import type { Envelope, Json } from "../runner/messages.ts";
import { pollInterrupt } from "../system/interrupt-flag.ts";
import { type Evaluator, type EvaluatorOptions, loadProgram } from "./evaluator.ts";
import { type Description, FormsFromJanet } from "./forms-from-janet.ts";
import { FailedInJanet, JanetLink } from "./janet-link.ts";
import { LiveCompiler } from "./live-compiler.ts";
import type { Mailbox } from "./mailbox.ts";
import { ProgramError } from "./program-error.ts";
import type { ProgramStart } from "./session.ts";

/** Runs each statement in one long-lived janet as soon as it is compiled, and compiles for code that runs there. */
export class JanetSession implements Evaluator {
  readonly loader: Loader;
  readonly #options: EvaluatorOptions;
  readonly #compiler: LiveCompiler;
  readonly #link: JanetLink;
  readonly #forms: FormsFromJanet;
  /** The statement that gives the value of the form that was just compiled. It has yet to run. */
  #result: Node = nilNode;
  #isFollowingJanet = false;

  constructor(options: EvaluatorOptions, mailbox: Mailbox) {
    this.#options = options;
    const recorder: Recorder = {
      isLive: true,
      file: (source, load) => this.#inFile(source, load),
      reuse: () => {},
      statement: (node, wantsValue) => {
        if (wantsValue) this.#result = node;
        else if (onlyDefines(node)) this.#compiler.postpone(node);
        else this.#run(node);
      },
      change: (change) => this.#isFollowingJanet || this.#compiler.change(change),
    };
    this.loader = new Loader({ ...options, recorder });
    const { env, runtime, pending } = this.loader.state;
    this.#compiler = new LiveCompiler(env);
    this.#forms = new FormsFromJanet(runtime.data);
    this.#link = new JanetLink(mailbox, {
      change: (change) => this.#follow(change),
      question: (request, args, listener) =>
        runtime.system.tasks.forListener(listener, () =>
          withHost(options.host, () => this.#answer(request, args)),
        ),
    });
    for (const ns of ["clojure.core", "user"])
      this.#compiler.postpone(callCore("ensure-namespace", stringNode(ns)));
    const replay = runtime.vars.beforeRead;
    runtime.vars.beforeRead = (id) => (!pending?.running && this.#fetch(id) ? undefined : replay?.(id));
  }

  running<Result>(action: () => Result): Result {
    return withHost(this.#options.host, action);
  }

  run(form: Form, consumer: string): string | null {
    const statement = this.#compile(form);
    return this.#run(statement, consumer) as string | null;
  }

  call(name: string, ...args: (string | undefined)[]): string | null {
    return this.#link.run("report", this.#compiler.compile(callCore(name, ...args.map(stringNode)))) as
      | string
      | null;
  }

  runProgram(start: ProgramStart): number {
    const args = rawArray(start.args.map(stringNode));
    return this.running(() => {
      try {
        this.loader.runtime.callCore("start-program", [...start.args]);
        this.#run(callCore("start-program", args));
        const main = loadProgram(start, this, this.#options.searchPath);
        if (main) {
          const call = callCore("apply-to", globalNode(main), callCore("array-seq", args, longNode(0)));
          this.#run(ifNode(callCore("main-called?", globalNode(main)), nilNode, call));
        }
        this.#run(callCore("finish-program"));
        this.#run(callCore("shut-down"));
        return 0;
      } catch (error) {
        if (!(error instanceof ProgramError)) throw error;
        this.#options.host.writeError(`${error.message}\n`);
        this.#run(callCore("shut-down"));
        return 1;
      }
    });
  }

  /** Takes a message that came between requests, from a task in the background. */
  receive(envelope: Envelope): void {
    this.#link.receive(envelope);
  }

  /** Runs all of a form but its last statement, which it returns. */
  #compile(form: Form): Node {
    this.loader.topLevel(form, true);
    return this.#result;
  }

  #run(statement: Node, consumer?: string): Json {
    try {
      pollInterrupt();
      const code = this.#compiler.compile(consumer ? callCore(consumer, statement) : statement);
      return this.#link.run(consumer ? "report" : "run", code);
    } catch (error) {
      this.loader.state.pending?.retract(statement);
      throw error;
    } finally {
      this.loader.runtime.vars.expire();
    }
  }

  /** Gives nil for text without forms. Macros see the `*file*` that `load-file` has bound on janet. */
  #loadText(source: Source): Node | undefined {
    const { runtime, readContext } = this.loader;
    const outer = runtime.vars.read("clojure.core/*file*");
    if (source.path !== "NO_SOURCE_PATH") runtime.callCore("set-current-file", source.path);
    try {
      let isEmpty = true;
      for (const form of readForms(source, readContext)) {
        const place = [form.span?.line ?? 0, form.span?.column ?? 0];
        this.#compiler.postpone(callCore("note-loading-place", ...place.map(longNode)));
        this.#run(this.#compile(form));
        isEmpty = false;
      }
      return isEmpty ? nilNode : undefined;
    } finally {
      runtime.callCore("set-current-file", outer);
    }
  }

  /** Keeps janet's `*file*` in step with the compiler's. */
  #inFile(source: Source, load: () => void): void {
    const enter = (file: string): void =>
      this.#compiler.postpone(callCore("set-current-file", stringNode(file)));
    const outer = this.loader.runtime.vars.read("clojure.core/*file*") as string;
    enter(fileNameOf(source));
    try {
      load();
    } finally {
      enter(outer);
    }
  }

  /** Gives a macro the data that a var holds in janet. False when only replaying its forms can give a value. */
  #fetch(id: string): boolean {
    const { env, runtime } = this.loader;
    const owner = env.global(id);
    if (!owner || owner.library || owner.class || owner.macro || owner.signature || owner.protocol)
      return false;
    const reply = this.#link.run(
      "report",
      this.#compiler.compile(callCore("describe-data", { op: "var", id })),
    );
    // What a macro did to the var holds until the program changes it.
    if (Array.isArray(reply))
      runtime.vars.bind(id, runtime.data.toValue(this.#forms.read(reply[0] as Description)));
    return reply !== null;
  }

  #follow(change: (string | null)[]): void {
    const [kind, ns, table, key, value] = change as [string, string, NamespaceTable, string, string | null];
    const { env } = this.loader;
    this.#isFollowingJanet = true;
    if (kind === "create") env.createNamespace(ns);
    else if (kind === "remove") env.removeNamespace(ns);
    else if (kind === "enter") env.enter(ns);
    else if (table === "mappings" && value === `${ns}/${key}`) env.internVar(ns, key);
    else env.put(ns, table, key, value ?? undefined);
    this.#isFollowingJanet = false;
  }

  #answer(request: string, args: Json[]): void {
    this.loader.runtime.vars.expire();
    try {
      const answer = this.#carryOut(request, args);
      this.#link.send(answer ? "answer" : "answer-as-before", this.#compiler.compile(answer ?? nilNode));
    } catch (error) {
      const { setup, action: exception } = this.#compiler.compile(this.#exceptionFor(error));
      const message = error instanceof Error ? error.message : this.loader.runtime.describeError(error);
      const action = this.#link.throwing(error, message, exception);
      this.#link.send(error instanceof FailedInJanet ? "answer-as-before" : "answer", { setup, action });
    }
  }

  #exceptionFor(error: unknown): Node {
    if (!(error instanceof CompileError)) return nilNode;
    const { runtime } = this.loader;
    const making = (hasData: boolean): Node => {
      const description = runtime.data.toForm(describeCompileError(error, runtime, hasData));
      return callCore("compiler-exception", this.loader.analyze(quote(description)));
    };
    try {
      return making(true);
    } catch {
      // What a macro threw holds something that cannot be sent to janet.
      return making(false);
    }
  }

  /** Code for the answer, or undefined when that is the value of the statement that ran last. */
  #carryOut(request: string, [subject, detail]: Json[]): Node | undefined {
    const { loader } = this;
    const { services } = loader;
    switch (request) {
      case "eval":
        return this.#compile(this.#forms.read(subject as Description));
      case "macroexpand-1": {
        const form = this.#forms.read(subject as Description);
        const expansion = services.macroexpandOnce(form);
        return expansion === form ? nilNode : rawArray([loader.analyze(quote(expansion))]);
      }
      case "load-text":
        return this.#loadText({ path: detail as string, name: detail as string, text: subject as string });
      case "require":
        return booleanNode(services.loadNamespace(subject as string, detail as Reload));
      case "load-janet-module":
        return stringNode(services.loadJanetModule(subject as string));
      case "load-resource":
        services.loadResource(subject as string);
        return nilNode;
      case "resource-roots":
        return stringNode(services.resourceRoots(subject as string));
      case "source":
        return stringNode(services.sourceOf(subject as string));
      case "read-input":
        return stringNode(this.#options.host.readInput?.() ?? undefined);
      default:
        throw new Error(`janet asked for ${request}`);
    }
  }
}

function onlyDefines(statement: Node): boolean {
  if (statement.op !== "def") return false;
  return !statement.init || statement.init.op === "fn" || statement.init.op === "literal";
}
