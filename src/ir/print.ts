// Shows the intermediate form as indented text, for tests and for debugging. Locals are numbered as they are bound.
import type { Binding, HostLiteral, Local, Node } from "../analyzer/ast.ts";
import { splitPartId } from "../analyzer/globals.ts";
import { children } from "../analyzer/walk.ts";
import { fullName } from "../reader/forms.ts";

type Text = string | { readonly brackets: string; readonly parts: readonly Text[] };

const width = 100;

const list = (...parts: Text[]): Text => ({ brackets: "()", parts });
const vector = (...parts: Text[]): Text => ({ brackets: "[]", parts });

function oneLine(text: Text): string {
  return typeof text === "string"
    ? text
    : text.brackets[0] + text.parts.map(oneLine).join(" ") + text.brackets[1];
}

function layOut(text: Text, column: number): string {
  const line = oneLine(text);
  if (typeof text === "string" || column + line.length <= width) return line;
  const inner = column + (text.brackets === "()" ? 2 : 1);
  const parts = text.parts.map((part) => layOut(part, inner));
  return text.brackets[0] + parts.join(`\n${" ".repeat(inner)}`) + text.brackets[1];
}

function literalText(value: HostLiteral): string {
  switch (value.kind) {
    case "nil":
      return "nil";
    case "keyword":
      return `:${fullName(value)}`;
    case "double":
      return value.text;
    case "char":
      return `\\${String.fromCodePoint(value.code)}`;
    default:
      return JSON.stringify(value.value);
  }
}

export function printNode(root: Node): string {
  const numbers = new Map<number, number>();
  const name = ({ id, name }: Local): string => {
    if (!numbers.has(id)) numbers.set(id, numbers.size + 1);
    return `${name.replace(/__\d.*/, "")}.${numbers.get(id)}`;
  };
  const globalName = (id: string): string => splitPartId(id.replace("clojure.core/", "")).join(":");
  const bound = ({ local, init }: Binding): Text => vector(name(local), print(init));
  const print = (node: Node): Text => {
    const parts = (): Text[] => children(node).map(print);
    switch (node.op) {
      case "literal":
        return literalText(node.value);
      case "local":
        return name(node.local);
      case "global":
        return globalName(node.id);
      case "var":
      case "def":
        return list(`${node.op} ${globalName(node.id)}`, ...parts());
      case "invoke":
        return list(...parts());
      case "primitive":
        return list(`%${node.name}`, ...parts());
      case "method":
        return list(`.${node.name}`, ...parts());
      case "vector":
        return vector(...parts());
      case "let":
      case "loop":
      case "letfn":
        return list(node.op, vector(...node.bindings.map(bound)), print(node.body));
      case "join":
        return list("join", vector(...node.params.map(name)), ...parts());
      case "fn":
        return list(
          node.self ? `fn ${name(node.self)}` : "fn",
          ...node.arities.flatMap(({ params, rest, body }) => [
            vector(...params.map(name), ...(rest ? ["&", name(rest)] : [])),
            print(body),
          ]),
        );
      case "release":
        return list("release", vector(...node.locals.map(name)), ...parts());
      default:
        return list(node.op, ...parts());
    }
  };
  return layOut(print(root), 0);
}
