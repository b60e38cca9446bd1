// Classes and static members that are worked out while compiling, and so have no definition in the library.
import type { Node } from "./ast.ts";
import { quoteForm } from "./data.ts";
import { jvmIndex, jvmWords } from "./jvm-index.ts";
import { callCore, constant, globalNode, primitive, rawArray, stringNode } from "./nodes.ts";
import { protocolOfInterface, resolveClassName } from "./resolve.ts";
import type { Scope } from "./scope.ts";

const primitiveTypes = [
  { name: "boolean", code: "Z", box: "Boolean" },
  { name: "byte", code: "B", box: "Byte" },
  { name: "char", code: "C", box: "Character" },
  { name: "short", code: "S", box: "Short" },
  { name: "int", code: "I", box: "Integer" },
  { name: "long", code: "J", box: "Long" },
  { name: "float", code: "F", box: "Float" },
  { name: "double", code: "D", box: "Double" },
];

function knownClass(name: string, scope: Scope): Node | undefined {
  const { env } = scope.analysis;
  if (env.global(name)?.class) return globalNode(name);
  const protocol = protocolOfInterface(env, name);
  return protocol && callCore("protocol-interface", globalNode(protocol.id));
}

/** A class that Jolt lacks has no members. */
export function classNode(name: string, scope: Scope): Node {
  return (
    knownClass(name, scope) ??
    constant(withDescendants(callCore("inert-class", stringNode(name)), name, scope))
  );
}

/** For a program that names a class as a value, the library's classes descend from it where the JVM's do. */
export function classValue(name: string, scope: Scope): Node {
  const known = knownClass(name, scope);
  if (scope.analysis.inLibrary) return classNode(name, scope);
  const related = withDescendants(known ?? withBases(name, scope), name, scope);
  return related === known ? known : constant(related);
}

/** A class that Jolt lacks, which knows what it descends from if the JVM's is known. */
function withBases(name: string, scope: Scope): Node {
  const names = jvmWords(scope.analysis.env.library, jvmIndex.bases(name));
  const bases = names?.map((base) => knownClass(base, scope) ?? withBases(base, scope));
  return callCore("inert-class", stringNode(name), ...(bases ? [rawArray(bases)] : []));
}

function withDescendants(type: Node, name: string, scope: Scope): Node {
  const descendants = scope.analysis.env.library.namespace(jvmIndex.descendants(name))?.keys() ?? [];
  return [...descendants].reduce((ancestor, id) => primitive("add-ancestor", ancestor, globalNode(id)), type);
}

function primitiveType(key: "name" | "code", text: string): Node | undefined {
  const type = primitiveTypes.find((candidate) => candidate[key] === text);
  return type && globalNode(`java.lang.${type.box}/TYPE`);
}

/** `String/1` or `long/2`. */
export function arrayClass(component: string, dimensions: number, scope: Scope): Node | undefined {
  if (dimensions > 0) {
    const inner = arrayClass(component, dimensions - 1, scope);
    return inner && callCore("array-class", inner);
  }
  const name = resolveClassName(scope.analysis, component);
  return name === undefined ? primitiveType("name", component) : classNode(name, scope);
}

/** `name` may be an array's descriptor, such as `[B` or `[Ljava.lang.String;`. */
function classForName(name: string, scope: Scope): Node | undefined {
  if (!name.startsWith("[")) return knownClass(name, scope);
  const item = name.slice(1);
  const component = primitiveType("code", item) ?? classForName(item.replace(/^L(.*);$/, "$1"), scope);
  return component && callCore("array-class", component);
}

/** `Class/forName` of a literal, and what `deftype` and `defrecord` give a class. */
export function derivedMemberCall(
  className: string,
  member: string,
  args: readonly Node[],
  scope: Scope,
): Node | undefined {
  const [first] = args;
  if (className === "java.lang.Class" && member === "forName" && first?.op === "literal") {
    const { value } = first;
    if (value.kind === "string")
      return classForName(value.value, scope) ?? callCore("class-not-found", first);
  }
  const owner = scope.analysis.env.global(className);
  if (!owner?.class || owner.library) return undefined;
  const type = globalNode(className);
  const fieldCount = owner.class.fields.length - owner.class.inheritedFields;
  if (member === "getBasis" && args.length === 0)
    return owner.class.basis && quoteForm(owner.class.basis, scope);
  if (!owner.class.ancestors.includes("jolt.Record")) return undefined;
  if (member === "create" && args.length === 1)
    return callCore("with-converted-fields", callCore("map->record", type, ...args));
  if (member === "new" && args.length === fieldCount + 2)
    return callCore("full-record", type, rawArray([...args]));
  return undefined;
}
