import { RenderedSteps } from "../link/link-memo.ts";
import type { DirectiveTraces } from "./directive-replay.ts";
import type { FormTraces } from "./form-replay.ts";

/** What one build leaves for the next. It changes how long a build takes, and never what it gives. */
export class BuildMemory {
  readonly forms: FormTraces = new Map();
  readonly directives: DirectiveTraces = new WeakMap();
  readonly rendered = new RenderedSteps();
}
