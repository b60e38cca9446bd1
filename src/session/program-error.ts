export { ProgramExit } from "../interpreter/host.ts";

/** An exception that the program did not catch. The message is ready to show. */
export class ProgramError extends Error {
  override name = "ProgramError";
  /** The exception's class, and that of its innermost cause. */
  readonly className: string;
  readonly rootClassName: string;

  constructor(message: string, className: string = "java.lang.Throwable", rootClassName: string = className) {
    super(message.trimEnd());
    this.className = className;
    this.rootClassName = rootClassName;
  }
}
