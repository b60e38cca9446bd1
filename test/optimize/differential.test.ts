import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { onInterpreter, onJanet } from "../support/engines.ts";
import { expressionWith, type Trait } from "../support/expressions.ts";
import { janet } from "../support/processes.ts";
import { differences, linesPerExpression, programOf } from "../support/programs.ts";

const sample = (traits: Trait[], numRuns: number): string[] =>
  fc.sample(expressionWith(traits), { seed: 20_270_102, numRuns });

describe.skipIf(!janet)("generated programs", () => {
  const mixes: { traits: Trait[] }[] = [
    { traits: ["effects", "stops", "reducibles", "redefinitions"] },
    { traits: ["stops"] },
  ];

  test.each(mixes)("with $traits do the same optimised, unoptimised and interpreted", ({ traits }) => {
    const expressions = sample(traits, 100);
    const program = programOf(expressions, traits);
    const interpreted = onInterpreter(program);
    expect(interpreted.trimEnd().split("\n")).toHaveLength(expressions.length * linesPerExpression);
    expect(differences(expressions, interpreted, onJanet(program))).toEqual([]);
    expect(differences(expressions, interpreted, onJanet(program, false))).toEqual([]);
  });

  test("reveal a planted bug", () => {
    const few = sample([], 40);
    const broken = few.map((code) => code.replaceAll("(+ ", "(- "));
    expect(differences(few, onJanet(programOf(few, [])), onJanet(programOf(broken, [])))).not.toEqual([]);
  });
});
