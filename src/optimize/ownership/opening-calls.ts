import type { InvokeNode, MethodNode, Node } from "../../analyzer/ast.ts";
import {
  callCore,
  fnNode,
  globalNode,
  ifNode,
  invoke,
  isLocal,
  keywordNode,
  letNode,
  localNode,
  newLocal,
  primitive,
  rawArray,
  selector,
  withOperands,
} from "../../analyzer/nodes.ts";
import type { Traits } from "../../analyzer/traits.ts";

/** True for what `apply` or `trampoline` passes on as it is. */
export function isLeadingArgument(call: InvokeNode, index: number, { calls }: Traits): boolean {
  return index > 0 && (calls === "bouncing" || (calls === "spreading" && index < call.args.length - 1));
}

/** `build` gets the parts' values, and a test of whether one at these positions is a box. */
function testingBoxes(
  parts: readonly Node[],
  positions: readonly number[],
  build: (operands: Node[], hasBox: Node) => Node,
): Node {
  // A local that a later argument clears must be read in its turn.
  const cleared = parts.flatMap((part) => (part.op === "release" ? part.locals : []));
  const inTurn = (part: Node): Node =>
    cleared.some((local) => isLocal(part, local)) ? primitive("peek", part) : part;
  return withOperands(parts.map(inTurn), (operands) => {
    const hasBox = positions
      .map((index): Node => primitive("instance?", globalNode("jolt.Handoff"), operands[index] as Node))
      .reduce((left, right) => ({ op: "or", left, right }));
    return build(operands, hasBox);
  });
}

/** The call as it is while none of the arguments at these positions is a box, and through `opening` otherwise. */
export function openingBoxes(call: InvokeNode, positions: readonly number[], traits: Traits): Node {
  const unnamed = call.callee.op === "global" ? [] : [call.callee];
  const places = positions.map((index) => index + unnamed.length);
  return testingBoxes([...unnamed, ...call.args], places, (operands, hasBox) => {
    const [callee, ...args] = (unnamed.length > 0 ? operands : [call.callee, ...operands]) as [
      Node,
      ...Node[],
    ];
    const plain = { ...call, callee, args };
    return ifNode(hasBox, { ...withBoxes(plain, traits), span: call.span }, plain);
  });
}

function withBoxes(call: InvokeNode, { calls }: Traits): InvokeNode {
  const [f, ...others] = call.args as [Node, ...Node[]];
  switch (calls) {
    case "spreading":
      return callCore("apply-opening", f, rawArray(others.slice(0, -1)), others.at(-1) as Node);
    case "bouncing":
      return invoke(
        call.callee,
        fnNode([], { ...invoke(primitive("opening", f), ...others), span: call.span }),
      );
    default:
      return invoke(primitive("opening", call.callee), ...call.args);
  }
}

/** The plain call also reports a missing method. */
export function openingMethod(call: MethodNode, positions: readonly number[]): Node {
  return testingBoxes(call.args, positions, (args, hasBox) => {
    const method = newLocal("method");
    const lookUp = primitive("find-method", args[0] as Node, keywordNode(selector(call.name, args.length)));
    const opened = args.map((arg, index) => (positions.includes(index) ? callCore("take-over", arg) : arg));
    return letNode(
      [{ local: method, init: { op: "and", left: hasBox, right: lookUp } }],
      ifNode(
        localNode(method),
        { ...invoke(primitive("opening", localNode(method)), ...args), span: call.span },
        { ...call, args: opened },
      ),
    );
  });
}
