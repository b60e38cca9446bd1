// What Node and server.janet say to each other.
import { encodeData, type JanetData } from "../janet/data-emitter.ts";
import { stringLiteral } from "../janet/literals.ts";

export type Json = null | boolean | number | string | Json[];

/** Forms that must all run, such as definitions, and then one that may fail or be interrupted. */
export interface Batch {
  readonly setup: readonly JanetData[];
  readonly action: JanetData;
}

/**
 * `run` and `report` are replied to, `report` with the action's value. `answer` ends a question with the
 * action's outcome, and `answer-as-before` with that of the latest `run`.
 */
export type Order = "run" | "report" | "answer" | "answer-as-before";

/** The text to show, then the names of the exception's class and of its root cause's. */
export type FailureDetails = [text: string, className?: string, rootClassName?: string];

export type Message =
  | [kind: "ready" | "interrupted" | "exiting"]
  | [kind: "value", id: number, value: Json]
  | [kind: "failure", id: number, cause: "interrupted"]
  | [kind: "failure", id: number, cause: "exception", compileError: number | null, FailureDetails | null]
  | [kind: "question", question: number, request: string, args: Json[], listener: number];

/** What running code did to namespaces comes with each message. */
export type Envelope = [changes: (string | null)[][], ...Message];

/** Evaluates Janet source in the environment where `global` nodes are looked up. */
export function loadOrder(runtimeText: string): string {
  return `[:load ${stringLiteral(runtimeText)}]`;
}

/** `question` picks the task that carries it out; 0 is the main one. */
export function batchOrder(order: Order, question: number, id: number, { setup, action }: Batch): string {
  return `[:${order} ${question} ${id} ${encodeData({ brackets: setup })} ${encodeData(action)}]`;
}
