// Finds the type of a call from those of its arguments, and the cheapest way to make it.

import type { InvokeNode, Local, Node, PrimitiveNode } from "../../analyzer/ast.ts";
import { ownerIdOf } from "../../analyzer/globals.ts";
import {
  booleanNode,
  calledId,
  fnNode,
  globalNode,
  invoke,
  isLocal,
  isNil,
  localNode,
  longValue,
  madeClass,
  newLocal,
  plainArity,
} from "../../analyzer/nodes.ts";
import { isTyped } from "../../ir/primitives.ts";
import { operate } from "../numbers/operate.ts";
import { operationOf } from "../numbers/operations.ts";
import { steppedOn } from "../steps.ts";
import { type Facts, opposites, typeOf } from "./facts.ts";
import { isEager, lasting, mayBeNil } from "./lattice.ts";
import type { InferenceOptions } from "./options.ts";
import { applyRules } from "./rules.ts";
import { type ScratchArrays, store } from "./scratch-arrays.ts";
import { callCollection, leadingItems, madeType, readPart, setFields } from "./slots.ts";
import { boxed, fromBoxed, type Typed } from "./typed.ts";
import {
  any,
  anyNumber,
  arrayTypes,
  atomic,
  declaredType,
  isAtomic,
  isNumber,
  never,
  type Type,
  widthRanges,
} from "./types.ts";

/** The inference of the form that the calls are in. */
export interface EnclosingForm {
  readonly scratch: ScratchArrays;
  readonly expectsDoubles: boolean;
  infer(node: Node, facts: Facts): Typed;
  inferRepeated(node: Node, facts: Facts): Typed;
}

export class CallInference {
  readonly #options: InferenceOptions;
  readonly #form: EnclosingForm;

  constructor(options: InferenceOptions, form: EnclosingForm) {
    this.#options = options;
    this.#form = form;
  }

  /** A function that is not written in place is tried in one that only calls it, to find a worker and a result. */
  #callback(f: Node, types: readonly Type[], facts: Facts): { node: Node; result: Type } {
    const params = f.op === "global" ? types.map(() => newLocal("x")) : [];
    const fn = f.op === "global" ? fnNode(params, invoke(f, ...params.map(localNode))) : f;
    const arity = plainArity(fn);
    if (fn.op !== "fn" || arity?.params.length !== types.length)
      return { node: boxed(this.#form.infer(f, facts)), result: any };
    const inner = arity.params.reduce<Facts>(
      (outer, { id }, index) => ({ id, type: types[index] as Type, isBoxed: true, outer }),
      facts,
    );
    const body = this.#form.inferRepeated(arity.body, inner);
    const [code, result] = [boxed(body), lasting(body.type)];
    if (fn === f) return { node: { ...fn, arities: [{ ...arity, body: code }] }, result };
    const isWorker =
      code.op === "invoke" &&
      ownerIdOf(calledId(code) ?? "") === ownerIdOf((f as Node & { op: "global" }).id) &&
      code.args.length === params.length &&
      code.args.every((arg, index) => isLocal(arg, params[index] as Local));
    return { node: isWorker ? code.callee : f, result };
  }

  invoke(node: InvokeNode, facts: Facts, repeats: boolean): Typed {
    const { library, program } = this.#options;
    const id = calledId(node);
    const provided = id === undefined ? undefined : library.global(id);
    const inferred: Typed[] = [];
    const at = (index: number): Typed =>
      (inferred[index] ??= this.#form.infer(node.args[index] as Node, facts));
    const all = (): Typed[] => node.args.map((_, index) => at(index));
    const { part, setsFields, types } = (program && provided?.traits) || {};
    const byData =
      (part && readPart(part, all())) ||
      (setsFields && setFields(node, setsFields, all(), !program?.seesIdentity)) ||
      (types &&
        applyRules(node, types, {
          at,
          callback: (index, params) => this.#callback(node.args[index] as Node, params, facts),
        }));
    if (byData)
      return steppedOn(node, "seq", library) && isEager(at(0).type)
        ? { ...byData, isRealized: true }
        : byData;
    const callee = provided ? { node: node.callee, type: any } : this.#form.infer(node.callee, facts);
    const args = all();
    const general: InvokeNode = {
      op: "invoke",
      callee: id === undefined ? boxed(callee) : node.callee,
      args: args.map(boxed),
      span: node.span,
    };
    if (args.some((arg) => arg.type.kind === "never")) return { node: general, type: never };
    if (!provided)
      return (
        callCollection(callee, args) ??
        (id === undefined ? undefined : program?.call(general, id, args, repeats)) ?? {
          node: general,
          type: any,
        }
      );
    const lean = provided.forScalars === undefined ? undefined : library.global(provided.forScalars);
    if (
      lean?.signature?.fixed.includes(args.length) &&
      args.every(({ type }) => isNumber(type) || isAtomic(type))
    )
      return { node: { ...general, callee: globalNode(lean.id) }, type: any };
    const operation = operationOf(node, library);
    const special =
      operation &&
      operate(operation, args, general, {
        inProgram: program !== undefined,
        expectsDoubles: this.#form.expectsDoubles,
      });
    if (special) return special;
    if (provided.arrayOf)
      return { node: general, type: arrayTypes[provided.arrayOf as keyof typeof arrayTypes] };
    const givesNumber = operation?.family === "arithmetic" && !provided.returns && args.length > 0;
    const range = provided.returns === "long" ? widthRanges[provided.traits?.width ?? "float"] : undefined;
    return fromBoxed(general, range ?? (givesNumber ? anyNumber : declaredType(provided.returns)));
  }

  primitive(node: PrimitiveNode, facts: Facts): Typed {
    if (node.name === "not") return this.#not(node, facts);
    const { library, program } = this.#options;
    const [first, second] = node.args;
    const scratch = this.#form.scratch.heldBy(first);
    const args = node.args.map((arg, index) =>
      scratch && index === 0 ? { node: arg, type: any } : this.#form.infer(arg, facts),
    );
    const plain: PrimitiveNode = { ...node, args: args.map(boxed) };
    const source = args[0] as Typed;
    if (scratch && node.name === "aget") return fromBoxed(plain, this.#form.scratch.read(first) as Type);
    if (scratch) store(scratch, (args.at(-1) as Typed).type);
    if (program && node.name === "array")
      return { node: plain, type: { kind: "raw", parts: args.map(({ type }) => type) } };
    if (program && node.name === "make")
      return { node: plain, type: madeType(node, args, program.classShape(madeClass(node) ?? "")) };
    if (isTyped(node, "leading-items")) return leadingItems(node, source, longValue(second) as number);
    if (node.name === "at" && source.type.kind === "raw")
      return fromBoxed(plain, source.type.parts[(longValue(second) ?? 0) - 1] ?? any);
    const isNeverNil =
      node.name === "=" && isNil(second ?? node) && first?.op === "local" && !mayBeNil(source.type);
    if (program && isNeverNil) return { node: booleanNode(false), type: atomic };
    const returns = library.primitive(node.name)?.returns;
    return { node: plain, type: returns === "double" ? any : declaredType(returns) };
  }

  /** Of two longs, one is less unless it is at least as great. That is not so of doubles. */
  #not(node: PrimitiveNode, facts: Facts): Typed {
    const operand = boxed(this.#form.infer(node.args[0] as Node, facts));
    if (operand.op === "literal" && operand.value.kind === "boolean")
      return { node: booleanNode(!operand.value.value), type: atomic };
    const opposite = operand.op === "primitive" ? opposites[operand.name] : undefined;
    const isOfLongs =
      operand.op === "primitive" && operand.args.every((arg) => typeOf(arg, facts).kind === "long");
    return {
      node: opposite && isOfLongs ? { ...operand, name: opposite } : { ...node, args: [operand] },
      type: atomic,
    };
  }
}
