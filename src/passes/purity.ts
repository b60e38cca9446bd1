// Tells the expressions that can be left out when nothing wants their value.
import type { FnNode, Node } from "../analyzer/ast.ts";
import { arityFor, calledId } from "../analyzer/nodes.ts";
import { children } from "../analyzer/walk.ts";

/** They call no function that they are given, and change nothing that exists already. */
const builders = new Set(
  `array->vector array->list array->map array->set keyword-layout keyword-get with-meta meta vector list hash-map
  hash-set array-map assoc dissoc get str symbol keyword name namespace gensym re-pattern atom volatile! make-hierarchy
  make-protocol protocol-interface reified-type inert-class map->record constantly partial comp juxt complement fnil
  memoize promise`
    .split(/\s+/)
    .map((name) => `clojure.core/${name}`),
).add("clojure.lang.MultiFn/new");

const pureOperations = new Set(["make", "make-type", "array", "instance?", "aget", "field"]);

/** `functionOf` gives the definition of a global that is only ever that function. */
export function isPure(root: Node, functionOf: (id: string) => FnNode | undefined): boolean {
  const entered = new Set<FnNode>();
  const isPureCall = (id: string, argumentCount: number): boolean => {
    if (builders.has(id)) return true;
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
        return isPureCall(calledId(node) ?? "", node.args.length) && node.args.every(check);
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
