import { CompileError } from "../diagnostics/diagnostic.ts";
import { JanetExited } from "../runner/janet-process.ts";
import { createSession } from "../session/session.ts";
import { writeOut } from "../system/streams.ts";
import type { EngineOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";
import { setUp } from "./setup.ts";
import { sessionOptions, withSession } from "./with-session.ts";

export function evaluate(text: string, options: EngineOptions, reporter: Reporter): Promise<number> {
  const session = createSession(sessionOptions(setUp(options, reporter)));
  return withSession(session, async () => {
    const { printed } = await session.evaluate({ path: "<eval>", text });
    writeOut(`${printed}\n`);
    return 0;
  }).catch((error: unknown) => {
    throw error instanceof JanetExited ? new CompileError(error.message) : error;
  });
}
