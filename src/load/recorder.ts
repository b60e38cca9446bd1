import type { Node } from "../analyzer/ast.ts";
import type { NamespaceChange } from "../analyzer/environment.ts";
import type { Source } from "../diagnostics/diagnostic.ts";

/** Receives a program that is to run elsewhere. */
export interface Recorder {
  /** `load` produces the file's statements. */
  file(source: Source, load: () => void): void;
  /** The current file requires one that was loaded before. */
  reuse(source: Source): void;
  /** The current file has one loaded again, with all that it requires if `isDeep`. Without this, it is read again. */
  reload?(source: Source, isDeep: boolean): void;
  /** The file that was just loaded was asked for with `:reload`, by code that may run more than once. */
  loadsEachTime?(source: Source, isDeep: boolean): void;
  /** Gives the code that loads what `require` asks for, none of which is to load before. Without this, it loads at once. */
  lazily?(require: () => void): Node;
  statement(node: Node, wantsValue: boolean): void;
  change(change: NamespaceChange): void;
  /** The program runs as it is recorded, and can call the compiler. `statement` throws if it fails. */
  readonly isLive?: boolean;
}
