export { ProgramExit } from "../interpreter/host.ts";

/** An exception that the program did not catch. The message is ready to show. */
export class ProgramError extends Error {
  override name = "ProgramError";
}
