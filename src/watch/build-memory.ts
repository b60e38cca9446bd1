import type { EarlierBuilds } from "../compile/options.ts";
import { RememberedSteps } from "../link/step-memo.ts";
import type { ProgramState } from "../load/program-state.ts";
import type { DirectiveTraces } from "./directive-replay.ts";
import { FormReplay, type FormTraces } from "./form-replay.ts";

/** What one build leaves for the next. It changes how long a build takes, and never what it gives. */
export class BuildMemory implements EarlierBuilds {
  readonly steps = new RememberedSteps();
  readonly #forms: FormTraces = new Map();
  readonly #directives: DirectiveTraces = new WeakMap();

  readonly shortcutsFor = (state: ProgramState): FormReplay =>
    new FormReplay(state, this.#forms, this.#directives);
}
