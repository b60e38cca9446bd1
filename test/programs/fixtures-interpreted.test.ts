import { describe, expect } from "vitest";
import { createSession } from "../../src/session/session.ts";
import { capturingOptions, testEach, toInterpret } from "../support/fixtures.ts";

async function interpreted(file: string): Promise<string> {
  const { streams, options } = capturingOptions();
  const session = createSession({ ...options, engine: { kind: "interpreter" } });
  expect(await session.runProgram({ file, args: [] }), streams.stderr).toBe(0);
  return streams.stdout;
}

describe("interpreted", () => testEach(toInterpret, interpreted));
