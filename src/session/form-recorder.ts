import type { Node } from "../analyzer/ast.ts";
import type { NamespaceChange } from "../analyzer/environment.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import { changeNode } from "../janet/namespace-changes.ts";
import type { Recorder } from "../load/recorder.ts";

export interface Recorded {
  readonly node: Node;
  readonly role: "effect" | "value" | "namespace-change";
}

/** Records a program as one run of statements, with required namespaces in place. */
export class FormRecorder implements Recorder {
  #recorded: Recorded[] = [];

  file(_source: Source, load: () => void): void {
    load();
  }

  reuse(): void {}

  statement(node: Node, wantsValue: boolean): void {
    this.#recorded.push({ node, role: wantsValue ? "value" : "effect" });
  }

  change(change: NamespaceChange): void {
    this.#recorded.push({ node: changeNode(change), role: "namespace-change" });
  }

  /** What has been recorded since the last call. */
  take(): Recorded[] {
    const recorded = this.#recorded;
    this.#recorded = [];
    return recorded;
  }
}
