import type { BindingNode, Local, Node } from "../analyzer/ast.ts";
import { letNode, localNode, newLocal } from "../analyzer/nodes.ts";
import { contains, recurs, tails, usesLocal } from "../analyzer/walk.ts";
import { call, negateTest, nil, symbol } from "./build.ts";
import type { JanetForm } from "./forms.ts";
import type { Finish, Lowering } from "./lower.ts";

function isCaptured(local: Local, body: Node): boolean {
  return contains(body, (node) => node.op === "fn" && usesLocal(node, local.id));
}

function alwaysRecurs(node: Node): boolean {
  return tails(node).every((tail) => tail.op === "recur");
}

/** A loop becomes vars and a `while`. */
export function lowerLoop(node: BindingNode, lowering: Lowering, finish: Finish): JanetForm[] {
  const { names } = lowering;
  const locals = node.bindings.map(({ local }) => local);
  const whole = letNode(node.bindings, node.body);
  // A closure must keep the values of its own iteration, so it gets a copy of each var.
  const vars = locals.map((local) => (isCaptured(local, whole) ? newLocal(local.name) : local));
  const copy = (index: number): JanetForm[] => {
    const [local, variable] = [locals[index] as Local, vars[index] as Local];
    return local === variable
      ? []
      : [call(symbol("def"), symbol(names.declare(local)), symbol(names.peek(variable)))];
  };
  const setup = node.bindings.flatMap(({ init }, index) => {
    const variable = vars[index] as Local;
    names.hold(variable);
    const isNeededByLaterInit = node.bindings
      .slice(index + 1)
      .some((later) => usesLocal(later.init, (locals[index] as Local).id));
    return [...lowering.bind({ local: variable, init }, "var"), ...(isNeededByLaterInit ? copy(index) : [])];
  });
  const copies = locals.flatMap((_, index) => copy(index));
  const orRecur =
    (otherwise: Finish): Finish =>
    (tail) =>
      tail.op === "recur" ? assign(vars, tail.args, lowering) : otherwise(tail);
  const done = (): void => {
    for (const variable of vars) names.read(variable);
  };

  const { body } = node;
  if (body.op === "if" && copies.length === 0) {
    const [again, exit] = recurs(body.consequent)
      ? [body.consequent, body.alternative]
      : [body.alternative, body.consequent];
    if (alwaysRecurs(again) && !recurs(exit)) {
      const test = lowering.value(body.test);
      const steps = lowering.statements(again, orRecur(finish));
      done();
      const loop = call(symbol("while"), again === body.consequent ? test : negateTest(test), ...steps);
      return [...setup, loop, ...lowering.statements(exit, finish)];
    }
  }

  const givesNil = tails(body).every(
    (tail) =>
      tail.op === "recur" || tail.op === "throw" || (tail.op === "literal" && tail.value.kind === "nil"),
  );
  const result = finish === lowering.asEffect || givesNil ? undefined : lowering.temporary("result");
  const leave: Finish = (tail) => {
    const kept =
      result && tail.op !== "throw"
        ? [call(symbol("set"), result.name, lowering.value(tail))]
        : lowering.asEffect(tail);
    return tail.op === "throw" ? kept : [...kept, call(symbol("break"))];
  };
  const loop = call(
    symbol("while"),
    { kind: "boolean", value: true },
    ...copies,
    ...lowering.statements(body, orRecur(leave)),
  );
  done();
  return result
    ? [...setup, call(symbol("var"), result.name, nil), loop, ...finish(localNode(result.local))]
    : [...setup, loop];
}

/** All arguments of a `recur` see the old values, so a var that a later one reads is set last. */
function assign(vars: readonly Local[], args: readonly Node[], lowering: Lowering): JanetForm[] {
  const { names } = lowering;
  const now: JanetForm[] = [];
  const afterwards: { variable: Local; next: Local }[] = [];
  args.forEach((arg, index) => {
    const variable = vars[index] as Local;
    const value = lowering.value(arg);
    if (arg.op === "local" && arg.local.id === variable.id) return;
    if (args.slice(index + 1).some((later) => usesLocal(later, variable.id))) {
      const next = lowering.temporary(`next-${variable.name}`);
      now.push(call(symbol("def"), next.name, value));
      afterwards.push({ variable, next: next.local });
    } else now.push(call(symbol("set"), symbol(names.peek(variable)), value));
  });
  return [
    ...now,
    ...afterwards.map(({ variable, next }) =>
      call(symbol("set"), symbol(names.peek(variable)), symbol(names.read(next))),
    ),
  ];
}
