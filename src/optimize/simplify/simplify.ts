// Inlines, folds, fuses and removes dead code in one walk. See docs/internals/optimizer.md.
import type { Node } from "../../analyzer/ast.ts";
import { Attempt, type Surroundings } from "./attempt.ts";
import { closureValue, evaluate, makeFunction } from "./evaluate.ts";
import { Site } from "./sites.ts";
import { type Closure, newEnv } from "./values.ts";

/** Each attempt but the last has corrected at least one guess. */
const mostAttempts = 12;

function simplifyExpression(root: Node, repeats: boolean, around: Surroundings): Node {
  const site = new Site();
  for (let attempts = 0; attempts < mostAttempts; attempts++) {
    const run = new Attempt(around, site);
    const env = newEnv("form");
    const result =
      root.op === "fn"
        ? makeFunction(closureValue(root, env, run).known as Closure, root.span, run, repeats)
        : run.close(run.branch(() => evaluate(root, env, run)));
    if (!run.hasGuessedWrong) for (const check of run.checks) check();
    if (!run.hasGuessedWrong) return result;
  }
  return root;
}

export function simplify(statement: Node, around: Surroundings): Node {
  if (statement.op !== "def") return simplifyExpression(statement, false, around);
  const repeats = around.described(statement.id)?.repeats ?? true;
  return statement.init
    ? { ...statement, init: simplifyExpression(statement.init, repeats, around) }
    : statement;
}
