import { tracePrimitives } from "../traces.ts";
import type { Primitives } from "../values.ts";
import { bigintPrimitives } from "./bigint.ts";
import { blockPrimitives } from "./blocks.ts";
import { bytePrimitives } from "./bytes.ts";
import { floatPrimitives } from "./float.ts";
import { functionPrimitives } from "./functions.ts";
import { janetPrimitives } from "./janet.ts";
import { rawPrimitives } from "./raw.ts";
import { regexPrimitives } from "./regex.ts";
import { socketPrimitives } from "./sockets.ts";
import { textPrimitives } from "./text.ts";
import { tuplePrimitives } from "./tuples.ts";
import { widePrimitives } from "./wide.ts";

/** The primitives that belong to no particular interpreter. */
export const sharedPrimitives: Primitives = {
  ...rawPrimitives,
  ...tuplePrimitives,
  ...functionPrimitives,
  ...textPrimitives,
  ...bytePrimitives,
  ...regexPrimitives,
  ...widePrimitives,
  ...bigintPrimitives,
  ...floatPrimitives,
  ...janetPrimitives,
  ...blockPrimitives,
  ...socketPrimitives,
  ...tracePrimitives,
};
