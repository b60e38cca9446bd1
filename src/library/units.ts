// Lowers the library to the pieces that a program's runtime is linked from.
import type { Node } from "../analyzer/ast.ts";
import { type Global, hostClassIndex, type Library, partId, splitPartId } from "../analyzer/globals.ts";
import { jvmOwners } from "../analyzer/jvm-index.ts";
import { longestDirectVector } from "../analyzer/nodes.ts";
import { children } from "../analyzer/walk.ts";
import { linkLibraryVars } from "../ir/prepare/link-vars.ts";
import { brackets, call, global, symbol } from "../janet/build.ts";
import { fitLimits } from "../janet/fit-limits.ts";
import type { JanetForm } from "../janet/forms.ts";
import { hoistConstants } from "../janet/hoist-constants.ts";
import { LibraryBindings } from "../janet/library-bindings.ts";
import { lowerExpression } from "../janet/lower.ts";
import { needsOf, ownersUnit } from "../janet/needs.ts";
import { nestTests } from "../janet/nest-tests.ts";
import { useQuickBranches } from "../janet/quick-branches.ts";
import type { Reach, Unit } from "../janet/runtime-units.ts";
import { shareTags } from "../janet/share-tags.ts";
import { emitText } from "../janet/text-emitter.ts";
import { splitArities } from "../optimize/split-arities.ts";
import { inferTypes } from "../optimize/types/infer.ts";
import { markWalks } from "../optimize/walk-loops.ts";
import { reachOf } from "./class-branches.ts";
import { classDeclaration, methodDeclaration, valueDeclaration } from "./declarations.ts";
import { type JanetDefinition, withoutRemarks } from "./janet-sources.ts";
import { withOwnSelectors } from "./own-selectors.ts";

/** In characters of source. */
const shortestWaitingFunction = 280;

const functionHead = /^\((defn \S+|def \S+\s+\(fn [^\s[]*)/;

const allocators = new Set(["make", "tuple", "array", "new-array", "table", "weak-table", "buffer"]);

/** True for a value that can be made while the runtime loads, because making it calls no function. */
function isInert(node: Node, library: Library): boolean {
  if (node.op === "global") {
    const owner = library.global(node.id);
    return (
      owner?.class !== undefined ||
      (owner !== undefined && !owner.signature && isInertValue(node.id, library))
    );
  }
  const isData =
    node.op === "literal" ||
    node.op === "constant" ||
    (node.op === "vector" && node.items.length <= longestDirectVector);
  if (!isData && !(node.op === "primitive" && allocators.has(node.name))) return false;
  return children(node).every((child) => isInert(child, library));
}

export function isInertValue(id: string, library: Library): boolean {
  return (
    !library.code(partId(id, "setup")) &&
    !library.global(id)?.dynamic &&
    isInert(library.code(id) as Node, library)
  );
}

export class UnitBuilder {
  readonly units = new Map<string, Unit>();
  readonly #library: Library;
  readonly #bindings: LibraryBindings;
  readonly #handWritten = new Set<string>();
  readonly #methods = new Map<string, Record<string, string>>();

  constructor(library: Library) {
    this.#library = library;
    this.#bindings = new LibraryBindings(library);
  }

  add(id: string): void {
    const [ownerId, part] = splitPartId(id);
    const owner = this.#library.global(ownerId) as Global;
    if (part === "setup" || (owner.macro && !part)) return;
    const code = this.#library.code(id) as Node;
    if (owner.class && part) this.#addMethod(ownerId, part, code);
    else if (owner.class) this.#store(id, classDeclaration(id, this.#lower(id, code)), { instantiates: [] });
    else if (owner.signature && !part && code.op === "fn") {
      const isRare =
        owner.rare || (owner.private && code.arities.every(({ body, rest }) => body.op === "throw" && !rest));
      // Only a caller that does not know a function gives it a sequence without a box.
      const arities = owner.private
        ? code.arities.map((arity) => ({ ...arity, takes: undefined }))
        : code.arities;
      for (const piece of splitArities(id, { ...code, arities }, owner.signature)) {
        this.#store(
          piece.id,
          this.#define(piece.id, this.#lower(piece.id, piece.init)),
          isRare ? { canWait: true } : {},
        );
      }
    } else this.#addValue(id, code, this.#bindings.isLazy(id), this.#library.code(partId(id, "setup")));
  }

  /** Call after `add`, since these mention the library's units by name. */
  addHandWritten(definitions: readonly JanetDefinition[]): void {
    this.#addHostClasses();
    const known = new Set([...this.units.keys(), ...definitions.map(({ name }) => name)]);
    for (const { name, text, mentions } of definitions) {
      if (this.units.has(name)) throw new Error(`${name} is defined twice`);
      this.#handWritten.add(name);
      const needs = mentions.filter((mention) => mention !== name && known.has(mention));
      const instantiates = needs.filter((need) => this.#library.global(need)?.class);
      this.units.set(name, {
        text: `${withoutRemarks(text)}\n`,
        needs,
        selectors: [],
        instantiates,
        canWait: mentions.includes(":rare"),
      });
    }
  }

  addJvmOwners(selector: string): void {
    const owners = jvmOwners(this.#library, selector);
    if (!owners) return;
    const text = `(put jolt/jvm-owners :${selector} "${owners}")\n`;
    this.units.set(ownersUnit(selector), {
      text,
      needs: ["jolt/jvm-owners"],
      selectors: [],
      instantiates: [],
    });
  }

  /**
   * A function that waits is called through a variable, which a long one does not notice.
   * Until its first call the variable holds a stand-in, so nothing may keep it as a value.
   */
  letLongFunctionsWait(): void {
    const kept = new Set<string>();
    for (const { text } of this.units.values()) {
      const body = text.replace(functionHead, "");
      for (const [word] of body.matchAll(/(?<![^\s,[';])[^\s()[\]{},';]+/g)) kept.add(word);
    }
    for (const [name, unit] of this.units) {
      const isLongFunction =
        !this.#handWritten.has(name) &&
        functionHead.test(unit.text) &&
        unit.text.length >= shortestWaitingFunction;
      if (isLongFunction && !kept.has(name)) this.units.set(name, { ...unit, canWait: true });
    }
  }

  /** Gives each class the methods that its instances answer to, inherited ones included. */
  resolveInheritance(): void {
    for (const [name, unit] of this.units) {
      const { ancestors, abstract } = this.#library.global(name)?.class ?? {};
      if (!ancestors) continue;
      const methods = Object.assign(
        {},
        ...ancestors.toReversed().map((ancestor) => this.#methods.get(ancestor)),
      );
      this.units.set(name, { ...unit, methods: abstract ? {} : methods, ancestors });
    }
  }

  /** Nothing names the class of a string or a number before one turns up, so the kernel then calls this. */
  #addHostClasses(): void {
    const classes = [...(this.#library.namespace(hostClassIndex)?.values() ?? [])].map(global);
    const form = call(
      symbol("def"),
      symbol("kernel/host-classes"),
      call(symbol("fn"), brackets([]), brackets(classes)),
    );
    this.units.set("kernel/host-classes", {
      ...needsOf([form], this.#library),
      text: emitText([form]),
      canWait: true,
    });
  }

  #addMethod(classId: string, selector: string, code: Node): void {
    const id = partId(classId, selector);
    this.#store(id, methodDeclaration(classId, selector, this.#lower(id, code)));
    const name = this.#bindings.name(id);
    this.units.set(name, withOwnSelectors(this.units.get(name) as Unit, code));
    this.#methods.set(classId, { ...this.#methods.get(classId), [selector]: this.#bindings.name(id) });
  }

  #addValue(id: string, code: Node, isLazy: boolean, setup?: Node): void {
    const thunk = (form: JanetForm): JanetForm => call(symbol("fn"), brackets([]), form);
    const value = this.#lower(id, code, code.op === "fn" && !isLazy);
    const steps = setup ? [thunk(this.#lower(partId(id, "setup"), setup, false))] : [];
    this.#store(id, this.#define(id, isLazy ? call(global("jolt/once"), thunk(value), ...steps) : value));
  }

  #define(id: string, value: JanetForm): JanetForm {
    return valueDeclaration(this.#bindings.name(id), value);
  }

  #lower(id: string, code: Node, hoists = true): JanetForm {
    const linked = linkLibraryVars(code, this.#library);
    const typed = inferTypes(linked, { library: this.#library });
    let count = 0;
    const hoisted = hoistConstants(
      shareTags(nestTests(markWalks(fitLimits(typed), false, this.#library)), this.#library),
      (value) => {
        const inert = value.op === "fn" || isInert(value, this.#library);
        if (!hoists && inert && value.op !== "fn") return undefined;
        const constantId = partId(id, `constant-${++count}`);
        this.#bindings.declareConstant(constantId, !inert);
        this.#addValue(constantId, value, !inert);
        return constantId;
      },
    );
    return useQuickBranches(lowerExpression(hoisted, this.#bindings, this.#bindings.name(id)));
  }

  #store(id: string, form: JanetForm, override: Partial<Unit> = {}): void {
    const name = this.#bindings.name(id);
    const text = emitText([form]);
    const reach = reachOf(form, text, this.#library);
    this.units.set(name, {
      ...(this.#bindings.isLazy(id) ? reach : without(name, reach)),
      text,
      ...override,
    });
  }
}

/** A function's own name is bound inside it. */
function without<Part extends Reach>(name: string, reach: Part): Part {
  return {
    ...reach,
    needs: reach.needs.filter((need) => need !== name),
    ...(reach.branches && { branches: reach.branches.map((branch) => without(name, branch)) }),
  };
}
