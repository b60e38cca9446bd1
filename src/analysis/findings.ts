// What some code contributes to the facts about its whole program.
import type { Global } from "../analyzer/globals.ts";
import type { Effects, Shape } from "../analyzer/summary.ts";
import {
  type Ambient,
  callsMethod,
  callsParam,
  forcesParam,
  functionKinds,
  isOnly,
  kind,
  trackedParams,
} from "./shapes.ts";

export class Findings {
  /** What the values that escape may do. */
  readonly escaped: Ambient = { force: 0, call: 0, method: 0 };
  /** What realising its sequences may do, whether they escape or not. */
  lazyEffects: Effects = 0;
  /** It may make a `reduced` value. */
  stops = false;
  /** It names something that is reduced in a way of its own. */
  namesReducible = false;
  /** The program's globals that it names, and whether it may reach them again and again. */
  readonly mentions: Map<string, boolean> = new Map();
  /** The globals that it reads without knowing their values. */
  readonly unseen: Set<string> = new Set();
  /** Of `escaped`, what has to do with the parameters of the function at hand. */
  #throughParams: Effects = 0;

  mention(id: string, provided: Global | undefined, repeats: boolean): void {
    if (provided?.isHook) this.escaped.force |= callsMethod;
    if (provided) this.namesReducible ||= provided.reducible === true;
    else if (repeats || !this.mentions.has(id)) this.mentions.set(id, repeats);
  }

  /** `isForeign` says that the shape's parameters are those of another function. */
  escape({ kinds, force, call }: Shape, isForeign = false): void {
    this.escaped.force |= force;
    if (kinds !== kind.thunk) this.escaped.call |= call;
    if (!isForeign) this.#throughParams |= force | call;
  }

  /** An object may call a function that it was given while it is hashed, searched or printed. */
  escapeIntoObject(shape: Shape): void {
    this.escape(shape);
    if (shape.kinds === kind.function && shape.params === 0) this.escaped.force |= shape.call;
  }

  escapeAsMethod(shape: Shape): void {
    if (isOnly(shape.kinds, functionKinds)) this.escaped.method |= shape.call;
    else this.escape(shape);
  }

  /** One bit for each parameter that has escaped since this was last asked. */
  takeEscapedParams(): number {
    let params = 0;
    for (let index = 0; index < trackedParams; index++)
      if (this.#throughParams & (forcesParam(index) | callsParam(index))) params |= 1 << index;
    this.#throughParams = 0;
    return params;
  }
}
