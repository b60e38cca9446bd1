import { createSession, ProgramError, ProgramExit, type Session } from "../session/session.ts";
import type { Setup } from "./setup.ts";
import { writeError, writeOut } from "./streams.ts";

/** Does `work` in a new session on this process's streams, and returns the exit status. */
export async function withSession(
  { engine, searchPath, reporter }: Setup,
  work: (session: Session) => Promise<number>,
): Promise<number> {
  const session = createSession({
    engine,
    searchPath,
    // Janet writes to the streams by itself.
    ...(engine.kind === "interpreter" && { onOutput: writeOut, onError: writeError }),
    onWarning: (warning) => reporter.report([warning]),
  });
  try {
    return await work(session);
  } catch (error) {
    if (error instanceof ProgramExit) return error.status;
    if (!(error instanceof ProgramError)) throw error;
    writeError(`${error.message.trimEnd()}\n`);
    return 1;
  } finally {
    await session.close();
  }
}
