// Boxes a byte, short, int or float where it leaves the expression that made it, as the JVM does.
// One that only meets arithmetic stays the long or double that the library gave.
import type { BindingNode, FnNode, InvokeNode, Local, MethodNode, Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { callbackArity } from "../../analyzer/globals.ts";
import {
  intMethods,
  isNarrowPrimitive,
  itemType,
  kindOfGlobal,
  type NarrowKind,
  narrowKind,
  noteNarrow,
} from "../../analyzer/narrow-numbers.ts";
import {
  booleanNode,
  callCore,
  calledCore,
  calledId,
  constant,
  coreId,
  globalNode,
  ifNode,
  invoke,
  localNode,
  newLocal,
  primitive,
  withOperands,
} from "../../analyzer/nodes.ts";
import { traitsOf } from "../../analyzer/traits.ts";
import { mapChildren, mapShared } from "../../analyzer/walk.ts";
import { Sight } from "./width-sight.ts";
import { argumentUse, primitiveUse, takesPrimitives, Use } from "./width-uses.ts";

/** The statement that a program starts with, if it needs one. */
export function widthsSetup(sight: Sight): Node[] {
  return sight >= Sight.negatives ? [callCore("keep-widths!", booleanNode(sight === Sight.classes))] : [];
}

/** The kind of a var that only ever holds one narrow number. Like a local, it is boxed where it is used. */
export type VarKinds = (id: string) => NarrowKind | undefined;

export function keepWidths(statement: Node, sight: Sight, library: Library, varKinds?: VarKinds): Node {
  if (sight === Sight.none) return statement;
  return new Boxer(sight, library, varKinds).rewrite(statement, Use.object);
}

/** The library reads what these methods of a program's types return as a long. */
const intCallbacks = /^(count|size|length|hashCode|hasheq|compareTo|compare|read|(last)?[iI]ndexOf)$/;
const intGetters = /^get(Value|Month|Date|Day|Hours|Minutes|Seconds)?$|^getAnd|AndGet$/;

class Boxer {
  readonly #sight: Sight;
  readonly #library: Library;
  readonly #varKinds: VarKinds | undefined;
  /** For each local, the most that its uses so far can see. */
  readonly #uses = new Map<number, Use>();
  /** Locals that hold what the JVM would have as a primitive. */
  readonly #primitives = new Set<number>();
  #loopLocals: readonly Local[] = [];

  constructor(sight: Sight, library: Library, varKinds: VarKinds | undefined) {
    this.#varKinds = varKinds;
    this.#sight = sight;
    this.#library = library;
  }

  rewrite(node: Node, use: Use): Node {
    const inner = this.#parts(node, use);
    const kind =
      narrowKind(node, this.#library) ?? (node.op === "global" ? this.#varKinds?.(node.id) : undefined);
    return kind && this.#shows(kind, use, node) ? callCore(`box-${kind}`, inner) : inner;
  }

  #shows(kind: NarrowKind, use: Use, node?: Node): boolean {
    if (kind === "float") return use >= Use.digits;
    if (use < Use.object || this.#sight < Sight.negatives) return false;
    return this.#sight === Sight.classes || !node || this.#called(node)?.returns !== "index";
  }

  #called(node: Node): ReturnType<Library["global"]> {
    return this.#library.global(calledId(node) ?? "");
  }

  #parts(node: Node, use: Use): Node {
    switch (node.op) {
      case "literal":
        return node;
      case "local":
        if (use > this.#useOf(node.local)) this.#uses.set(node.local.id, use);
        return node;
      case "global":
        return this.#functionValue(node.id, undefined) ?? node;
      case "do": {
        const last = node.body.length - 1;
        return {
          op: "do",
          body: node.body.map((each, at) => this.rewrite(each, at === last ? use : Use.value)),
        };
      }
      case "if":
        return ifNode(
          this.rewrite(node.test, Use.value),
          this.rewrite(node.consequent, use),
          this.rewrite(node.alternative, use),
        );
      case "and":
      case "or":
      case "release":
      case "constant":
      case "try":
        return mapChildren(node, (child) => this.rewrite(child, use));
      case "let":
        return this.#let(node, use);
      case "loop":
        return this.#loop(node, use);
      case "recur":
        return this.#withArguments(node, (arg, at) => this.#loopUse(this.#loopLocals[at] as Local, arg));
      case "invoke":
        return this.#call(node, use);
      case "method":
        return this.#method(node, use);
      case "primitive": {
        const definesMethods =
          node.name === "add-method" || (node.name === "make" && node.args[0]?.op === "constant");
        const args = node.args.map((arg, at) =>
          definesMethods && arg.op === "fn" && intCallbacks.test(arg.label ?? "")
            ? mapChildren(arg, (body) => this.#unboxed(body))
            : this.rewrite(arg, primitiveUse(node.name, at)),
        );
        return { ...node, args };
      }
      case "def": {
        const stored = this.#varKinds?.(node.id) ? Use.value : Use.object;
        const defined = mapChildren(node, (init) => this.rewrite(init, stored));
        return node.meta ? ({ ...defined, meta: this.rewrite(node.meta, Use.object) } as Node) : defined;
      }
      default:
        return mapChildren(node, (child) => this.rewrite(child, Use.object));
    }
  }

  #useOf({ id }: Local): Use {
    return this.#uses.get(id) ?? Use.value;
  }

  #withArguments<Call extends Extract<Node, { args: unknown }>>(
    node: Call,
    useOf: (arg: Node, position: number) => Use,
  ): Call {
    let position = 0;
    const args = mapShared(node.args, (arg) => this.rewrite(arg, useOf(arg, position++)));
    return args === node.args ? node : { ...node, args };
  }

  #isPrimitive(node: Node): boolean {
    if (node.op === "local" && this.#primitives.has(node.local.id)) return true;
    if (node.op === "method") return isNarrowPrimitive(node, this.#library) || intMethods.test(node.name);
    return isNarrowPrimitive(node, this.#library) || calledCore(node) === "aget";
  }

  /** A local of a known kind is boxed wherever it is used. Any other is boxed once, if some use can see that. */
  #let(node: BindingNode, use: Use): Node {
    for (const { local, init } of node.bindings) {
      noteNarrow(local, init, this.#library);
      if (this.#isPrimitive(init)) this.#primitives.add(local.id);
    }
    const body = this.rewrite(node.body, use);
    const bindings = node.bindings.toReversed().map(({ local, init }) => ({
      local,
      init: this.rewrite(init, narrowKind(init, this.#library) ? Use.value : this.#useOf(local)),
    }));
    return { op: "let", bindings: bindings.reverse(), body };
  }

  /** A loop's local that starts as a primitive is a long or a double. */
  #loop(node: BindingNode, use: Use): Node {
    for (const { local, init } of node.bindings) {
      const isArithmetic =
        calledCore(init) !== undefined && argumentUse(calledId(init) ?? "", 0, this.#library) === Use.value;
      const isNumber = init.op === "literal" ? /^(long|double)$/.test(init.value.kind) : isArithmetic;
      const isShort = /^(byte|short)$/.test(narrowKind(init, this.#library) ?? "");
      if ((isNumber || this.#isPrimitive(init)) && !isShort) this.#primitives.add(local.id);
    }
    const enclosing = this.#loopLocals;
    this.#loopLocals = node.bindings.map(({ local }) => local);
    const body = this.rewrite(node.body, use);
    this.#loopLocals = enclosing;
    const bindings = node.bindings.map(({ local, init }) => ({
      local,
      init: this.rewrite(init, this.#loopUse(local, init)),
    }));
    return { op: "loop", bindings, body };
  }

  #loopUse(local: Local, value: Node): Use {
    return this.#primitives.has(local.id) && this.#isPrimitive(value) ? Use.value : Use.object;
  }

  #call(node: InvokeNode, use: Use): Node {
    const id = this.#called(node)?.id;
    if (id === undefined) {
      const callee = node.callee.op === "global" ? node.callee : this.rewrite(node.callee, Use.object);
      return { ...this.#withArguments(node, () => Use.object), callee };
    }
    const [first] = node.args;
    const { sorts } = traitsOf(id, this.#library);
    const arity = callbackArity(node, this.#library);
    const callback =
      first?.op === "global" && arity && !sorts ? this.#functionValue(first.id, arity) : undefined;
    if (callback) return this.#call({ ...node, args: node.args.with(0, callback) }, use);
    if (id === coreId("aset") && node.args.length === 3 && use === Use.value) {
      const stored = this.#store(node);
      if (stored) return stored;
    }
    const isMath = !id.startsWith("clojure.core/");
    const args = node.args.map((arg, at) => {
      if (arg.op === "global" && !narrowKind(arg, this.#library) && sorts) return arg;
      if (arg.op === "fn" && sorts) return mapChildren(arg, (body) => this.rewrite(body, Use.digits));
      const wanted = argumentUse(id, at, this.#library);
      if (wanted !== "result") return takesPrimitives(id) ? this.#unboxed(arg) : this.rewrite(arg, wanted);
      const isWidened = isMath ? narrowKind(node, this.#library) !== undefined : this.#isPrimitive(arg);
      return this.rewrite(arg, isWidened ? Use.value : use);
    });
    return { ...node, callee: this.#twin(id, use, first) ?? node.callee, args };
  }

  /** An array of primitives takes the number unboxed. */
  #store(call: InvokeNode): Node | undefined {
    const [array, , item] = call.args as [Node, Node, Node];
    const kind = narrowKind(item, this.#library);
    const isPrimitive = itemType(array, this.#library) !== undefined;
    if (!isPrimitive && !(kind && this.#shows(kind, Use.object))) return undefined;
    const plain = this.#withArguments(call, () => Use.value);
    if (isPrimitive) return plain;
    return withOperands(plain.args, (operands) => {
      const [target, index, x] = operands as [Node, Node, Node];
      const holdsObjects = primitive("instance?", globalNode("jolt.ObjectArray"), target);
      return { ...call, args: [target, index, ifNode(holdsObjects, callCore(`box-${kind}`, x), x)] };
    });
  }

  /** A function whose result has the width of what it is given at run time. */
  #twin(id: string, use: Use, operand: Node | undefined): Node | undefined {
    if (use === Use.value) return undefined;
    if (id === coreId("aget") && this.#sight >= Sight.negatives && !itemType(operand, this.#library))
      return globalNode(coreId("aget-boxed"));
    const isUnknown = operand && !narrowKind(operand, this.#library) && this.#mayBeBoxed(operand);
    return id === "java.lang.Math/abs" && isUnknown ? globalNode(coreId("abs-boxed")) : undefined;
  }

  /** What stands for a library function that is used as a value, if it gives narrow numbers. */
  #functionValue(id: string, arity: number | undefined): Node | undefined {
    const signature = this.#library.global(id)?.signature;
    if (!signature) return undefined;
    const kind = kindOfGlobal(id, this.#library);
    if (!kind) return arity ? undefined : this.#twin(id, Use.object, undefined);
    if (!this.#shows(kind, Use.object, invoke(globalNode(id)))) return undefined;
    const arities = (arity ? [arity] : signature.fixed).map((count) => {
      const params = Array.from({ length: count }, () => newLocal("x"));
      const takes = this.#library.global(id)?.consumes?.[count];
      return { params, takes, body: invoke(globalNode(id), ...params.map(localNode)) };
    });
    const twin: FnNode = { op: "fn", label: id, arities };
    return arity ? twin : constant(callCore("boxing-twin", globalNode(id), this.rewrite(twin, Use.object)));
  }

  #method(node: MethodNode, use: Use): Node {
    const call = this.#withArguments(node, (_, at) => argumentUse(`.${node.name}`, at, this.#library) as Use);
    if (!node.reflective || this.#sight < Sight.negatives) return call;
    const boxer = intMethods.test(node.name) ? "int-result" : intGetters.test(node.name) && "get-result";
    const boxesResult = boxer && use === Use.object;
    const isSuspect = call.args.map(
      (arg, at) =>
        at > 0 && argumentUse(`.${node.name}`, at, this.#library) !== Use.value && this.#mayBeBoxed(arg),
    );
    if (!boxesResult && !isSuspect.includes(true)) return call;
    return withOperands(call.args, (operands) => {
      const receiver = operands[0] as Node;
      const args = operands.map((arg, at) =>
        isSuspect[at]
          ? ifNode(
              primitive("instance?", globalNode("jolt.NarrowInteger"), arg),
              callCore("java-argument", receiver, arg),
              arg,
            )
          : arg,
      );
      return boxesResult ? callCore(boxer, receiver, { ...call, args }) : { ...call, args };
    });
  }

  /** The node as code that takes no boxed integer needs it. */
  #unboxed(node: Node): Node {
    const rewritten = this.rewrite(node, Use.digits);
    const needsCheck =
      this.#sight >= Sight.negatives && !narrowKind(node, this.#library) && this.#mayBeBoxed(node);
    return needsCheck ? callCore("unbox-integer", rewritten) : rewritten;
  }

  #mayBeBoxed(node: Node): boolean {
    if (node.op === "literal" || node.op === "fn" || node.op === "vector") return false;
    const called = this.#called(node);
    if (!called || called.name.startsWith("box-")) return true;
    return (
      called.returns === undefined &&
      (argumentUse(called.id, 0, this.#library) !== Use.value || called.name === "abs-boxed")
    );
  }
}
