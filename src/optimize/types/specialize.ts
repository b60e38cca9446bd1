// Infers a module's functions again for the types that its calls give them. Where that saves enough, the call goes to
// a worker, which is a copy of the function for those types.

import { effectsIn } from "../../analysis/program-facts.ts";
import { writes } from "../../analysis/shapes.ts";
import type { Arity, DefNode, FnNode, InvokeNode, Node } from "../../analyzer/ast.ts";
import { partId } from "../../analyzer/globals.ts";
import { globalNode, ifNode, invoke, localNode, plainArity, primitive } from "../../analyzer/nodes.ts";
import { contains, visit } from "../../analyzer/walk.ts";
import { isSame } from "../../system/same.ts";
import type { Surroundings } from "../simplify/attempt.ts";
import { type Profile, profileOf } from "./candidates.ts";
import { costOf, turns } from "./costs.ts";
import { Inference, inferTypes } from "./infer.ts";
import { covers, isEager, join, lasting, widen } from "./lattice.ts";
import type { InferenceOptions } from "./options.ts";
import { asParameter, isWorthSharing, nameOf, rounded } from "./parameters.ts";
import { typeFor } from "./patterns.ts";
import { boxed, fromBoxed, storedAs, type Typed } from "./typed.ts";
import { any, narrowLong, never, type Type } from "./types.ts";

const mostVersions = 6;
/** In checks: what a worker must save each time that it is called, if that is again and again. */
const leastSaving = 6;
/** A worker is a second copy to read, so it must also save this much of what the function costs. */
const leastShare = 0.2;

/** A function, as inferred for some types. */
interface Version {
  readonly id: string;
  readonly asked: readonly Type[];
  /** Those, widened for its calls of itself. */
  params: readonly Type[];
  result: Type;
  body?: Node;
  saving: number;
}

interface Candidate extends Profile {
  readonly id: string;
  readonly fn: FnNode;
  readonly arity: Arity;
  readonly versions: Version[];
  /** The function for any arguments, once it has been inferred. */
  general?: Node;
  result: Type;
}

export interface GlobalType {
  readonly value?: Type;
  readonly result?: Type;
}

export interface TypedGlobals {
  /** True for one that is defined once. */
  isStable(id: string): boolean;
  typeOf(id: string): GlobalType | undefined;
  setType(id: string, type: GlobalType): void;
}

export function specializeModule(
  statements: readonly Node[],
  program: Surroundings,
  globals: TypedGlobals,
): Node[][] {
  const specializer = new Specializer(program, globals);
  const typed = statements.map((node) =>
    node.op === "def" && !node.isPlaceholder && globals.isStable(node.id)
      ? specializer.define(node)
      : specializer.run(node),
  );
  const guarded = typed.map((node) => specializer.withEntryGuard(node));
  const called = specializer.workersCalledBy(guarded);
  return guarded.map((node) => [...specializer.workersOf(node, called), node]);
}

/** True for parameters that the test at a function's entry can vouch for. */
function areCheckable(params: readonly Type[]): boolean {
  return params.every(({ kind }) => kind === "long" || kind === "any");
}

class Specializer {
  readonly #options: InferenceOptions;
  readonly #values = new Map<string, Typed>();
  readonly #functions = new Map<string, Candidate>();
  readonly #versions = new Map<string, Version>();
  /** The versions that are being inferred, the innermost last. Their results are still guesses. */
  readonly #active: Version[] = [];
  readonly #globals: TypedGlobals;

  constructor(program: Surroundings, globals: TypedGlobals) {
    this.#globals = globals;
    const read = (node: Extract<Node, { op: "global" }>): Typed | undefined => {
      const provided = program.library.global(node.id);
      if (provided?.marker) return { node, type: { kind: "maybe", item: never, marker: node.id } };
      const declared = provided?.traits?.type;
      const type = provided ? declared && typeFor(declared, new Map()) : globals.typeOf(node.id)?.value;
      return this.#values.get(node.id) ?? (type ? fromBoxed(node, type) : undefined);
    };
    this.#options = {
      library: program.library,
      program: {
        seesIdentity: program.seesIdentity,
        classShape: program.classShape,
        read,
        call: (call, id, args, repeats) => this.#call(call, id, args, repeats),
        isPure: (node) => (effectsIn(program, [node]) & writes) === 0,
      },
    };
  }

  run(node: Node): Node {
    return inferTypes(node, this.#options);
  }

  define(node: DefNode): Node {
    const { id, init } = node;
    if (!init) return node;
    const arity = plainArity(init);
    if (init.op === "fn" && arity) {
      const profile = profileOf(id, arity, this.#options.library, (callee) => this.#functions.get(callee));
      const candidate: Candidate = { id, fn: init, arity, ...profile, versions: [], result: any };
      this.#functions.set(id, candidate);
      const inference = new Inference(this.#options, init);
      inference.isFallback = candidate.isGuarded;
      const body = inference.body(arity, []);
      candidate.general = boxed(body);
      candidate.result = isWorthSharing(body.type) ? body.type : any;
      if (isWorthSharing(body.type)) this.#globals.setType(id, { result: rounded(body.type) });
      return { ...node, init: { ...init, arities: [{ ...arity, body: candidate.general }] } };
    }
    const value = new Inference(this.#options, init).infer(init, undefined);
    const isLiteralDouble = init.op === "literal" && init.value.kind === "double";
    if (isWorthSharing(value.type)) {
      this.#globals.setType(id, { value: rounded(value.type) });
      this.#values.set(
        id,
        isLiteralDouble ? { ...value, boxed: globalNode(id) } : fromBoxed(globalNode(id), value.type),
      );
    }
    return { ...node, init: boxed(value) };
  }

  #candidateFor(node: Node): Candidate | undefined {
    // A declared function is defined twice: first as a placeholder.
    return node.op === "def" && node.init?.op === "fn" ? this.#functions.get(node.id) : undefined;
  }

  /** Callers that know nothing of their arguments reach a worker through one test at the function's entry. */
  withEntryGuard(node: Node): Node {
    const candidate = this.#candidateFor(node);
    if (!candidate?.isGuarded) return node;
    const { fn, arity, numeric, versions, general } = candidate;
    const suits = ({ params }: Version): boolean =>
      areCheckable(params) && params.every((type, index) => (type.kind === "long") === numeric[index]);
    const isForDoubles = versions.some(({ params }) => params.some(({ kind }) => kind === "double"));
    const worker = versions.find(suits) ?? (isForDoubles ? undefined : this.#guardedVersion(candidate));
    if (!worker || !suits(worker)) return node;
    const test = arity.params
      .filter((_, index) => numeric[index])
      .map((param): Node => primitive("narrow?", localNode(param)))
      .reduceRight((right, left) => ({ op: "and", left, right }));
    const fast = boxed({
      node: invoke(globalNode(worker.id), ...arity.params.map(localNode)),
      type: worker.result,
    });
    return {
      ...(node as DefNode),
      init: { ...fn, arities: [{ ...arity, body: ifNode(test, fast, general as Node) }] },
    };
  }

  workersCalledBy(statements: readonly Node[]): ReadonlySet<Version> {
    const called = new Set<Version>();
    const scan = (root: Node): void =>
      visit(root, (node) => {
        const version = node.op === "global" ? this.#versions.get(node.id) : undefined;
        if (version && !called.has(version) && called.add(version)) scan(version.body as Node);
      });
    if (this.#versions.size > 0) statements.forEach(scan);
    return called;
  }

  workersOf(node: Node, called: ReadonlySet<Version>): Node[] {
    const candidate = this.#candidateFor(node);
    if (!candidate) return [];
    const { fn, arity, versions } = candidate;
    return versions
      .filter((version) => called.has(version))
      .map(({ id, body, params }) => {
        const takes = arity.takes?.filter((index) => !isEager(params[index] as Type));
        const own = { ...arity, takes: takes?.length ? takes : undefined, body: body as Node };
        return { op: "def", id, init: { ...fn, arities: [own] } };
      });
  }

  #call(general: InvokeNode, id: string, args: readonly Typed[], repeats: boolean): Typed | undefined {
    const candidate = this.#functions.get(id);
    if (!candidate) {
      const result = this.#globals.typeOf(id)?.result;
      return result && fromBoxed(general, result);
    }
    if (args.length !== candidate.arity.params.length) return undefined;
    const types = args.map(({ type }, index) => (candidate.isRead[index] ? asParameter(type) : any));
    const isWorthTyping =
      (repeats || candidate.isBusy || candidate.isHot) && types.some(({ kind }) => kind !== "any");
    const version = isWorthTyping ? this.#versionForCall(candidate, types) : undefined;
    if (!version) return fromBoxed(general, candidate.result);
    const pays =
      version.saving >= leastSaving * (repeats ? 1 : turns) || (candidate.isGuarded && version.saving > 0);
    if (!pays && !this.#active.includes(version)) return fromBoxed(general, version.result);
    const operands = args.map((arg, index) => storedAs(version.params[index] as Type, arg));
    return { node: { ...general, callee: globalNode(version.id), args: operands }, type: version.result };
  }

  #versionForCall(candidate: Candidate, types: readonly Type[]): Version | undefined {
    const { general, versions, numeric, isGuarded } = candidate;
    const fits = ({ params }: Version): boolean =>
      params.every((param, index) => covers(param, types[index] as Type));
    const active = this.#active.find((version) => versions.includes(version));
    if (
      active &&
      active === this.#active.at(-1) &&
      !fits(active) &&
      !(isGuarded && areCheckable(active.params))
    )
      active.params = active.params.map((param, index) => asParameter(join(param, types[index] as Type)));
    // No other version may build on a guess.
    if (active || !general)
      return active === this.#active.at(-1) && active && fits(active) ? active : undefined;
    // The test at the entry finds out more than such a caller knows.
    if (isGuarded && areCheckable(types)) {
      if (types.some(({ kind }, index) => kind === "any" && numeric[index])) return undefined;
      return this.#version(
        candidate,
        types.map((type, index) => (numeric[index] ? type : any)),
      );
    }
    if (isGuarded && !types.some(({ kind }) => kind === "double")) this.#guardedVersion(candidate);
    const exact = this.#version(candidate, types);
    const isAsGood = (other: Version): boolean =>
      fits(other) &&
      other.saving > 0 &&
      other.saving >= (1 - leastShare) * (exact?.saving ?? 0) &&
      covers(exact?.result ?? any, other.result);
    return versions.find(isAsGood) ?? exact ?? versions.findLast(fits);
  }

  /** The one that the test at the function's entry leads to. */
  #guardedVersion(candidate: Candidate): Version | undefined {
    return this.#version(
      candidate,
      candidate.numeric.map((isNumeric) => (isNumeric ? narrowLong : any)),
    );
  }

  #version(candidate: Candidate, asked: readonly Type[]): Version | undefined {
    const { versions, fn, arity, general } = candidate;
    const existing = versions.find(
      (version) => isSame(version.asked, asked) || isSame(version.params, asked),
    );
    if (existing || versions.length === mostVersions) return existing;
    const name = partId(candidate.id, asked.map(nameOf).join("-"));
    const id = this.#versions.has(name) ? `${name}-${versions.length + 1}` : name;
    const version: Version = { id, asked, params: asked, result: never, saving: 0 };
    versions.push(version);
    this.#versions.set(id, version);
    this.#active.push(version);
    while (!version.body) {
      const { params } = version;
      const body = new Inference(this.#options, fn, true).body(arity, params);
      const result = lasting(body.type);
      if (params === version.params && covers(version.result, result))
        version.body = storedAs(version.result, body);
      version.result = widen(version.result, result);
    }
    this.#active.pop();
    const savedBy = (callee: string): number => this.#versions.get(callee)?.saving ?? 0;
    const saving = costOf(general as Node, savedBy) - costOf(version.body, savedBy);
    const recurses = mentions(version.body, id);
    // All but the first call of such a worker would go to the function itself.
    const isBypassed = !recurses && mentions(version.body, candidate.id);
    const isSlight = isBypassed || saving < leastShare * costOf(general as Node, () => 0);
    version.saving = isSlight && !candidate.isGuarded ? 0 : saving * (recurses ? turns : 1);
    return version;
  }
}

function mentions(root: Node, id: string): boolean {
  return contains(root, (node) => node.op === "global" && node.id === id);
}
