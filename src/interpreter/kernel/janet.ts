import { howToGetJanet } from "../../runner/engine.ts";
import { Fault, type Primitives } from "../values.ts";

export function needsJanet(what: string): never {
  throw new Fault("other", `${what} needs janet, and the interpreter is running this code. ${howToGetJanet}`);
}

const janetData = (): never => needsJanet("Janet data");

export const janetPrimitives = {
  "janet-binding": (name: string): never => needsJanet(`the Janet binding ${name}`),
  // A namespace still loads, and fails only if it reaches Janet.
  "janet-import": (): null => null,
  "janet-kind": janetData,
  "janet-get": janetData,
  "janet-keys-and-values": janetData,
  "janet-tuple": janetData,
  "janet-struct": janetData,
  "janet-symbol": janetData,
  "janet-long": janetData,
  "janet-text": janetData,
  "janet-close": janetData,
  "conceal-types": janetData,
  counterpart: janetData,
} satisfies Primitives;
