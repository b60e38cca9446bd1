import { describe, expect, onTestFinished } from "vitest";
import { createSession, ProgramExit } from "../../src/session/session.ts";
import { readSource } from "../../src/system/read-source.ts";
import { capturingOptions, testEach, toSend } from "../support/fixtures.ts";
import { janet } from "../support/processes.ts";

async function sentAsData(file: string): Promise<string> {
  const { streams, options } = capturingOptions();
  const session = createSession({ ...options, engine: { kind: "janet", executable: janet } });
  onTestFinished(() => session.close());
  // An empty program waits for the tasks that the file has left running.
  await session.evaluate(readSource(file)).then(
    async () => expect(await session.runProgram({ args: [] })).toBe(0),
    (end) => expect(end).toEqual(new ProgramExit(0)),
  );
  return streams.stdout;
}

describe.skipIf(!janet)("sent to janet as data", () => testEach(toSend, sentAsData));
