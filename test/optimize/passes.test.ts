import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Node } from "../../src/analyzer/ast.ts";
import { ifNode, letNode, localNode, newLocal, nilNode, primitive } from "../../src/analyzer/nodes.ts";
import { buildProject } from "../../src/compile/project.ts";
import { typedPrimitives } from "../../src/ir/primitives.ts";
import { printNode } from "../../src/ir/print.ts";
import { validate } from "../../src/ir/validate.ts";
import { standardLibrary } from "../../src/library/built-library.ts";
import { packageRoot } from "../../src/system/package-paths.ts";
import { temporaryFolder } from "../support/files.ts";

const folder = join(packageRoot, "fixtures/passes");
const examples = readdirSync(folder).filter((name) => name.endsWith(".clj"));
const passOf = (example: string) => example.replace(/\..*/, "");

function watch(source: string, inspect) {
  const cwd = temporaryFolder({ "example.clj": source });
  expect(buildProject({ paths: ["example.clj"], cwd, inspect }).diagnostics).toEqual([]);
}

test.each(examples)("%s", async (example) => {
  const changes: string[] = [];
  watch(readFileSync(join(folder, example), "utf8"), (pass, before, after) => {
    const [old, changed] = pass === passOf(example) ? [printNode(before), printNode(after)] : [];
    if (old !== changed) changes.push(`----- before\n${old}\n----- after\n${changed}\n`);
  });
  expect(changes).not.toEqual([]);
  await expect(changes.join("\n")).toMatchFileSnapshot(join(folder, example.replace(/clj$/, "txt")));
});

test("every pass has an example", () => {
  const passes = new Set<string>();
  watch("(println 1)", (pass) => passes.add(pass));
  expect([...passes].sort()).toEqual([...new Set(examples.map(passOf))].sort());
});

test("the validator finds a local out of scope, a stray recur, and what only templates may use", () => {
  const x = newLocal("x");
  const again: Node = { op: "recur", args: [] };
  const problems = (node: Node) => validate(node, standardLibrary());
  expect(problems(letNode([{ local: x, init: nilNode }], localNode(x)))).toEqual([]);
  expect(problems(letNode([{ local: x, init: localNode(x) }], nilNode))).toEqual(["x is not in scope"]);
  expect(problems({ op: "loop", bindings: [], body: ifNode(again, again, nilNode) })).toEqual([
    "a recur is not at the end of a loop",
  ]);
  expect(problems({ op: "loop", bindings: [{ local: x, init: nilNode }], body: again })).toEqual([
    "a recur has 0 values for 1 variables",
  ]);
  expect(problems(primitive("as-written"))).toEqual(["the primitive as-written is left for run time"]);
});

test("the validator finds a stray jump, and a way to a join that does not jump", () => {
  const problems = (node: Node) => validate(node, standardLibrary());
  const jump: Node = { op: "jump", args: [nilNode] };
  const join = (from: Node): Node => ({ op: "join", params: [newLocal("x")], from, body: nilNode });
  expect(problems(join({ op: "loop", bindings: [], body: jump }))).toEqual([]);
  expect(problems(jump)).toEqual(["a jump is not on the way to a join"]);
  expect(problems(join(ifNode(nilNode, jump, nilNode)))).toEqual(["a way to a join does not jump"]);
  expect(problems(join({ op: "jump", args: [] }))).toEqual(["a jump has 0 values for 1 parameters"]);
});

test("no typed primitive has the name of one of the kernel's", () => {
  expect([...typedPrimitives.keys()].filter((name) => standardLibrary().primitive(name))).toEqual([]);
});

test("each typed primitive that a program can reach is a macro that the manual explains", () => {
  const support = join(packageRoot, "core/support");
  const defined = readdirSync(support).map((name) => readFileSync(join(support, name), "utf8"));
  const manual = readFileSync(join(packageRoot, "docs/reference/output.md"), "utf8").split(/[\s`()]+/);
  const macros = [...typedPrimitives.values()].flatMap(({ macro }) =>
    macro?.startsWith("jolt/") ? [macro] : [],
  );
  expect(macros.filter((macro) => !defined.some((text) => text.includes(`(defmacro ${macro} `)))).toEqual([]);
  expect(macros.filter((macro) => !manual.includes(macro))).toEqual([]);
});
