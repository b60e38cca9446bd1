import {
  type Form,
  fullName,
  type ListForm,
  lookup,
  type SymbolForm,
  type TaggedForm,
} from "../reader/forms.ts";
import { analyze, analyzeOperands } from "./analyze.ts";
import type { Arity, Node } from "./ast.ts";
import { typeHint } from "./bindings.ts";
import { countArguments } from "./calls.ts";
import { arrayClass, classNode, classValue, derivedMemberCall } from "./class-members.ts";
import { quoteForm } from "./data.ts";
import { assignSlot } from "./definitions.ts";
import { accepts, type ClassShape, type Global } from "./globals.ts";
import { checkHintedMethod } from "./hinted-methods.ts";
import { jvmLacksStatic, jvmOwners } from "./jvm-index.ts";
import { checkClassExists } from "./jvm-rejections.ts";
import { memberName } from "./munging.ts";
import { withNarrowOverload } from "./narrow-numbers.ts";
import {
  callCore,
  calledCore,
  constant,
  globalNode,
  invoke,
  keywordNode,
  localNode,
  longNode,
  newLocal,
  nilNode,
  primitive,
  selector,
  stringNode,
} from "./nodes.ts";
import { removesByIndex } from "./remove-overload.ts";
import { resolveClassName, resolveVar } from "./resolve.ts";
import { fail, findName, nonTail, type Scope, warn } from "./scope.ts";

/** How many arguments a method or constructor accepts when it is used as a function value. */
const widestMemberValue = 5;

function classNamedBy(form: Form | undefined, scope: Scope): string | undefined {
  if (form?.kind !== "symbol" || form.ns !== undefined || findName(scope, form)) return undefined;
  return resolveVar(scope.analysis, form) ? undefined : resolveClassName(scope.analysis, form.name);
}

function requireClassName(form: Form, scope: Scope): string {
  const name =
    form.kind === "symbol" && form.ns === undefined ? resolveClassName(scope.analysis, form.name) : undefined;
  if (name !== undefined) {
    checkClassExists(name, form, scope);
    return name;
  }
  if (form.kind !== "symbol") return fail(scope, form, "expected a class name");
  return fail(
    scope,
    form,
    `unable to resolve class: ${fullName(form)}`,
    "Import it, or write its full name.",
  );
}

export function analyzeClass(form: Form, scope: Scope): Node {
  return classNode(requireClassName(form, scope), scope);
}

export function unavailable(
  description: string,
  form: Form,
  scope: Scope,
  hint = "It throws if it is reached.",
): Node {
  warn(scope, form, `${description} is not available in Jolt`, hint);
  return callCore("unavailable", stringNode(description));
}

/** A class of Java's also has the static members of its superclasses. */
function staticMember(className: string, name: string, { analysis: { env } }: Scope): Global | undefined {
  const own = env.global(`${className}/${name}`);
  if (own || !className.startsWith("java.") || name === "new") return own;
  const superclasses = env
    .global(className)
    ?.class?.ancestors.filter((id) => !env.global(id)?.class?.interface);
  return superclasses?.map((id) => env.global(`${id}/${name}`)).find(Boolean);
}

/** A class, a static member, or a method or constructor as a function. */
export function analyzeHostSymbol(name: SymbolForm, scope: Scope): Node | undefined {
  if (name.ns !== undefined && /^[1-9]$/.test(name.name))
    return arrayClass(name.ns, Number(name.name), scope);
  const className = resolveClassName(scope.analysis, name.ns ?? name.name);
  if (className === undefined) return undefined;
  checkClassExists(className, name, scope);
  if (name.ns === undefined) return classValue(className, scope);
  if (!isLikelyClass(className, scope)) return undefined;
  const member = staticMember(className, name.name, scope);
  if (member && (!member.signature || !parameterTags(name))) return globalNode(member.id);
  if (!member && name.name !== "new" && !name.name.startsWith(".")) {
    if (jvmLacksStatic(scope.analysis.env.library, className, name.name))
      fail(scope, name, `${className} has no static field or method ${name.name}`);
    return unavailable(`${className}/${name.name}`, name, scope);
  }
  const arities: Arity[] = [];
  for (let count = 0; count <= widestMemberValue; count++) {
    const params = Array.from({ length: count }, () => newLocal("arg"));
    const body = memberCall(className, name, params.map(localNode), scope);
    if (body) arities.push({ params, body });
  }
  return arities.length > 0
    ? { op: "fn", label: fullName(name), arities }
    : unavailable(fullName(name), name, scope);
}

/** Tells `java.io.File/separator` from a var of a namespace that was never required. */
function isLikelyClass(name: string, scope: Scope): boolean {
  return scope.analysis.env.global(name) !== undefined || /\.[A-Z][^.]*$/.test(name);
}

function parameterTags(name: SymbolForm): readonly Form[] | undefined {
  const tags = lookup(name.meta, "param-tags");
  return tags?.kind === "vector" ? tags.items : undefined;
}

/** Undefined when the member cannot take these arguments. */
function memberCall(className: string, name: SymbolForm, args: Node[], scope: Scope): Node | undefined {
  const derived = derivedMemberCall(className, name.name, args, scope);
  if (derived) return derived;
  if (name.name === "new") return construction(className, args, scope);
  if (name.name.startsWith("."))
    return args.length > 0 ? methodCall(name.name.slice(1), args, scope) : undefined;
  const member = staticMember(className, name.name, scope);
  if (!member) return undefined;
  if (!member.signature) return args.length === 0 ? globalNode(member.id) : undefined;
  const tags = parameterTags(name);
  if (!accepts(member.signature, args.length) || (tags && tags.length !== args.length)) return undefined;
  const coerced = args.map((arg, index) => {
    const tag = tags?.[index];
    return tag?.kind === "symbol" && (tag.name === "long" || tag.name === "double")
      ? callCore(tag.name, arg)
      : arg;
  });
  const call = { ...invoke(globalNode(member.id), ...coerced), span: scope.span };
  return scope.analysis.inLibrary ? call : withNarrowOverload(call, scope.analysis.env.library);
}

function checkedMemberCall(
  className: string,
  name: SymbolForm,
  operands: readonly Form[],
  scope: Scope,
): Node {
  checkClassExists(className, name, scope);
  const args = analyzeOperands(operands, scope);
  const call = memberCall(className, name, args, scope);
  if (call) return call;
  const member = name.name === "new" ? `the constructor of ${className}` : `${className}/${name.name}`;
  const owner = scope.analysis.env.global(className);
  if (owner && !owner.library) fail(scope, name, `${member} does not take ${countArguments(args.length)}`);
  const isStatic = !name.name.startsWith(".");
  if (isStatic && jvmLacksStatic(scope.analysis.env.library, className, name.name, args.length))
    fail(scope, name, `${member} with ${countArguments(args.length)} does not exist, on the JVM either`);
  return unavailable(owner ? `${member} with ${countArguments(args.length)}` : member, name, scope);
}

export function analyzeQualifiedMemberCall(
  name: SymbolForm,
  operands: readonly Form[],
  scope: Scope,
): Node | undefined {
  const className = resolveVar(scope.analysis, name)
    ? undefined
    : resolveClassName(scope.analysis, name.ns ?? "");
  return className && isLikelyClass(className, scope)
    ? checkedMemberCall(className, name, operands, scope)
    : undefined;
}

function construction(className: string, args: Node[], scope: Scope): Node | undefined {
  const { env } = scope.analysis;
  const shape = env.global(className)?.class;
  if (!shape || shape.interface) return undefined;
  const own = env.global(`${className}/new`);
  const maker = own ?? shape.ancestors.map((ancestor) => env.global(`${ancestor}/construct`)).find(Boolean);
  if (maker?.signature) {
    const operands = own ? args : [globalNode(className), ...args];
    return accepts(maker.signature, operands.length) ? invoke(globalNode(maker.id), ...operands) : undefined;
  }
  const omitted = shape.fields.length - args.length;
  if (omitted !== 0 && omitted !== shape.inheritedFields) return undefined;
  if (omitted === 0 && shape.inheritedFields > 0 && !env.global(className)?.library) return undefined;
  const values = args.map((arg, index) => {
    const cast = shape.conversions?.[index];
    return cast && calledCore(arg) !== cast ? callCore(cast, arg) : arg;
  });
  return primitive("make", globalNode(className), ...Array<Node>(omitted).fill(nilNode), ...values);
}

export function parseNew(form: ListForm, scope: Scope): Node {
  const [, name, ...operands] = form.items;
  const className = requireClassName(name ?? form, scope);
  return checkedMemberCall(
    className,
    { kind: "symbol", ns: undefined, name: "new", span: name?.span },
    operands,
    scope,
  );
}

export function analyzeRecordLiteral({ tag, form }: TaggedForm, scope: Scope): Node {
  const shape = scope.analysis.env.global(tag.name)?.class;
  if (shape?.ancestors.includes("jolt.Record") && form.kind === "map") {
    const record = callCore("map->record", globalNode(tag.name), quoteForm(form, scope));
    return constant(callCore("with-converted-fields", record));
  }
  const args = form.kind === "vector" ? form.items.map((item) => quoteForm(item, scope)) : undefined;
  const built = args && construction(tag.name, args, scope);
  return built ? constant(built) : fail(scope, tag, `cannot build a ${tag.name} from this literal`);
}

function methodCall(name: string, args: Node[], scope: Scope): Node {
  return {
    op: "method",
    name: memberName(name),
    args,
    reflective: !scope.analysis.inLibrary,
    span: scope.span,
  };
}

function hintedSlot(target: Form, field: string, scope: Scope): number | undefined {
  if (!scope.analysis.inLibrary) return undefined;
  const tag = typeHint(target);
  const hint = tag
    ? resolveClassName(scope.analysis, tag)
    : target.kind === "symbol"
      ? findName(scope, target)?.hint
      : undefined;
  const shape: ClassShape | undefined = hint ? scope.analysis.env.global(hint)?.class : undefined;
  if (!shape) return undefined;
  return shape.fields.includes(field)
    ? shape.fields.indexOf(field) + 1
    : fail(scope, target, `${hint} has no field ${field}`);
}

function memberOf(
  form: ListForm,
  scope: Scope,
): { target: Form; member: SymbolForm; operands: readonly Form[] } {
  const [, target, second, ...rest] = form.items;
  const [member, ...operands] = second?.kind === "list" ? second.items : [second, ...rest];
  if (!target || member?.kind !== "symbol")
    return fail(scope, form, "malformed member access", "Write (. object member args…).");
  return { target, member, operands: operands as Form[] };
}

export function parseDot(form: ListForm, scope: Scope): Node {
  const { target, member, operands } = memberOf(form, scope);
  const field = member.name.startsWith("-") && operands.length === 0 ? member.name.slice(1) : undefined;
  const className = classNamedBy(target, scope);
  if (className)
    return checkedMemberCall(className, { ...member, name: field ?? member.name }, operands, scope);
  const object = analyze(target, nonTail(scope));
  if (field === undefined) {
    const args = [object, ...analyzeOperands(operands, scope)];
    checkHintedMethod(target, member, args, scope);
    if (member.name !== "remove" || args.length !== 2 || scope.analysis.inLibrary)
      return methodCall(member.name, args, scope);
    const overload = removesByIndex([target, ...operands], args, scope) ? "primitive" : "object";
    return { ...callCore(`remove-${overload}`, ...args), span: scope.span };
  }
  const slot = hintedSlot(target, field, scope);
  const owners = scope.analysis.inLibrary ? undefined : jvmOwners(scope.analysis.env.library, `-${field}`);
  if (owners) {
    const names = [keywordNode(field), keywordNode(selector(field, 1)), stringNode(owners)];
    return fieldAccess(callCore("public-field", object, ...names), scope);
  }
  return slot
    ? primitive("aget", object, longNode(slot))
    : fieldAccess(primitive("field", object, keywordNode(memberName(field))), scope);
}

export function analyzeFieldAssignment(access: ListForm, value: Node, scope: Scope): Node {
  const { target, member } = memberOf(access, scope);
  const field = member.name.replace(/^-/, "");
  const className = classNamedBy(target, scope);
  if (className) {
    const id = `${className}/${field}`;
    return scope.analysis.env.global(id)?.dynamic
      ? callCore("var-set", { op: "var", id }, value)
      : unavailable(`assigning to ${id}`, member, scope);
  }
  const object = analyze(target, scope);
  const slot = hintedSlot(target, field, scope);
  return slot
    ? assignSlot([object, longNode(slot)], value)
    : fieldAccess(primitive("set-field", object, keywordNode(memberName(field)), value), scope);
}

/** Unlike other primitives it can fail, so a trace needs its place. */
function fieldAccess(access: Node, { span }: Scope): Node {
  return { ...access, span } as Node;
}
