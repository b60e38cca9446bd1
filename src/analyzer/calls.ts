import { double, type Form, type ListForm } from "../reader/forms.ts";
import { analyze, analyzeOperands } from "./analyze.ts";
import type { Node } from "./ast.ts";
import { accepts, type Signature } from "./globals.ts";
import { analyzeQualifiedMemberCall } from "./interop.ts";
import { asJanetCall } from "./janet-interop.ts";
import { missingImport } from "./jvm-rejections.ts";
import { narrowLookup } from "./lookups.ts";
import {
  callCore,
  calledCore,
  calledId,
  constant,
  coreId,
  globalNode,
  isKeyword,
  longNode,
  primitive,
  stringNode,
} from "./nodes.ts";
import { doubleDivision, hintedOperands, isPrimitiveDouble } from "./primitive-hints.ts";
import { primitiveSubtraction } from "./primitive-subtraction.ts";
import { fail, nonTail, type Scope, warn } from "./scope.ts";
import { calledTraits, hasOverload, traitsOf } from "./traits.ts";

/** A longer call stays as it is where that means the same, since folding would nest it as deep as it is long. */
const mostFolded = 100;

export function analyzeCall(form: ListForm, scope: Scope): Node {
  const head = form.items[0] as Form;
  const operands = form.items.slice(1);
  if (head.kind === "symbol" && head.ns !== undefined) {
    if (head.ns === "jolt.kernel" || (head.ns === "k" && scope.analysis.inLibrary)) {
      return analyzePrimitive(head.name, form, scope);
    }
    const member = analyzeQualifiedMemberCall(head, operands, scope);
    if (member) return member;
  }
  const callee = analyze(head, nonTail(scope));
  const args = analyzeOperands(operands, scope);
  const janetCall = asJanetCall(callee, args, scope);
  if (janetCall) return janetCall;
  if (isKeyword(callee) && (args.length === 1 || args.length === 2)) {
    return callCore("keyword-get", ...args.toSpliced(1, 0, callee));
  }
  const call: Node = { op: "invoke", callee, args, span: scope.span };
  const signature = callee.op === "global" ? scope.analysis.env.global(callee.id)?.signature : undefined;
  if (signature && !accepts(signature, args.length)) {
    warn(scope, form, `${calledId(call)} is called with ${countArguments(args.length)}`, describe(signature));
  }
  const name = calledCore(call);
  const altered = args[0];
  if (altered?.op === "var" && calledTraits(call, scope.analysis.env.library).changes === "root")
    forgetSignature(altered.id, scope);
  if (name === undefined) return call;
  const missing = name === "import-classes" ? missingImport(operands, scope) : undefined;
  if (missing) return { ...callCore("class-not-found", stringNode(missing)), span: scope.span };
  const hinted = hintedOperands(name, operands, args, scope);
  const isFolded = args.length <= mostFolded || scope.analysis.env.uncheckedMath || name === "/";
  if (args.length > 2 && hasOverload(calledTraits(call, scope.analysis.env.library), "pairs") && isFolded) {
    return hinted.reduce((left, right) => specializeCoreCall(name, [left, right], scope));
  }
  return narrowLookup(name, operands, args, scope) ?? specializeCoreCall(name, hinted, scope);
}

/** Once a var is altered, its `defn` no longer says how it may be called. */
function forgetSignature(id: string, scope: Scope): void {
  const global = scope.analysis.env.global(id);
  if (global && !global.library) global.signature = undefined;
}

/** The cases in which the JVM's compiler changes what a core function means. */
function specializeCoreCall(name: string, args: Node[], scope: Scope): Node {
  const { library } = scope.analysis.env;
  const traits = traitsOf(coreId(name), library);
  const twin = scope.analysis.env.uncheckedMath && !scope.analysis.inLibrary && traits.unchecked;
  if (twin && accepts(scope.analysis.env.global(coreId(twin))?.signature ?? { fixed: [] }, args.length)) {
    return coreCallAt(twin, args, scope);
  }
  const subtraction = primitiveSubtraction(name, args, scope);
  if (subtraction) return { ...subtraction, span: scope.span };
  const isNarrowCast = traits.width && library.global(coreId(`double->${name}`));
  if (isNarrowCast && args.length === 1 && isPrimitiveDouble(args[0] as Node, scope))
    return coreCallAt(`double->${name}`, [callCore("unbox-double", ...args)], scope);
  if (
    hasOverload(traits, "doubles") &&
    hasOverload(traits, "pairs") &&
    args.length === 2 &&
    args.every((arg) => isPrimitiveDouble(arg, scope))
  )
    return { op: "invoke", callee: globalNode(`java.lang.Math/${name}`), args, span: scope.span };
  if (name === "/" && args.length > 0 && args.some((arg) => isPrimitiveDouble(arg, scope))) {
    return callCore(doubleDivision, ...(args.length === 1 ? [longNode(1), ...args] : args));
  }
  if (name === "instance?" && args.length === 2 && args[0]?.op === "global") {
    const [type, value] = [args[0], args[1] as Node];
    if (scope.analysis.env.global(type.id)?.class) return primitive("instance?", globalNode(type.id), value);
  }
  return coreCallAt(name, args, scope);
}

function coreCallAt(name: string, args: readonly Node[], { span }: Scope): Node {
  return { op: "invoke", callee: globalNode(coreId(name)), args, span };
}

const hostArithmetic = new Set(["+", "-", "*", "/", "div", "mod", "rem", "<", "<=", ">", ">="]);

/** A numeric literal as the host number of the same value, never an object. */
function asHostNumber(form: Form): Form {
  if (form.kind !== "wide-long" && form.kind !== "double") return form;
  const value = Number(form.kind === "double" ? form.text : form.digits);
  return Number.isSafeInteger(value) ? { kind: "long", value } : double(value);
}

function analyzePrimitive(name: string, form: ListForm, scope: Scope): Node {
  const operands = form.items.slice(1);
  const args = analyzeOperands(hostArithmetic.has(name) ? operands.map(asHostNumber) : operands, scope);
  if (name === "constant" && args[0]) return constant(args[0]);
  const declared =
    scope.analysis.env.library.primitive(name) ?? fail(scope, form, `there is no primitive ${name}`);
  if (!accepts(declared.signature, args.length)) {
    fail(scope, form, `${name} is called with ${countArguments(args.length)}`, describe(declared.signature));
  }
  return { op: "primitive", name, args, span: undefined };
}

export function countArguments(count: number): string {
  return count === 1 ? "1 argument" : `${count} arguments`;
}

function describe({ fixed, variadic }: Signature): string {
  const counts = [
    ...fixed.toSorted((a, b) => a - b),
    ...(variadic === undefined ? [] : [`${variadic} or more`]),
  ];
  return `It takes ${counts.join(", or ")}.`;
}
