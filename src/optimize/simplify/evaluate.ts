// Runs a form as far as the compiler can, and writes down the rest.
import { functionKinds, kind, ordinaryKinds } from "../../analysis/shapes.ts";
import type { Arity, BindingNode, FnNode, IfNode, Local, Node, TryNode } from "../../analyzer/ast.ts";
import { ifNode, isLocal } from "../../analyzer/nodes.ts";
import { contains, recurs } from "../../analyzer/walk.ts";
import type { Span } from "../../diagnostics/diagnostic.ts";
import { withCaller } from "../../ir/name-sites.ts";
import { type Attempt, kindsOf } from "./attempt.ts";
import { evaluateCall } from "./calls.ts";
import { constantValue, dataValue, isKnownData, vectorOf } from "./data.ts";
import { evaluateLoop, evaluateRecur } from "./loops.ts";
import { evaluatePrimitive } from "./primitives.ts";
import {
  type Closure,
  type Env,
  endsOf,
  innerEnv,
  isNilValue,
  literal,
  lookUp,
  naming,
  nil,
  type Result,
  type Step,
  type Value,
} from "./values.ts";

export function evaluate(node: Node, env: Env, run: Attempt): Result {
  run.effort++;
  switch (node.op) {
    case "literal":
      return literal(node);
    case "local":
      return lookUp(env, node.local);
    case "global":
      return globalValue(node, run);
    case "constant":
      return constantValue(node, run);
    case "invoke":
      return evaluateCall(node, env, run);
    case "primitive":
      return evaluatePrimitive(node, env, run);
    case "if":
      return evaluateIf(node, env, run);
    case "and":
    case "or": {
      const left = value(node.left, env, run);
      const truth = run.truthHere(left);
      if (truth !== undefined) return truth === (node.op === "and") ? evaluate(node.right, env, run) : left;
      const first = run.use(left);
      const right = run.branchOn(left, node.op === "and", () => evaluate(node.right, env, run));
      const kinds = kindsOf(right.result) | (node.op === "and" ? kind.falsy : left.kinds);
      return run.emit({ op: node.op, left: first, right: run.close(right) }, kinds);
    }
    case "do":
      for (const statement of node.body.slice(0, -1)) {
        const mark = run.block.steps.length;
        const result = value(statement, env, run);
        if (env.origin !== "library") run.enclose(result.known ? nil : result, mark);
      }
      return evaluate(node.body.at(-1) as Node, env, run);
    case "let":
      return evaluateLet(node, env, run);
    case "letfn":
      return isSequential(node) && !run.around.isLibrary
        ? evaluateLet(node, env, run)
        : evaluateLetfn(node, env, run);
    case "loop":
      return evaluateLoop(node, env, run);
    case "recur":
      return evaluateRecur(node.args, env, run);
    case "fn":
      return closureValue(node, env, run);
    case "vector":
      return dataValue(vectorOf(operands(node.items, env, run)), run);
    case "try":
      return evaluateTry(node, env, run);
    case "throw": {
      const exception = run.use(value(node.exception, env, run));
      const thrown: Node = { op: "throw", exception, span: spanOf(node, env, run) };
      run.party?.record(thrown);
      return { is: "jump", node: thrown };
    }
    case "method": {
      const args = operands(node.args, env, run).map(run.use);
      return run.perform({ ...node, args, span: spanOf(node, env, run) }, run.unknownKinds);
    }
    case "def":
      return run.perform(
        { ...node, init: node.init && run.use(value(node.init, env, run)) },
        run.unknownKinds,
      );
    case "var":
      return { is: "value", kinds: kind.object, node };
    case "join":
    case "jump":
    case "release":
      throw new Error(`a ${node.op} is written only once a form is simplified`);
  }
}

export function value(node: Node, env: Env, run: Attempt): Value {
  return run.settle(evaluate(node, env, run));
}

/** Its steps stay inside it if it is written as a scope, or if an earlier operand would otherwise need a name. */
export function operand(node: Node, env: Env, run: Attempt, followsStep = false): Value {
  const mark = run.block.steps.length;
  return enclosed(value(node, env, run), mark, followsStep || isScope(node), env, run);
}

export function enclosed(result: Value, mark: number, isWanted: boolean, env: Env, run: Attempt): Value {
  const isOwn = env.origin !== "library" || run.around.isLibrary;
  return isWanted && isOwn && !result.known ? run.enclose(result, mark) : result;
}

export function isScope(node: Node): boolean {
  return node.op === "let" || node.op === "do";
}

export function operands(
  nodes: readonly Node[],
  env: Env,
  run: Attempt,
  start = run.block.steps.length,
): Value[] {
  const values: Value[] = [];
  for (let index = 0; index < nodes.length; index++)
    values.push(operand(nodes[index] as Node, env, run, run.block.steps.length > start));
  return values;
}

/** Where a trace is to place a node. The library's templates stand where the call that they replace does. */
export function spanOf(
  { span }: { readonly span?: Span | undefined },
  env: Env,
  run: Attempt,
): Span | undefined {
  if (!span || (env.origin === "library" && !run.around.isLibrary)) return run.span;
  const caller = env.caller?.owner === span.owner ? env.caller?.caller : env.caller;
  return caller ? withCaller(span, caller) : span;
}

function globalValue(node: Node & { op: "global" }, run: Attempt): Value {
  const { around } = run;
  const provided = around.library.global(node.id);
  const code = provided?.inline && !provided.signature ? around.library.code(node.id) : undefined;
  if (code?.op === "literal") return literal(code);
  if ((!provided || around.isLibrary) && !around.isSteady(node.id))
    return run.perform(node, run.unknownKinds);
  let kinds = (provided?.shape ?? around.described(node.id)?.shape)?.kinds ?? run.unknownKinds;
  if (provided?.signature) kinds = kind.function;
  if (provided?.marker) kinds = kind.marker;
  return {
    is: "value",
    kinds: kinds & (run.unknownKinds | kind.marker),
    node,
    known: { is: "global", id: node.id },
  };
}

function evaluateIf(node: IfNode, env: Env, run: Attempt): Result {
  run.tested = node.test;
  const test = operand(node.test, env, run);
  const truth = run.truthHere(test);
  if (truth !== undefined) return evaluate(truth ? node.consequent : node.alternative, env, run);
  const tested = run.use(test);
  return {
    is: "compound",
    isLoop: false,
    branches: [node.consequent, node.alternative].map((way, index) =>
      run.branchOn(test, index === 0, () => evaluate(way, env, run)),
    ),
    build: ([consequent, alternative]) => ifNode(tested, consequent as Node, alternative as Node),
  };
}

/** Gives a local its value, and the value the local's name unless it has a better one. */
export function bind(local: Local, bound: Value, namedBy: number, env: Env, run: Attempt): void {
  let named = bound;
  const { node, known, kinds } = bound;
  if (node && known && namedBy === naming.program && env.origin === "form")
    named = run.postpone(known, kinds, () => node);
  const { step } = named;
  if (step && step.namedBy < namedBy && !isPlaceholderName(local.name, step)) {
    // An item of a fused pipeline keeps the name that the program's function gives it.
    step.namedBy = step.namedBy === naming.library && namedBy === naming.parameter ? naming.program : namedBy;
    Object.assign(step.local, { name: local.name });
  }
  env.values.set(local.id, named);
}

function isPlaceholderName(name: string, step: Step): boolean {
  return step.namedBy > naming.nobody && /^[%_]|^p\d*__/.test(name);
}

/** True when the first thing that a body does is to test the local. */
function startsByTesting(body: Node, local: Local): boolean {
  return body.op === "if" && contains(body.test, (node) => isLocal(node, local));
}

function evaluateLet({ bindings, body }: BindingNode, outer: Env, run: Attempt): Result {
  const isTemplate = outer.origin === "library" && !run.around.isLibrary;
  const namedBy = outer.origin === "library" ? naming.library : naming.program;
  for (let index = 0; index < bindings.length; index++) {
    const { local, init } = bindings[index] as (typeof bindings)[number];
    const mark = run.block.steps.length;
    const result = evaluate(init, outer, run);
    const isTested = isTemplate && index === bindings.length - 1 && startsByTesting(body, local);
    if (isTested && result.is === "compound" && endsOf(result).some(isDecisive))
      return run.distribute(result, isDecisive, recurs(body), (end) => {
        const env = innerEnv(outer);
        bind(local, end, namedBy, env, run);
        return evaluate(body, env, run);
      });
    bind(local, enclosed(run.settle(result), mark, isScope(init), outer, run), namedBy, outer, run);
  }
  return evaluate(body, outer, run);
}

/** A test of such a value comes out the same every time. */
function isDecisive(end: Value): boolean {
  return end.kinds === kind.reduced || end.kinds === kind.marker || isNilValue(end) || isKnownData(end);
}

/** True when each function names only those before it. */
function isSequential({ bindings }: BindingNode): boolean {
  const unbound = new Set(bindings.map(({ local }) => local.id));
  return bindings.every(
    ({ local, init }) =>
      !contains(init, (node) => node.op === "local" && unbound.has(node.local.id)) &&
      unbound.delete(local.id),
  );
}

function evaluateLetfn({ bindings, body }: BindingNode, env: Env, run: Attempt): Result {
  const locals = bindings.map(({ local }) => {
    const variable = run.variable(local.name, functionKinds, naming.program);
    env.values.set(local.id, variable);
    return (variable.step as Step).local;
  });
  const made = bindings.map(({ init }, index) => ({
    local: locals[index] as Local,
    init: run.close(run.branch(() => evaluate(init, env, run))),
  }));
  return {
    is: "compound",
    isLoop: false,
    branches: [run.branch(() => evaluate(body, env, run))],
    build: ([scope]) => ({ op: "letfn", bindings: made, body: scope as Node }),
  };
}

function evaluateTry({ body, handler, cleanup }: TryNode, env: Env, run: Attempt): Result {
  let kinds = 0;
  const part = (node: Node): Node => {
    const branch = run.branch(() => evaluate(node, env, run), true);
    kinds |= kindsOf(branch.result);
    return run.close(branch);
  };
  const error = handler && run.variable(handler.error.name, kind.object, naming.program);
  if (handler && error) env.values.set(handler.error.id, error);
  const node: Node = {
    op: "try",
    body: part(body),
    handler: handler && error && { error: (error.step as Step).local, body: part(handler.body) },
    cleanup: cleanup && part(cleanup),
  };
  return run.emit(node, kinds);
}

export function closureValue(fn: FnNode, env: Env, run: Attempt): Value {
  const party = env.origin === "library" ? run.party : undefined;
  const closure: Closure = { is: "closure", fn, env, site: run.site.at(fn), party, copies: new Map() };
  const span = spanOf(fn, env, run);
  return run.postpone(closure, kind.function, () => makeFunction(closure, span, run, true));
}

/** The code for a function that run time has to make. */
export function makeFunction(
  closure: Closure,
  span: Span | undefined,
  run: Attempt,
  repeats: boolean,
): FnNode {
  const { fn } = closure;
  const saved = { site: run.site, span: run.span, party: run.party, repeats: run.repeats };
  const own = span && withCaller(span, undefined);
  Object.assign(run, { site: closure.site, span: own, party: closure.party, repeats });
  const scope: Env = { ...innerEnv(closure.env), caller: undefined, loop: undefined };
  // The steps of a pipeline are given whatever the step before them has made.
  const kinds = scope.origin === "library" ? ordinaryKinds | kind.reduced | kind.marker : run.unknownKinds;
  const declare = (local: Local): Local => {
    const variable = run.variable(local.name, local === fn.self ? functionKinds : kinds, naming.program);
    scope.values.set(local.id, variable);
    return (variable.step as Step).local;
  };
  const self = fn.self && declare(fn.self);
  closure.resultKinds = 0;
  const arities = fn.arities.map((arity): Arity => {
    const [params, rest] = [arity.params.map(declare), arity.rest && declare(arity.rest)];
    const branch = run.functionBody(() => evaluate(arity.body, scope, run));
    closure.resultKinds = (closure.resultKinds ?? 0) | kindsOf(branch.result);
    return { params, rest, body: run.close(branch) };
  });
  Object.assign(run, saved);
  return { op: "fn", label: fn.label, self, arities, span: fn.span && own ? own : (own ?? fn.span) };
}
