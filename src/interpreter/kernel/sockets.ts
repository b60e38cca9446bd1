import type { Primitives } from "../values.ts";
import { needsJanet } from "./janet.ts";

const noSockets = (): never => needsJanet("A server");

export const socketPrimitives = {
  listen: noSockets,
  "listener-port": noSockets,
  accept: noSockets,
  "peer-address": noSockets,
  "receive-octets": noSockets,
  "send-octets": noSockets,
  "hurry-output": noSockets,
  "end-output": noSockets,
  "close-socket": noSockets,
  "find-in-octets": noSockets,
  "parse-request-head": noSockets,
  "push-text": noSockets,
} satisfies Primitives;
