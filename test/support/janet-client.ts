import { onTestFinished } from "vitest";
import { emitData } from "../../src/janet/data-emitter.ts";
import type { JanetForm } from "../../src/janet/forms.ts";
import { JanetProcess } from "../../src/runner/janet-process.ts";
import { batchOrder, type Json, loadOrder } from "../../src/runner/messages.ts";

export type Reply = { readonly value: Json } | { readonly error: string };

/** A janet without Jolt's runtime, closed when the test ends. */
export function startJanet(executable: string) {
  const streams = { out: "", error: "" };
  const waiting: ((reply: Reply) => void)[] = [];
  const process = new JanetProcess({
    executable,
    onOutput: (chunk) => (streams.out += chunk),
    onError: (chunk) => (streams.error += chunk),
    onMessage: ([, ...message]) => {
      if (message[0] === "value") waiting[message[1]]?.({ value: message[2] });
      if (message[0] === "failure") waiting[message[1]]?.({ error: String(message[4]) });
    },
  });
  onTestFinished(() => process.close());
  const evaluate = (...forms: JanetForm[]): Promise<Reply> =>
    new Promise((resolve, reject) => {
      const data = forms.map(emitData);
      const action = data.pop() ?? null;
      process.send(batchOrder("report", 0, waiting.push(resolve) - 1, { setup: data, action }));
      void process.ended.then(reject);
    });
  return { process, streams, evaluate, load: (text: string): void => process.send(loadOrder(text)) };
}
