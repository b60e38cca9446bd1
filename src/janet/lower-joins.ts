// The last parameter of a join is the value of the code before it. The others are vars, which each way sets.
import type { JoinNode, Local, Node } from "../analyzer/ast.ts";
import { doNode, isLocal, localNode, nilNode } from "../analyzer/nodes.ts";
import { exits, mapJumps } from "../analyzer/walk.ts";
import { typedNode } from "../ir/primitives.ts";
import { isSame } from "../system/same.ts";
import type { JanetForm } from "./forms.ts";
import type { Lowering } from "./lower.ts";

/** The statements that give the parameters their values. */
export function bindParameters({ params, from }: JoinNode, lowering: Lowering): JanetForm[] {
  const vars = params.slice(0, -1);
  const jumps = exits(from).filter((exit) => exit.op === "jump");
  // A loop's own end comes last, and is simplest when it has nothing to set.
  const starts = vars.map((local, index) => {
    const given = jumps.map(({ args }) => args[index] as Node);
    const isShared = given.some((arg) => isLocal(arg, local));
    return isShared ? localNode(local) : (given.findLast(({ op }) => op === "literal") ?? nilNode);
  });
  const declarations = vars.flatMap((local, index) => {
    const init = starts[index] as Node;
    lowering.names.hold(local);
    // It is then a variable of the loop that ends here, and the jump's read of it is not lowered.
    if (init.op === "local") lowering.names.release(local);
    return init.op === "local" ? [] : lowering.bind({ local, init }, "var");
  });
  const init = mapJumps(from, (args) => {
    const assignments = vars.flatMap((local, index) =>
      isSame(args[index], starts[index]) ? [] : [typedNode("assign", localNode(local), args[index] as Node)],
    );
    return doNode([...assignments, args.at(-1) as Node]);
  });
  const last = lowering.bind({ local: params.at(-1) as Local, init }, "def");
  for (const local of vars) lowering.names.read(local);
  return [...declarations, ...last];
}
