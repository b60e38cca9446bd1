import type { Node } from "../analyzer/ast.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { Value } from "../interpreter/values.ts";
import type { Form } from "../reader/forms.ts";

/** How the loader goes through one file. */
export interface FileSteps {
  /** Loads the form at a position of the reader, and gives the next position unless the file has ended. */
  loadAt(position: number): number | undefined;
  /** Takes a statement that is analysed already. */
  record(node: Node, written: Form | undefined): void;
}

/** Lets a watching build skip the forms whose analysis it remembers. */
export interface FormShortcuts {
  loadForms(source: Source, steps: FileSteps): void;
  aroundDirective(node: Node, evaluate: () => Value): Value;
  aroundStatement<Result>(node: Node, written: Form | undefined, carryOut: () => Result): Result;
}

export const noShortcuts: FormShortcuts = {
  loadForms(_source, { loadAt }) {
    for (let position = loadAt(0); position !== undefined; ) position = loadAt(position);
  },
  aroundDirective: (_node, evaluate) => evaluate(),
  aroundStatement: (_node, _written, carryOut) => carryOut(),
};
