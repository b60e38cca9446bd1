import type { FnNode } from "../analyzer/ast.ts";
import { partId, type Signature } from "../analyzer/globals.ts";
import { globalNode, invoke, localNode, newLocal } from "../analyzer/nodes.ts";

export interface Piece {
  readonly id: string;
  readonly init: FnNode;
}

function hasSeveralArities({ fixed, variadic }: Signature): boolean {
  return fixed.length + (variadic === undefined ? 0 : 1) > 1;
}

/** The global that a call with this many arguments goes to. A variadic call goes through the function itself. */
export function arityId(id: string, signature: Signature, argumentCount: number): string {
  return hasSeveralArities(signature) && signature.fixed.includes(argumentCount)
    ? partId(id, String(argumentCount))
    : id;
}

/** Makes each fixed arity a function of its own, which callers reach without counting their arguments. */
export function splitArities(id: string, fn: FnNode, signature: Signature): Piece[] {
  if (!hasSeveralArities(signature)) return [{ id, init: fn }];
  const pieces: Piece[] = [];
  const arities = fn.arities.map((arity) => {
    if (arity.rest) return arity;
    const pieceId = arityId(id, signature, arity.params.length);
    // Shorter arities usually call longer ones, which should therefore be defined first.
    pieces.unshift({ id: pieceId, init: { op: "fn", label: fn.label, arities: [arity], span: fn.span } });
    const params = arity.params.map((param) => newLocal(param.name));
    return { params, body: invoke(globalNode(pieceId), ...params.map(localNode)) };
  });
  return [...pieces, { id, init: { ...fn, arities } }];
}
