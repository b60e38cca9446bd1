// Tells the expressions that can be left out when nothing wants their value.
import type { FnNode, InvokeNode, Node } from "../analyzer/ast.ts";
import { arityFor, calledCore, calledId, coreId, isConstant } from "../analyzer/nodes.ts";
import { children } from "../analyzer/walk.ts";

const coreIds = (names: string): Set<string> => new Set(names.split(/\s+/).map(coreId));

/** They only store their arguments. */
const builders = coreIds(
  `array->vector array->list keyword-layout vector list atom volatile! make-hierarchy make-protocol protocol-interface
  reified-type inert-class constantly partial comp juxt complement fnil memoize promise gensym`,
).add("clojure.lang.MultiFn/new");

/** They look into their arguments, so one of the wrong kind makes them throw, and a lazy one may have effects. */
const inspectors = coreIds(
  `array->map array->set keyword-get with-meta meta hash-map hash-set array-map assoc dissoc get str symbol keyword
  name namespace re-pattern map->record`,
);

/** True for a literal whose keys are constants, and for metadata on a literal. */
function isSafeInspection(call: InvokeNode): boolean {
  const [name, first] = [calledCore(call), call.args[0]];
  if (name === "with-meta") return first?.op === "fn" || first?.op === "vector";
  const items = name === "array->map" && first?.op === "primitive" ? first.args : undefined;
  return items?.every((item, index) => index % 2 === 1 || isConstant(item)) === true;
}

const pureOperations = new Set(["make", "make-type", "array", "instance?", "aget", "field"]);

/**
 * `functionOf` gives the definition of a global that is only ever that function. `isPublished` is for a dependency's
 * code, which is known to load.
 */
export function isPure(
  root: Node,
  functionOf: (id: string) => FnNode | undefined,
  isPublished: boolean,
): boolean {
  const entered = new Set<FnNode>();
  const isPureCall = (call: InvokeNode): boolean => {
    const [id, argumentCount] = [calledId(call) ?? "", call.args.length];
    // An atom's validator is called at once.
    if (builders.has(id)) return id !== coreId("atom") || argumentCount === 1;
    if (inspectors.has(id)) return isPublished || isSafeInspection(call);
    const fn = functionOf(id);
    const arity = fn && arityFor(fn, argumentCount);
    if (!fn || !arity || entered.has(fn)) return false;
    entered.add(fn);
    const result = check(arity.body);
    entered.delete(fn);
    return result;
  };
  const check = (node: Node): boolean => {
    switch (node.op) {
      case "fn":
      case "constant":
        return true;
      case "invoke":
        return isPureCall(node) && node.args.every(check);
      case "primitive":
        return pureOperations.has(node.name) && node.args.every(check);
      case "def":
      case "method":
      case "throw":
      case "loop":
        return false;
      default:
        return children(node).every(check);
    }
  };
  return check(root);
}
