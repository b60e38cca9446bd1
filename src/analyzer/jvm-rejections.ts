// Rejects the classes and methods that the JVM's compiler is sure to reject.
import { nearestName } from "../diagnostics/suggest.ts";
import { type Form, itemsOf, type SymbolForm } from "../reader/forms.ts";
import type { Node } from "./ast.ts";
import { countArguments } from "./calls.ts";
import { jvmIndex, jvmSelectors, jvmWords } from "./jvm-index.ts";
import { sameSpelling } from "./munging.ts";
import { calledCore, globalNode, invoke, onlyArgument, selector, stringNode } from "./nodes.ts";
import { protocolOfInterface } from "./resolve.ts";
import { fail, type Scope, warn } from "./scope.ts";
import { children } from "./walk.ts";

function classesIn(packageName: string, { analysis }: Scope): string[] | undefined {
  return jvmWords(analysis.env.library, jvmIndex.classesIn(packageName));
}

/** The statement that throws, if the name is taken. The JVM too finds that out only when the definition runs. */
export function typeNameClash(name: string, form: Form, scope: Scope): Node[] {
  const isUnmapped = scope.analysis.ns.mappings.get(name) === "";
  if (isUnmapped || !classesIn("imported", scope)?.includes(name)) return [];
  const message = `${name} already refers to a class that every namespace imports`;
  warn(scope, form, message, "Choose another name. The definition throws if it is reached.");
  const construct = globalNode("java.lang.Throwable/construct");
  const exception = invoke(construct, globalNode("java.lang.IllegalStateException"), stringNode(message));
  return [{ op: "throw", exception, span: scope.span }];
}

/** The classes of a package that cannot have the one named, or undefined if it may. A jar could add to most packages. */
function rivalsOf(className: string, scope: Scope): string[] | undefined {
  const { analysis } = scope;
  const { env } = analysis;
  // A library may be written for another JDK.
  if (analysis.inLibrary || analysis.inDependency || analysis.defersFailures) return undefined;
  if (env.global(className) || protocolOfInterface(env, className)) return undefined;
  const [, home = "", name = ""] = /^(.*)\.([A-Z][^.$]*)[^.]*$/.exec(className) ?? [];
  const listed = classesIn(home, scope);
  if (listed) return listed.includes(name) ? undefined : listed;
  const isOwnPackage = [home, home.replaceAll("_", "-")].includes(analysis.ns.name);
  return isOwnPackage || home.includes("-") ? [] : undefined;
}

export function checkClassExists(className: string, form: Form, scope: Scope): void {
  const rivals = rivalsOf(className, scope);
  if (!rivals) return;
  const dot = className.lastIndexOf(".") + 1;
  const near = nearestName(className.slice(dot), rivals);
  const hint = className.includes("-")
    ? "A package has underscores where its namespace has hyphens."
    : near && `Did you mean ${className.slice(0, dot)}${near}?`;
  fail(scope, form, `unable to resolve class: ${className}`, hint);
}

/** Among the quoted specs of an `import`, a class that does not exist. */
export function missingImport(specs: readonly Form[], scope: Scope): string | undefined {
  const names = specs.flatMap((quoted) => {
    const spec = itemsOf(quoted)[1];
    if (spec?.kind === "symbol") return spec.name;
    const [home, ...classes] = (spec ? itemsOf(spec) : []).map((part) => (part as SymbolForm).name);
    return classes.map((name) => `${home}.${name}`);
  });
  return names.find((name) => rivalsOf(name, scope)?.length);
}

/** The selectors in the value that `defprotocol` gives its var. */
export function protocolSelectors(init: Node): string[] | undefined {
  if (init.op !== "invoke" || calledCore(init) !== "make-protocol") return undefined;
  return children(init.args.at(-1) as Node).flatMap((signature) => {
    const [name, ...parts] = children(signature);
    const text = name?.op === "literal" && name.value.kind === "string" ? name.value.value : "";
    return parts
      .filter(({ op }) => op !== "literal")
      .map((params) => selector(text, children(params).length));
  });
}

/** Undefined if the supertype may declare anything. */
function declaredBy(type: Node, { analysis: { env } }: Scope): readonly string[] | undefined {
  const protocol = onlyArgument(type, "protocol-interface");
  if (protocol) return protocol.op === "global" ? env.global(protocol.id)?.selectors : undefined;
  if (type.op !== "global") return undefined;
  const shape = env.global(type.id)?.class;
  const isKnown = type.id === "jolt.Record" || env.library.namespace(jvmIndex.members(type.id));
  return shape && isKnown ? jvmSelectors(env.library, shape) : undefined;
}

/** Object's protected methods, and the one that `deftype` adds. */
const alwaysAllowed = ["clone:1", "finalize:1", "convertedCopy:1"];

export function checkMethodsDeclared(supers: readonly Node[], methods: readonly Form[], scope: Scope): void {
  if (scope.analysis.inLibrary) return;
  const lists = supers.map((type) => declaredBy(type, scope));
  if (lists.includes(undefined)) return;
  const declared = lists.flatMap((list) => list ?? []);
  const allowed = new Set([...declared, ...alwaysAllowed].map(sameSpelling));
  const names = declared.map((known) => known.replace(/:\d+$/, ""));
  for (const method of methods) {
    const [name, params] = itemsOf(method) as [SymbolForm, Form];
    const count = itemsOf(params).length;
    if (allowed.has(sameSpelling(selector(name.name, count)))) continue;
    const place = name.span ? name : method;
    if (names.includes(name.name))
      fail(
        scope,
        place,
        `the method ${name.name} is not declared with ${countArguments(count)}`,
        "The object itself is the first.",
      );
    const near = nearestName(name.name, names);
    fail(
      scope,
      place,
      `no protocol or interface here declares the method ${name.name}`,
      near && `Did you mean ${near}?`,
    );
  }
}
