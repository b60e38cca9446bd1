// What a macro, or a form that runs for its sake, takes from outside and may not find as the program would.

import { resolve } from "node:path";
import type { Node } from "../../analyzer/ast.ts";
import { writesFile } from "../../analyzer/state-changes.ts";
import { calledTraits, traitsOf } from "../../analyzer/traits.ts";
import { contains } from "../../analyzer/walk.ts";
import type { Code } from "../../interpreter/frames.ts";
import { observePrimitives } from "../../interpreter/observing.ts";
import type { Runtime } from "../../interpreter/runtime.ts";
import type { Fn, Value } from "../../interpreter/values.ts";
import { type Form, itemsOf } from "../../reader/forms.ts";
import { unsure } from "./doubts.ts";
import type { TopForm } from "./form-graph.ts";
import type { Change } from "./macro-effects.ts";
import type { PendingForms } from "./pending.ts";

function* textsIn(form: Form): Generator<string> {
  if (form.kind === "string") yield form.value;
  else if (form.kind === "symbol" || form.kind === "keyword") yield form.name;
  else if (form.kind === "tagged") yield* textsIn(form.form);
  else if (form.kind === "embedded") yield* textsIn(form.expression);
  else for (const item of itemsOf(form)) yield* textsIn(item);
}

export class OutsideInputs {
  readonly #runtime: Runtime;
  readonly #pending: PendingForms;
  readonly #isLive: boolean;
  readonly #note: (change: Change) => void;
  readonly #doubted = new Set<TopForm>();
  /** By their first eight digits, the random UUIDs that forms have made. */
  readonly #uuids = new Map<string, TopForm>();
  #isMakingUuid = false;

  constructor(runtime: Runtime, pending: PendingForms, isLive: boolean, note: (change: Change) => void) {
    this.#runtime = runtime;
    this.#pending = pending;
    this.#isLive = isLive;
    this.#note = note;
    observePrimitives(runtime, ["random", "random-octets", "epoch-millis", "clock-nanos"], (name) => {
      if (!this.#isMakingUuid) this.#noteChance(name, pending.running);
    });
  }

  /** For a global whose use needs a check. In a live session, the arguments and the files are the program's. */
  reader(id: string): Code | undefined {
    const { makes, io } = traitsOf(id, this.#runtime.env.library);
    if (makes === "uuid") return this.#uuidMaker(this.#runtime.vars.reader(id, false));
    if (this.#isLive) return undefined;
    if (id === "clojure.core/*command-line-args*")
      return () => {
        throw unsure(`${this.#needer()} needs the program's arguments`, this.#pending.running?.span);
      };
    if (io !== "reads-file") return undefined;
    const read = this.#runtime.vars.reader(id, false);
    return (frame) =>
      (...args: Value[]): Value => {
        this.#checkUnwritten(this.#runtime.callCore("str", args[0] ?? null) as string);
        return (read(frame) as Fn)(...args);
      };
  }

  /** Libraries use a random UUID as a mere identity, so one matters only if it gets into code. */
  #uuidMaker(read: Code): Code {
    const { data } = this.#runtime;
    return (frame) => (): Value => {
      this.#isMakingUuid = true;
      const uuid = (read(frame) as Fn)();
      this.#isMakingUuid = false;
      const form = this.#pending.running;
      if (form) {
        this.#uuids.set((this.#runtime.callCore("str", uuid) as string).slice(0, 8), form);
        data.onForm ??= (made) => this.#checkForUuids(made);
      }
      return uuid;
    };
  }

  #checkForUuids(form: Form): void {
    for (const text of this.#pending.macro ? textsIn(form) : [])
      for (const [, digits = ""] of text.matchAll(/(?=([\da-f]{8}))/g))
        this.#noteChance("random", this.#uuids.get(digits));
  }

  #needer(): string {
    return `the macro ${this.#pending.macro?.id}`;
  }

  /** A form that draws on chance or the clock will have another result when it runs again. */
  #noteChance(primitive: string, form: TopForm | undefined): void {
    // `time` reads this clock only to print.
    if (!form || this.#doubted.has(form) || (primitive === "clock-nanos" && form.provides.length === 0))
      return;
    this.#doubted.add(form);
    const source = primitive.startsWith("random") ? "chance" : "the clock";
    this.#note({
      holders: [...form.provides, ...this.#pending.links.holdersRead(form)],
      repeat: unsure(`${this.#needer()} needs this form's result, which depends on ${source}`, form.span),
      since: form.index + 1,
    });
  }

  #checkUnwritten(path: string): void {
    const { graph, running } = this.#pending;
    const writers = graph.fileWriters();
    const mayWriteIt = (call: Node): boolean => {
      const traits = calledTraits(call, this.#runtime.env.library);
      if (call.op !== "invoke" || !writesFile(traits)) return false;
      const [target] = call.args;
      const isNamed = target?.op === "literal" && traits.io === "writes-file";
      return !isNamed || (target.value.kind === "string" && resolve(target.value.value) === resolve(path));
    };
    const suspects = new Set(graph.reaching(writers.filter(({ node }) => contains(node, mayWriteIt))));
    const writer = writers.find(
      (form) =>
        suspects.has(form) &&
        form.index < (running?.index ?? graph.forms.length) &&
        !this.#pending.onlyHoldsCode(form),
    );
    if (writer)
      throw unsure(`${this.#needer()} reads ${path}, which this form may have written`, writer.span);
  }
}
