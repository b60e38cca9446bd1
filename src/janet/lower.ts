import type { Binding, BindingNode, FnNode, Local, Node, TryNode } from "../analyzer/ast.ts";
import {
  arityFor,
  calledId,
  indirectVector,
  isDirectVector,
  isMereRead,
  newLocal,
  selector,
} from "../analyzer/nodes.ts";
import { contains, finalLoop, usesLocal, visit } from "../analyzer/walk.ts";
import { isTyped } from "../ir/primitives.ts";
import { patternAfter } from "../optimize/destructure.ts";
import { isSame } from "../system/same.ts";
import {
  assignment,
  block,
  brackets,
  call,
  conditional,
  global,
  isBinder,
  isCallTo,
  keyword,
  located,
  nil,
  symbol,
} from "./build.ts";
import { hasSpareSlots, looseStatements } from "./fit-limits.ts";
import type { JanetForm } from "./forms.ts";
import { type Bindings, LibraryBindings } from "./library-bindings.ts";
import { lowerData } from "./lower-data.ts";
import { lowerFunction } from "./lower-functions.ts";
import { bindParameters } from "./lower-joins.ts";
import { lowerLoop } from "./lower-loops.ts";
import { lowerLiteral, lowerPrimitive } from "./lower-primitives.ts";
import { mergedConditional, withoutCarrier } from "./merge-branches.ts";
import { LocalNames } from "./names.ts";
import { shareVariables } from "./share-variables.ts";

/** Turns a node in tail position into statements; loops use it to catch results and `recur`. */
export type Finish = (node: Node) => JanetForm[];

/** A function is given `ownName`, by which it can call itself before its definition is complete. */
export function lowerExpression(written: Node, bindings: Bindings, ownName?: string): JanetForm {
  const lowering = new Lowering(written, bindings);
  const node = lowering.root;
  return node.op === "fn" && ownName ? lowerFunction(node, lowering, symbol(ownName)) : lowering.value(node);
}

/** The lowering of one top-level form. */
export class Lowering {
  readonly bindings: Bindings;
  readonly names: LocalNames;
  /** The form to lower. */
  readonly root: Node;
  /** A loop's variables stay in scope after it, and other locals may share them. */
  readonly isTidy: boolean;
  readonly #variables = new Set<number>();
  readonly #localFunctions = new Map<number, FnNode>();
  readonly #released = new Set<number>();

  constructor(written: Node, bindings: Bindings) {
    this.bindings = bindings;
    this.isTidy =
      bindings.optimizes === true && contains(written, ({ op }) => op === "loop") && hasSpareSlots(written);
    const root = this.isTidy ? shareVariables(written) : written;
    this.root = root;
    const reserved = new Set<string>();
    visit(root, (node) => {
      const { op } = node;
      if (op === "primitive") reserved.add(bindings.library.primitive(node.name)?.janet ?? "");
      if (op === "global" || op === "def") reserved.add(bindings.name(node.id));
      if (op === "release") for (const local of node.locals) this.#released.add(local.id);
    });
    this.names = new LocalNames(root, reserved);
  }

  get isLibrary(): boolean {
    return this.bindings instanceof LibraryBindings;
  }

  readonly asValue: Finish = (node) =>
    node.op === "loop" ? lowerLoop(node, this, this.asValue) : [this.#expression(node)];

  readonly asEffect: Finish = (node) => {
    if (node.op === "loop") return lowerLoop(node, this, this.asEffect);
    if (node.op === "local") this.names.read(node.local);
    if (node.op === "primitive" && node.name === "raw-double") return [];
    return isMereRead(node) ? [] : [this.#expression(node)];
  };

  value(node: Node): JanetForm {
    if (node.op === "local" || node.op === "literal" || node.op === "global" || node.op === "invoke")
      return this.#expression(node);
    return this.scoped(this.statements(node, this.asValue));
  }

  /** Statements as one form: a `let` if they start by naming values. */
  scoped(statements: readonly JanetForm[]): JanetForm {
    const count = statements.findIndex((form) => !isCallTo(form, "def"));
    if (count <= 0) return block(statements);
    const pairs = statements
      .slice(0, count)
      .flatMap((form) => (form.kind === "call" ? form.items.slice(1) : []));
    return call(global("let"), brackets(pairs), ...statements.slice(count));
  }

  statements(node: Node, finish: Finish): JanetForm[] {
    switch (node.op) {
      case "do": {
        const effects = node.body.slice(0, -1).map((child) => this.statements(child, this.asEffect));
        const scoped = effects
          .filter((forms) => forms.length > 0)
          .flatMap((forms) => (definesNames(forms) ? [this.scoped(forms)] : forms));
        // A function body never frees the slots of its statements, but a `do` does.
        const grouped = scoped.length > looseStatements ? [call(symbol("do"), ...scoped)] : scoped;
        return [...grouped, ...this.statements(node.body.at(-1) as Node, finish)];
      }
      case "let": {
        const [bindings, body] = [this.#bindAll(node.bindings), this.statements(node.body, finish)];
        return this.isTidy ? withoutCarrier(bindings, body) : [...bindings, ...body];
      }
      case "join":
        return [...bindParameters(node, this), ...this.statements(node.body, finish)];
      case "letfn":
        return [...this.#bindFunctions(node), ...this.statements(node.body, finish)];
      case "if": {
        const test = this.#test(node.test);
        const consequent = this.statements(node.consequent, finish);
        const alternative = this.statements(node.alternative, finish);
        return this.isTidy
          ? mergedConditional(test, consequent, alternative)
          : [conditional(test, consequent, alternative)];
      }
      default:
        return finish(node);
    }
  }

  bind({ local, init }: Binding, binder: "def" | "var"): JanetForm[] {
    if (binder === "def" && !this.names.isRead(local)) {
      const effects = this.statements(init, this.asEffect);
      return definesNames(effects) && !this.#isFlat(init) ? [this.scoped(effects)] : effects;
    }
    if (binder === "def" && init.op === "fn") this.#localFunctions.set(local.id, init);
    const isCursor = binder === "var" && init.op === "release";
    if (!isCursor && !this.isReleased(local)) {
      const forms = this.#isFlat(init) ? this.statements(init, this.asValue) : [this.value(init)];
      const value = forms.pop() as JanetForm;
      if (this.isVariable(local)) return [...forms, ...assignment(symbol(this.names.peek(local)), value)];
      if (binder === "def" && local.name === "result" && declares(forms, value)) {
        this.names.adopt(local, value.name);
        return forms;
      }
      if (binder === "var" && this.isTidy) this.#variables.add(local.id);
      return [...forms, call(symbol(binder), symbol(this.names.declare(local)), value)];
    }
    const value = this.value(isCursor ? init.value : init);
    const cleared = isCursor ? init.locals.map((source) => symbol(this.names.read(source))) : [];
    return [call(global("jolt/cursor"), symbol(this.names.declare(local)), value, ...cleared)];
  }

  #isFlat(init: Node): boolean {
    return this.isTidy && finalLoop(init) !== undefined;
  }

  /** True for a local that has been declared as a Janet variable, and so is only set when it is bound again. */
  isVariable({ id }: Local): boolean {
    return this.#variables.has(id);
  }

  /** The parts of one raw array that follow it are bound by a pattern, which is also the quickest way. */
  #bindAll(bindings: readonly Binding[]): JanetForm[] {
    const forms: JanetForm[] = [];
    for (let index = 0; index < bindings.length; index++) {
      const binding = bindings[index] as Binding;
      const parts = patternAfter(bindings, index);
      if (!parts) {
        forms.push(...this.bind(binding, isTyped(binding.init, "variable") ? "var" : "def"));
        continue;
      }
      const value = this.value(binding.init);
      const pattern = [newLocal("_"), ...parts.map(({ local }) => local)];
      forms.push(
        call(symbol("def"), brackets(pattern.map((local) => symbol(this.names.declare(local)))), value),
      );
      index += parts.length;
    }
    return forms;
  }

  /** A local that exists only in the lowered code. Its name is safe until `names.read` is called on it. */
  temporary(name: string): { local: Local; name: JanetForm } {
    const local = newLocal(name);
    this.names.hold(local);
    return { local, name: symbol(this.names.declare(local)) };
  }

  #bindFunctions({ bindings }: BindingNode): JanetForm[] {
    const isUsedEarly = (index: number): boolean =>
      bindings.slice(0, index + 1).some(({ init }) => usesLocal(init, (bindings[index] as Binding).local.id));
    const early = new Set(bindings.filter((_, index) => isUsedEarly(index)));
    for (const { local, init } of early) {
      this.names.hold(local);
      this.#localFunctions.set(local.id, init as FnNode);
    }
    const declarations = [...early].map(({ local }) =>
      call(symbol("var"), symbol(this.names.declare(local)), nil),
    );
    const definitions = bindings.flatMap((binding) => {
      if (!early.has(binding)) return this.bind(binding, "def");
      const value = this.value(binding.init);
      return [call(symbol("set"), symbol(this.names.read(binding.local)), value)];
    });
    return [...declarations, ...definitions];
  }

  /** Janet keeps a test's value in a slot for as long as the branch runs, so it must not be a released sequence. */
  #test(node: Node): JanetForm {
    const test = this.value(node);
    const isReleased = (arg: Node): boolean => arg.op === "local" && this.#released.has(arg.local.id);
    const givesSeq =
      node.op === "invoke" && this.bindings.library.global(calledId(node) ?? "")?.returns === "seq";
    return givesSeq && node.args.some(isReleased) ? call(global("jolt/some?"), test) : test;
  }

  isReleased({ id }: Local): boolean {
    return this.#released.has(id);
  }

  knowFunction(local: Local, fn: FnNode): void {
    this.#localFunctions.set(local.id, fn);
  }

  /** Janet reads a var operand only when it makes the call, after the later operands have run. */
  operands(nodes: readonly Node[]): JanetForm[] {
    return nodes.map((node, index) => {
      const form = this.value(node);
      const isVar =
        node.op === "global"
          ? this.bindings.isMutable(node.id)
          : node.op === "local" && this.#released.has(node.local.id);
      const mayChange = isVar && nodes.slice(index + 1).some(mayHaveEffects);
      return mayChange ? call(global("identity"), form) : form;
    });
  }

  #expression(node: Node): JanetForm {
    const data = (node.op === "vector" || node.op === "invoke") && !this.isLibrary && lowerData(node, this);
    if (data) return data;
    switch (node.op) {
      case "literal":
        return lowerLiteral(node.value);
      case "local":
        return symbol(this.names.read(node.local));
      case "global":
        return this.bindings.read(node.id);
      case "def":
        return call(symbol("set"), this.bindings.read(node.id), this.value(node.init as Node));
      case "and":
      case "or": {
        const [left, right] = [this.value(node.left), this.value(node.right)];
        return call(global(node.op), left, ...(isCallTo(right, node.op) ? right.items.slice(1) : [right]));
      }
      case "fn":
        return lowerFunction(node, this);
      case "invoke":
        return located(this.#invocation(node.callee, node.args), node.span);
      case "primitive":
        return located(lowerPrimitive(node, this), node.span);
      case "method": {
        const head = global(node.reflective ? "jolt/method" : "jolt/send");
        return {
          kind: "call",
          items: [head, keyword(selector(node.name, node.args.length)), ...this.operands(node.args)],
          span: node.span,
        };
      }
      case "try":
        return this.#try(node);
      case "throw":
        return { kind: "call", items: [global("jolt/throw"), this.value(node.exception)], span: node.span };
      case "vector":
        if (!isDirectVector(node.items)) return this.value(indirectVector(node.items));
        return call(global("jolt/vector"), ...this.operands(node.items));
      case "constant":
        return this.value(node.value);
      case "release": {
        const value = this.value(node.value);
        const cleared = node.locals.map((local) => symbol(this.names.read(local)));
        // A loop's first value is released too, and a later pass may have moved it. Nothing there opens a box.
        return isCallTo(value, "rt/hand-off")
          ? call(global("jolt/hand-off"), ...value.items.slice(1), ...cleared)
          : value;
      }
      default:
        throw new Error(`a ${node.op} node cannot be lowered here`);
    }
  }

  #invocation(callee: Node, args: readonly Node[]): JanetForm {
    const direct = callee.op === "global" ? this.bindings.callee(callee.id, args.length) : undefined;
    if (direct) return call(direct, ...this.operands(args));
    if (callee.op === "primitive" && (callee.name === "opening" || callee.name === "relay"))
      return call(global(`jolt/${callee.name}`), this.value(callee.args[0] as Node), ...this.operands(args));
    const fn =
      callee.op === "fn"
        ? callee
        : callee.op === "local"
          ? this.#localFunctions.get(callee.local.id)
          : undefined;
    const target = this.value(callee);
    return call(
      ...(fn && arityFor(fn, args.length) ? [] : [global("jolt/call")]),
      target,
      ...this.operands(args),
    );
  }

  #try({ body, handler, cleanup }: TryNode): JanetForm {
    let form = this.value(body);
    if (handler) {
      const error = brackets([symbol(this.names.declare(handler.error))]);
      form = call(global("jolt/try"), form, call(error, ...this.statements(handler.body, this.asValue)));
    }
    return cleanup ? call(global("jolt/finally"), form, ...this.statements(cleanup, this.asEffect)) : form;
  }
}

function definesNames(forms: readonly JanetForm[]): boolean {
  return forms.some((form) => isBinder(form));
}

/** True when the value is a variable of these statements. */
function declares(forms: readonly JanetForm[], value: JanetForm): value is JanetForm & { kind: "symbol" } {
  return forms.some((form) => isCallTo(form, "var") && isSame(form.items[1], value));
}

function mayHaveEffects(node: Node): boolean {
  return !["literal", "local", "global", "fn"].includes(node.op);
}
