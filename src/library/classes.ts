import type { Node } from "../analyzer/ast.ts";
import { type Field, makeType } from "../analyzer/deftype.ts";
import type { ClassShape } from "../analyzer/globals.ts";
import { globalNode, keywordNode, primitive } from "../analyzer/nodes.ts";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { type Form, fullName, itemsOf, type ListForm, lookup, type SymbolForm } from "../reader/forms.ts";

export interface ClassDefinition {
  readonly name: SymbolForm;
  readonly isInterface: boolean;
  readonly fields: readonly SymbolForm[];
  /** Absent for the type of nil, which does not descend from Object. */
  readonly supers: readonly SymbolForm[] | undefined;
  readonly hostKinds: readonly string[];
  readonly methods: readonly Form[];
}

/** `defclass` or `definterface`. */
export function parseClass(head: string, form: ListForm): ClassDefinition {
  const isInterface = head === "definterface";
  const [, name, ...rest] = form.items as [Form, SymbolForm, ...Form[]];
  const fields = isInterface ? [] : itemsOf(rest.shift());
  const supers = rest.shift();
  return {
    name,
    isInterface,
    fields: fields as SymbolForm[],
    supers: supers?.kind === "nil" ? undefined : (itemsOf(supers) as SymbolForm[]),
    hostKinds: itemsOf(lookup(name.meta, "host")).map((kind) =>
      kind.kind === "keyword" ? fullName(kind) : "",
    ),
    methods: rest,
  };
}

function isJanetKind(kind: string): boolean {
  return ["tuple", "array", "struct", "table", "buffer", "abstract", "core/file", "core/stream"].includes(
    kind,
  );
}

/** True for a class of host values that any program may have. Janet's collections come only through interop. */
export function isEverPresent({ hostKinds }: ClassDefinition): boolean {
  return hostKinds.some((kind) => !isJanetKind(kind));
}

export class ClassHierarchy {
  readonly #definitions: ReadonlyMap<string, ClassDefinition>;
  readonly #fullNames: ReadonlyMap<string, string>;
  readonly #ancestors = new Map<string, string[]>();

  constructor(definitions: ReadonlyMap<string, ClassDefinition>, fullNames: ReadonlyMap<string, string>) {
    this.#definitions = definitions;
    this.#fullNames = fullNames;
  }

  #definition(id: string): ClassDefinition {
    return this.#definitions.get(id) as ClassDefinition;
  }

  #supers(id: string): string[] {
    const { supers } = this.#definition(id);
    if (!supers || id === "java.lang.Object") return [];
    const named = supers.map((name) => {
      const full = this.#fullNames.get(name.name) ?? name.name;
      if (!this.#definitions.has(full)) throw new CompileError(`there is no class ${name.name}`, name.span);
      return full;
    });
    return named.length > 0 ? named : ["java.lang.Object"];
  }

  /** In the kernel's order: a shared ancestor keeps its last place. */
  ancestors(id: string): string[] {
    let ancestors = this.#ancestors.get(id);
    if (!ancestors) {
      const lineage = [id, ...this.#supers(id).flatMap((parent) => this.ancestors(parent))];
      ancestors = [...new Set(lineage.reverse())].reverse();
      this.#ancestors.set(id, ancestors);
    }
    return ancestors;
  }

  fields(id: string): Field[] {
    const inherited =
      this.#supers(id)
        .map((parent) => this.fields(parent))
        .find((fields) => fields.length > 0) ?? [];
    const own = this.#definition(id).fields.map((symbol, index) => ({
      symbol,
      slot: inherited.length + index + 1,
      assignable: true,
    }));
    return [...inherited, ...own];
  }

  shape(id: string): ClassShape {
    const definition = this.#definition(id);
    const fields = this.fields(id).map((field) => field.symbol.name);
    const descendants = [...this.#definitions.keys()].filter((other) =>
      this.#ancestors.get(other)?.includes(id),
    );
    return {
      fields,
      inheritedFields: fields.length - definition.fields.length,
      ancestors: this.ancestors(id),
      interface: definition.isInterface,
      ...(lookup(definition.name.meta, "abstract") && { abstract: true }),
      extended:
        definition.isInterface || fields.length === 0 || descendants.length > 1 || id === "jolt.Record",
      coversHostValues: descendants.some((other) => isEverPresent(this.#definition(other))),
      coversJanetData: descendants.some((other) => this.#definition(other).hostKinds.some(isJanetKind)),
    };
  }

  code(id: string): Node {
    const { fields, hostKinds, isInterface } = this.#definition(id);
    const own = fields.map((field) => field.name);
    // As on the JVM, Object is above classes but not interfaces. Its methods come last.
    const supers = this.#supers(id).filter((parent) => parent !== "java.lang.Object");
    if (!isInterface && this.#supers(id).length > 0) supers.push("java.lang.Object");
    const type = makeType(id, supers.map(globalNode), own, this.fields(id).length - own.length);
    return hostKinds.reduce(
      (claimed, kind) => primitive("claim-host-values", claimed, keywordNode(kind)),
      type,
    );
  }
}
