// The JVM's compiler writes some calls of core functions out, so a new root of the var does not reach them.
import type { Node } from "./ast.ts";
import type { Library } from "./globals.ts";
import { calledCore } from "./nodes.ts";
import { calledTraits } from "./traits.ts";

export function isInlinedOnJvm(call: Node, library: Library): boolean {
  const counts = calledTraits(call, library).inlinedOnJvm;
  if (!counts || call.op !== "invoke" || calledCore(call) === undefined) return false;
  const [least, most = Infinity] = counts;
  return call.args.length >= least && call.args.length <= most;
}
