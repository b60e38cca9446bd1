import type { Primitives } from "../values.ts";

function needsJanet(): never {
  throw new Error("core.async needs janet, as the interpreter cannot suspend a task: use --engine janet");
}

export const blockPrimitives = {
  "require-blocks": needsJanet,
  "start-block": needsJanet,
  "in-block?": needsJanet,
  sleeper: needsJanet,
  park: needsJanet,
  unpark: needsJanet,
  "share-time": needsJanet,
  after: needsJanet,
} satisfies Primitives;
