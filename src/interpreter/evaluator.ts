import type { BindingNode, DefNode, FnNode, InvokeNode, Node, TryNode } from "../analyzer/ast.ts";
import { isInlinedOnJvm } from "../analyzer/inlined-on-jvm.ts";
import {
  calledId,
  fnNode,
  globalNode,
  indirectVector,
  isDirectVector,
  primitive,
} from "../analyzer/nodes.ts";
import type { Span } from "../diagnostics/diagnostic.ts";
import { pollInterrupt } from "../system/interrupt-flag.ts";
import { ifCode } from "./branches.ts";
import { callCode, evaluateAll, invokeCode, methodCode, primitiveCode } from "./calls.ts";
import { type ClosureMaker, compileClosure } from "./closures.ts";
import { directCall } from "./direct-calls.ts";
import { type Code, type Frame, FrameLayout } from "./frames.ts";
import type { Runtime } from "./runtime.ts";
import { arithmeticShortcut, primitiveShortcut } from "./shortcuts.ts";
import { endTrace, passing, traced } from "./traces.ts";
import { isCatchable, runsCleanup } from "./uncatchable.ts";
import type { Fn, Value } from "./values.ts";
import { wholeDoubleArithmetic } from "./whole-doubles.ts";

/** What a loop's body gives to go round again. */
const again: Value = {};

/** Turns a tree into closures and runs them. Library code is linked to the library's own definitions. */
export function evaluate(node: Node, runtime: Runtime, inLibrary: boolean, isStatement = false): Value {
  const layout = new FrameLayout();
  const compiler = new Compiler(runtime, inLibrary);
  // A `def` whose value nobody wants needs no `Var`.
  const code =
    isStatement && node.op === "def" ? compiler.definition(node, layout) : compiler.compile(node, layout, []);
  return code(new Array<Value>(layout.size));
}

class Compiler {
  readonly #runtime: Runtime;
  readonly #inLibrary: boolean;

  constructor(runtime: Runtime, inLibrary: boolean) {
    this.#runtime = runtime;
    this.#inLibrary = inLibrary;
  }

  /** `loopSlots` are where a `recur` in this node stores its values. */
  compile(node: Node, layout: FrameLayout, loopSlots: readonly number[]): Code {
    const watch = this.#inLibrary ? undefined : this.#runtime.watch;
    const usual = (inner: Node): Code => this.#compile(inner, layout, loopSlots);
    return watch?.(node, usual) ?? usual(node);
  }

  #compile(node: Node, layout: FrameLayout, loopSlots: readonly number[]): Code {
    const runtime = this.#runtime;
    const child = (inner: Node): Code => this.compile(inner, layout, loopSlots);
    switch (node.op) {
      case "literal": {
        const value = runtime.data.literal(node.value);
        return () => value;
      }
      case "local":
        return layout.reader(node.local);
      case "global":
        return runtime.vars.reader(node.id, this.#inLibrary);
      case "var":
        return () => runtime.vars.object(node.id, this.#inLibrary);
      case "def": {
        const define = this.definition(node, layout);
        return (frame) => (define(frame) ? runtime.vars.definitionResult(node.id) : null);
      }
      case "do": {
        const statements = node.body.map(child);
        const result = statements.pop() as Code;
        return (frame) => {
          for (let index = 0; index < statements.length; index++) (statements[index] as Code)(frame);
          return result(frame);
        };
      }
      case "if":
        return ifCode(node, child, layout, runtime);
      case "and":
      case "or": {
        const [left, right] = [child(node.left), child(node.right)];
        const stopsOnTruth = node.op === "or";
        return (frame) => {
          const value = left(frame);
          return (value !== false && value !== null) === stopsOnTruth ? value : right(frame);
        };
      }
      case "let":
      case "loop":
        return this.#bindings(node, layout, loopSlots);
      case "letfn":
        return this.#letfn(node, layout, loopSlots);
      case "join":
      case "jump":
        throw new Error("the interpreter does not run optimised code");
      case "recur":
        return recurCode(node.args.map(child), loopSlots);
      case "fn": {
        const maker = this.#closure(node, layout);
        return (frame) => {
          const captured: Value[] = [];
          maker.capture(captured, frame);
          return maker.instantiate(captured);
        };
      }
      case "invoke": {
        const args = node.args.map(child);
        if (node.callee.op === "primitive" && ["opening", "relay"].includes(node.callee.name))
          return traced(runtime.heads.openingCall(child(node.callee), args), this.#site(node));
        const callee = this.#callee(node, child);
        const shortcut =
          wholeDoubleArithmetic(node, callee, args, runtime) ??
          arithmeticShortcut(node, callee, args, runtime);
        if (shortcut) return traced(shortcut, this.#site(node));
        const known = this.#inLibrary ? runtime.env.global(calledId(node) ?? "") : undefined;
        if (!known?.signature) return invokeCode(runtime.objects, callee, args, this.#site(node));
        const isDirect = !known.dynamic && known.signature.fixed.includes(args.length);
        return isDirect
          ? directCall(() => runtime.vars.libraryValue(known.id) as Fn, layout.operands(node.args, args))
          : callCode(callee as (frame: Frame) => Fn, args);
      }
      case "primitive": {
        const args = node.args.map(child);
        const code =
          node.name === "call"
            ? callCode(args[0] as (frame: Frame) => Fn, args.slice(1))
            : (primitiveShortcut(node, args, layout, runtime) ??
              primitiveCode(runtime.primitive(node.name), layout.operands(node.args, args)));
        return traced(code, this.#site(node));
      }
      case "method":
        return traced(
          methodCode(runtime, node.name, node.args.map(child), node.reflective),
          this.#site(node),
        );
      case "try":
        return tryCode(node, layout, child);
      case "throw": {
        const exception = child(node.exception);
        const site = this.#site(node);
        return (frame) => {
          throw passing(exception(frame), site, frame);
        };
      }
      case "vector": {
        if (!isDirectVector(node.items)) return child(indirectVector(node.items));
        return child(primitive("tuple", globalNode("jolt.ShortVector"), ...node.items));
      }
      case "constant": {
        let value: Value | undefined;
        return () => {
          value ??= evaluate(node.value, runtime, this.#inLibrary);
          return value;
        };
      }
      case "release": {
        const firstInner = layout.size;
        const value = child(node.value);
        const inner = Array.from({ length: layout.size - firstInner }, (_, index) => firstInner + index);
        const slots = [...node.locals.map((local) => layout.slotOf(local) as number), ...inner];
        return (frame) => {
          const result = value(frame);
          for (const slot of slots) frame[slot] = null;
          return result;
        };
      }
    }
  }

  #callee(call: InvokeNode, child: (node: Node) => Code): Code {
    const { env, heads, vars, watch } = this.#runtime;
    if (this.#inLibrary) return child(call.callee);
    return !watch && isInlinedOnJvm(call, env.library)
      ? vars.reader(calledId(call) as string, true)
      : heads.guard(call, child(call.callee));
  }

  #site({ span }: { readonly span?: Span | undefined }): Span | undefined {
    return this.#inLibrary ? undefined : span;
  }

  /** The code gives false when it leaves the var alone. */
  definition(node: DefNode, layout: FrameLayout): Code {
    const { vars } = this.#runtime;
    const init = node.init && this.compile(node.init, layout, []);
    const meta = node.meta && this.compile(node.computesMeta ? node.meta : fnNode([], node.meta), layout, []);
    return (frame) => {
      if (node.once && vars.isBound(node.id)) return false;
      if (init) vars.bind(node.id, init(frame));
      if (meta) vars.describe(node.id, meta(frame));
      return true;
    };
  }

  #bindings(node: BindingNode, layout: FrameLayout, outerSlots: readonly number[]): Code {
    const inits: Code[] = [];
    const slots = node.bindings.map(({ local, init }) => {
      inits.push(this.compile(init, layout, []));
      return layout.declare(local);
    });
    const body = this.compile(node.body, layout, node.op === "loop" ? slots : outerSlots);
    const [init, slot] = [inits[0] as Code, slots[0] as number];
    if (node.op === "let" && inits.length === 1) {
      return (frame) => {
        frame[slot] = init(frame);
        return body(frame);
      };
    }
    if (node.op === "let") {
      return (frame) => {
        for (let index = 0; index < inits.length; index++)
          frame[slots[index] as number] = (inits[index] as Code)(frame);
        return body(frame);
      };
    }
    return (frame) => {
      for (let index = 0; index < inits.length; index++)
        frame[slots[index] as number] = (inits[index] as Code)(frame);
      let result = body(frame);
      while (result === again) {
        pollInterrupt();
        result = body(frame);
      }
      return result;
    };
  }

  #letfn(node: BindingNode, layout: FrameLayout, loopSlots: readonly number[]): Code {
    const slots = node.bindings.map(({ local }) => layout.declare(local));
    const makers = node.bindings.map(({ init }) => this.#closure(init as FnNode, layout));
    const body = this.compile(node.body, layout, loopSlots);
    return (frame) => {
      const captured = makers.map((maker, index) => {
        const values: Value[] = [];
        frame[slots[index] as number] = maker.instantiate(values);
        return values;
      });
      for (const [index, maker] of makers.entries()) maker.capture(captured[index] as Value[], frame);
      return body(frame);
    };
  }

  #closure(node: FnNode, outer: FrameLayout): ClosureMaker {
    const restSeq = this.#runtime.vars.reader("clojure.core/rest-seq", true);
    const maker = compileClosure(
      node,
      outer,
      (body, layout) => this.compile(body, layout, []),
      (args) => (args.length === 0 ? null : (restSeq(args) as Fn)(args, 0)),
    );
    if (!this.#runtime.watch) return maker;
    const source = this.#inLibrary ? undefined : { node, locals: maker.locals };
    const instantiate = (captured: Value[]): Fn => {
      const fn = maker.instantiate(captured);
      fn.captured = captured;
      fn.source = source;
      return fn;
    };
    return { ...maker, instantiate };
  }
}

function recurCode(args: readonly Code[], slots: readonly number[]): Code {
  const [first, second] = args as [Code, Code];
  const [firstSlot, secondSlot] = slots as [number, number];
  if (args.length === 1) {
    return (frame) => {
      frame[firstSlot] = first(frame);
      return again;
    };
  }
  if (args.length === 2) {
    return (frame) => {
      const value = first(frame);
      frame[secondSlot] = second(frame);
      frame[firstSlot] = value;
      return again;
    };
  }
  if (args.length === 3) {
    const [third, thirdSlot] = [args[2] as Code, slots[2] as number];
    return (frame) => {
      const value = first(frame);
      const secondValue = second(frame);
      frame[thirdSlot] = third(frame);
      frame[secondSlot] = secondValue;
      frame[firstSlot] = value;
      return again;
    };
  }
  return (frame) => {
    const values = evaluateAll(args, frame);
    for (let index = 0; index < values.length; index++)
      frame[slots[index] as number] = values[index] as Value;
    return again;
  };
}

function tryCode(node: TryNode, layout: FrameLayout, child: (node: Node) => Code): Code {
  const body = child(node.body);
  const errorSlot = node.handler ? layout.declare(node.handler.error) : 0;
  const handler = node.handler && child(node.handler.body);
  const cleanup = node.cleanup && child(node.cleanup);
  const handled: Code = !handler
    ? body
    : (frame) => {
        try {
          return body(frame);
        } catch (error) {
          if (!isCatchable(error)) throw error;
          frame[errorSlot] = error as Value;
          const result = handler(frame);
          endTrace(error);
          return result;
        }
      };
  if (!cleanup) return handled;
  return (frame) => {
    let result: Value;
    try {
      result = handled(frame);
    } catch (error) {
      if (runsCleanup(error)) cleanup(frame);
      throw error;
    }
    cleanup(frame);
    return result;
  };
}
