import { ProgramError, ProgramExit } from "../session/program-error.ts";
import type { Session, SessionOptions } from "../session/session.ts";
import { endingSignals } from "../system/signals.ts";
import { writeError } from "../system/streams.ts";
import type { Setup } from "./setup.ts";

/** Options for a session on this process's streams. */
export function sessionOptions({ engine, searchPath, reporter }: Setup): SessionOptions {
  return {
    engine,
    searchPath,
    onWarning: (warning) => reporter.report([warning]),
  };
}

/** Does `work`, closes the session, and returns the exit status. */
export async function withSession(session: Session, work: () => Promise<number>): Promise<number> {
  let isStopping = false;
  const stop = async (signal: NodeJS.Signals): Promise<void> => {
    const isFirst = !isStopping;
    isStopping = true;
    if (isFirst && (await session.stop(signal))) return;
    process.off(signal, stop);
    process.kill(process.pid, signal);
  };
  for (const signal of endingSignals) process.on(signal, stop);
  try {
    return await work();
  } catch (error) {
    if (error instanceof ProgramExit) return error.status;
    if (!(error instanceof ProgramError)) throw error;
    writeError(`${error.message.trimEnd()}\n`);
    return 1;
  } finally {
    await session.close();
  }
}
