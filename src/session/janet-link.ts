import { CompileError } from "../diagnostics/diagnostic.ts";
import { host } from "../interpreter/host.ts";
import { brackets, call, global, keyword, nil, string } from "../janet/build.ts";
import { emitData } from "../janet/data-emitter.ts";
import type { JanetForm } from "../janet/forms.ts";
import { needsOf } from "../janet/needs.ts";
import { RuntimeLinker } from "../janet/runtime-linker.ts";
import { standardLibrary } from "../library/built-library.ts";
import {
  batchOrder,
  type Envelope,
  type Json,
  loadOrder,
  type Message,
  type Order,
} from "../runner/messages.ts";
import { Interrupted, takeInterrupt } from "../system/interrupt-flag.ts";
import type { Mailbox } from "./mailbox.ts";
import { ProgramError } from "./program-error.ts";

export interface Code {
  readonly setup: readonly JanetForm[];
  readonly action: JanetForm;
}

export interface LinkHandlers {
  /** Takes what running code did to a namespace. */
  change(change: (string | null)[]): void;
  /** Must end by sending one answer. `listener` is the editor's request that the asking code works for. */
  question(request: string, args: Json[], listener: number): void;
}

/** Code failed in a task that is waiting for the compiler. The exception itself stays in janet. */
export class FailedInJanet extends Error {
  constructor() {
    super("code that it loaded threw an exception");
  }
}

/** Sends code to janet, with the part of the runtime that it needs, and waits for the outcome. */
export class JanetLink {
  readonly #mailbox: Mailbox;
  readonly #handlers: LinkHandlers;
  readonly #linker = new RuntimeLinker(standardLibrary());
  /** Tasks run side by side, so a reply can come before that of a later order. */
  readonly #replies = new Map<number, Message>();
  #lastId = 0;
  #question = 0;
  /** The compile error that was last thrown into the program, in case nothing catches it there. */
  #thrown: { id: number; error: CompileError } | undefined;

  constructor(mailbox: Mailbox, handlers: LinkHandlers) {
    this.#mailbox = mailbox;
    this.#handlers = handlers;
    this.#load([global("jolt/describe-failure"), global("kernel/shut-down")]);
  }

  run(order: "run" | "report", code: Code): Json {
    const id = this.send(order, code);
    while (!this.#replies.has(id)) this.receive(this.#mailbox.receive("janet").envelope);
    const reply = this.#replies.get(id) as Extract<Message, ["value" | "failure", ...unknown[]]>;
    this.#replies.delete(id);
    if (reply[0] === "value") return reply[2];
    if (reply[2] === "interrupted") throw new Interrupted();
    const [, , , compileError, details] = reply;
    if (compileError === this.#thrown?.id) throw this.#thrown.error;
    throw details ? new ProgramError(...details) : new FailedInJanet();
  }

  send(order: Order, { setup, action }: Code): number {
    host.current.flush();
    this.#load([...setup, action]);
    const batch = { setup: setup.map(emitData), action: emitData(action) };
    this.#mailbox.send({ kind: "janet", text: batchOrder(order, this.#question, ++this.#lastId, batch) });
    return this.#lastId;
  }

  /** Janet code that throws the error where the program can catch it. */
  throwing(error: unknown, message: string, exception: JanetForm): JanetForm {
    if (error instanceof Interrupted) return call(global("error"), keyword("jolt/interrupt"));
    const fault = [
      keyword("jolt/fault"),
      keyword(error instanceof RangeError ? "stack-overflow" : "other"),
      string(message),
    ];
    // Without a place of its own, the error says more as an exception with a trace.
    const isPlaced = error instanceof CompileError && error.diagnostic.span;
    if (isPlaced) this.#thrown = { id: ++this.#lastId, error };
    fault.push(isPlaced ? { kind: "number", value: this.#lastId } : nil, exception);
    return call(global("error"), brackets(fault));
  }

  receive([changes, ...message]: Envelope): void {
    changes.forEach(this.#handlers.change);
    if (message[0] === "interrupted") takeInterrupt();
    if (message[0] === "value" || message[0] === "failure") this.#replies.set(message[1], message);
    if (message[0] !== "question") return;
    const outer = this.#question;
    this.#question = message[1];
    try {
      const [, , request, args, listener] = message;
      this.#handlers.question(request, args, listener);
    } finally {
      this.#question = outer;
    }
  }

  #load(forms: readonly JanetForm[]): void {
    const runtime = this.#linker.link(needsOf(forms, standardLibrary()));
    if (runtime) this.#mailbox.send({ kind: "janet", text: loadOrder(runtime) });
  }
}
