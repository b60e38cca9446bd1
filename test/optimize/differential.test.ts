import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { onInterpreter, onJanet } from "../support/engines.ts";
import { janet } from "../support/processes.ts";
import { differences, expression, linesPerExpression, programOf } from "../support/programs.ts";

describe.skipIf(!janet)("generated programs", () => {
  const expressions = fc.sample(expression, { seed: 20_270_102, numRuns: 200 });
  const program = programOf(expressions);

  test("give the same values, effects and exceptions optimised, unoptimised and interpreted", () => {
    const interpreted = onInterpreter(program);
    expect(interpreted.trimEnd().split("\n")).toHaveLength(expressions.length * linesPerExpression);
    expect(differences(expressions, interpreted, onJanet(program))).toEqual([]);
    expect(differences(expressions, interpreted, onJanet(program, false))).toEqual([]);
  });

  test("reveal a planted bug", () => {
    const few = expressions.slice(0, 40);
    const broken = programOf(few.map((code) => code.replaceAll("(+ ", "(unchecked-add ")));
    expect(differences(few, onJanet(programOf(few)), onJanet(broken))).not.toEqual([]);
  });
});
