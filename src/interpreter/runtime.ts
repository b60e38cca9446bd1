import type { Node } from "../analyzer/ast.ts";
import type { Environment } from "../analyzer/environment.ts";
import { hostClassIndex } from "../analyzer/globals.ts";
import { coreId } from "../analyzer/nodes.ts";
import { keepWidths, widthsSetup } from "../ir/prepare/keep-widths.ts";
import { timeFormatSetup } from "../ir/prepare/time-templates.ts";
import { Sight } from "../ir/prepare/width-sight.ts";
import { Interrupted } from "../system/interrupt-flag.ts";
import { memoized } from "../system/memoized.ts";
import { DataBridge } from "./data-bridge.ts";
import { evaluate } from "./evaluator.ts";
import type { Code } from "./frames.ts";
import { HeadRelease } from "./head-release.ts";
import { instanceTest } from "./instance-test.ts";
import { type CompilerServices, compilerPrimitives } from "./kernel/compiler.ts";
import { sharedPrimitives } from "./kernel/index.ts";
import { ObjectSystem } from "./kernel/objects.ts";
import { System } from "./kernel/system.ts";
import { Fault, type Fn, type Primitives, type Value } from "./values.ts";
import { Vars } from "./vars.ts";

/** The state of one interpreter. */
export class Runtime {
  readonly heads: HeadRelease = new HeadRelease(this);
  readonly env: Environment;
  readonly objects = new ObjectSystem();
  readonly system = new System();
  readonly vars = new Vars(this);
  readonly data = new DataBridge(this);
  readonly primitives: Primitives;
  /** While compiling, may give other code for a node of the program's. `compile` gives the usual code. */
  watch: ((node: Node, compile: (node: Node) => Code) => Code | undefined) | undefined;
  readonly instanceTest: (classId: string) => (value: Value) => boolean = memoized((id) =>
    instanceTest(id, this),
  );
  readonly #setup = [...widthsSetup(Sight.classes), ...timeFormatSetup()];

  constructor(env: Environment, services: CompilerServices) {
    this.env = env;
    this.primitives = {
      ...sharedPrimitives,
      ...this.system.primitives,
      ...this.system.tasks.primitives,
      ...this.objects.primitives,
      "apply-opening": (f: Fn, args: Value[]): Value => f(...this.heads.fitBoxes(f, args)),
      ...compilerPrimitives(this, services),
    };
    for (const id of env.library.namespace(hostClassIndex)?.values() ?? []) this.vars.libraryValue(id);
  }

  evaluate(node: Node, inLibrary = false): Value {
    return evaluate(inLibrary ? node : this.#withWidths(node), this, inLibrary);
  }

  execute(statement: Node): null {
    evaluate(this.#withWidths(statement), this, false, true);
    return null;
  }

  /** Any later form may ask for the class of a number. */
  #withWidths(node: Node): Node {
    for (const step of this.#setup.splice(0)) evaluate(step, this, true);
    return keepWidths(node, Sight.classes, this.env.library);
  }

  primitive(name: string): Fn {
    const missing = (): never => {
      throw new Error(`the interpreter lacks the primitive ${name}`);
    };
    return (this.primitives[name] ?? missing) as Fn;
  }

  callCore(name: string, ...args: Value[]): Value {
    return (this.vars.libraryValue(coreId(name)) as Fn)(...args);
  }

  /** The message of whatever running code threw. An interrupt is no fault of that code, and goes on. */
  describeError(error: unknown): string {
    if (error instanceof Interrupted) throw error;
    if (error instanceof Fault) return error.message;
    if (error instanceof Error) return error instanceof RangeError ? "stack overflow" : error.message;
    return this.callCore("error-summary", error as Value) as string;
  }
}
