// Replaces calls that are often the whole cost of a program by macros of core/support,
// and gives higher-order functions just the arity that they call.

import type { InvokeNode, Node } from "../analyzer/ast.ts";
import { callbackArity, type Library } from "../analyzer/globals.ts";
import { coreId, globalNode, isKeyword, madeClass, primitive } from "../analyzer/nodes.ts";
import { calledTraits, type FastPath } from "../analyzer/traits.ts";
import { mapInner } from "../analyzer/walk.ts";
import { inPlaceOf } from "../ir/name-sites.ts";
import { isTyped, typedPrimitives } from "../ir/primitives.ts";
import { arityId } from "./split-arities.ts";
import { steppedOn } from "./steps.ts";

/** For keys and values in turn. */
function setsSeveralKeywords(pairs: readonly Node[]): boolean {
  const keys = pairs.filter((_, index) => index % 2 === 0);
  return pairs.length % 2 === 0 && keys.length > 1 && keys.length <= 8 && keys.every(isKeyword);
}

function isSymbol(node: Node): boolean {
  return node.op === "constant" && madeClass(node.value) === "clojure.lang.Symbol";
}

function isString(node: Node): boolean {
  return node.op === "literal" ? node.value.kind === "string" : isTyped(node, "quick-str");
}

function isFilePath(node: Node): boolean {
  return node.op === "literal" && node.value.kind === "string" && !/:|\/$/.test(node.value.value);
}

const operandTests = {
  _: () => true,
  several: () => true,
  keyword: isKeyword,
  symbol: isSymbol,
  string: isString,
  "file-path": isFilePath,
};

function suits({ operands }: FastPath, args: readonly Node[]): boolean {
  if (operands[0] === "several") return args.length > 1;
  if (operands.at(-1) !== "keyword-pairs" && operands.length !== args.length) return false;
  return operands.every((kind, at) =>
    kind === "keyword-pairs" ? setsSeveralKeywords(args.slice(at)) : operandTests[kind](args[at] as Node),
  );
}

/** `repeats` says that the statement defines a function that may be called again and again. */
export function useFastPaths(root: Node, library: Library, repeats: boolean): Node {
  let loops = Number(repeats);
  const defined = root.op === "def" ? root.init : undefined;
  const cursors = new Set<number>();
  const transform = (written: Node): Node => {
    const runsAgain =
      written.op === "loop" ||
      (written.op === "fn" && written !== defined && written.arities.some(({ params }) => params.length > 0));
    if (written.op === "loop") for (const { local } of written.bindings) cursors.add(local.id);
    if (written.op === "let")
      for (const { local, init } of written.bindings)
        if (steppedOn(init, "seq", library)) cursors.add(local.id);
    if (runsAgain) loops++;
    const node = mapInner(written, transform);
    if (runsAgain) loops--;
    // The steps of a walk are left for walk-loops.ts.
    const stepped = steppedOn(node, "first", library);
    const isStep = stepped?.op === "local" && cursors.has(stepped.local.id);
    return node.op === "invoke" && !isStep ? fastPath(node, library, loops > 0) : node;
  };
  return transform(root);
}

function fastPath(node: InvokeNode, library: Library, inLoop: boolean): Node {
  const { fastPaths, loopPaths } = calledTraits(node, library);
  const among = (paths: readonly FastPath[] | undefined): FastPath | undefined =>
    paths?.find((each) => suits(each, node.args));
  const path = among(fastPaths) ?? (inLoop ? among(loopPaths) : undefined);
  const typed = path && typedPrimitives.get(path.name);
  if (typed?.isTotal && path) return primitive(path.name, ...node.args);
  if (typed && path) return inPlaceOf(node, primitive(path.name, ...node.args));
  if (path) return { ...node, callee: globalNode(coreId(path.name)) };
  const first = node.args[0] as Node;
  const count = first?.op === "global" ? callbackArity(node, library) : undefined;
  const signature = count && first.op === "global" ? library.global(first.id)?.signature : undefined;
  if (!count || !signature || first.op !== "global") return node;
  return { ...node, args: node.args.with(0, globalNode(arityId(first.id, signature, count))) };
}
