import type { Keyword, Primitives } from "../values.ts";

/** An operator and its operands, as core/kernel/regex.clj describes them. */
type Tree = [Keyword, ...unknown[]];

/** One end of a group: 0 for its start, 1 for its end. */
type Mark = [group: number, side: 0 | 1];

interface HostRegex {
  regExp: RegExp;
  marks: Mark[];
  limit: number;
}

function setSource(bounds: number[]): string {
  const ends = bounds.map((bound, i) =>
    i % 2 === 0 ? `\\u{${bound.toString(16)}}-` : `\\u{${(bound - 1).toString(16)}}`,
  );
  return `[${ends.join("")}]`;
}

/** Adds the marks of the tree's groups to `marks`. */
function treeSource([op, ...operands]: Tree, marks: Mark[]): string {
  const inner = (): string => treeSource(operands[0] as Tree, marks);
  const parts = (): string[] => (operands[0] as Tree[]).map((part) => treeSource(part, marks));
  switch (op.text) {
    case "set":
      return setSource(operands[0] as number[]);
    case "cat":
      return parts().join("");
    case "alt":
      return `(?:${parts().join("|")})`;
    case "repeat": {
      const [, fewest, most, mode] = operands as [Tree, number, number | null, Keyword];
      return `(?:${inner()}){${fewest},${most ?? ""}}${mode.text === "lazy" ? "?" : ""}`;
    }
    case "group": {
      const group = marks.filter(([, side]) => side === 0).length + 1;
      marks.push([group, 0]);
      const source = inner();
      marks.push([group, 1]);
      return `(${source})`;
    }
    case "backref":
      return `(?:\\${operands[0]})`;
    case "ahead":
      return `(?${operands[1] ? "!" : "="}${inner()})`;
    case "behind":
      return `(?<${operands[1] ? "!" : "="}${inner()})`;
    default:
      return op.text === "start" ? "^" : "$";
  }
}

function scan({ regExp, marks, limit }: HostRegex, s: string, from: number): (number | null)[] | null {
  const offsets: (number | null)[] = [];
  regExp.lastIndex = from;
  for (let found = 0; found < limit; found++) {
    const match = regExp.exec(s);
    if (match === null) break;
    offsets.push(match.index);
    for (const [group, side] of marks) offsets.push(match.indices?.[group]?.[side] ?? null);
    offsets.push(regExp.lastIndex);
  }
  return offsets.length > 0 ? offsets : null;
}

export const regexPrimitives = {
  regex: (tree: Tree, _initials: number[] | null, limit: number): HostRegex => {
    const marks: Mark[] = [];
    const source = treeSource(tree, marks);
    const flags = `u${limit === 0 ? "y" : "g"}${marks.length > 0 ? "d" : ""}`;
    return { regExp: new RegExp(source, flags), marks, limit: Math.max(limit, 1) };
  },
  "regex-scan": scan,
} satisfies Primitives;
