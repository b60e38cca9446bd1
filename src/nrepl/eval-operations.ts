import type { Source } from "../diagnostics/diagnostic.ts";
import type { Failure, Printing } from "../session/worker-protocol.ts";
import type { Dictionary } from "./bencode.ts";
import { compileErrorCause, compilerException, failureText } from "./failures.ts";
import { type Call, type Operations, queued } from "./operation.ts";
import type { Request } from "./request.ts";
import { type Turn, toEdn } from "./turn.ts";

const furthestPosition = 1_000_000;

/** All clients share the engine, so none may print for ever. */
const defaultQuota = 2 ** 20;

const printKey = (name: string): string => `nrepl.middleware.print/${name}`;

function printingOf(request: Request): Printing {
  const named = request.text(printKey("print")) || "pr";
  const isBuiltIn = /^(cider\.)?nrepl\./.test(named);
  const quota = request.number(printKey("quota")) ?? 0;
  const options = Object.entries(request.within(printKey("options")).entries);
  return {
    printer: isBuiltIn ? (/[pz]print$/.test(named) ? "pprint" : "pr") : named,
    // An empty list is a client's nil.
    options: toEdn(Object.fromEntries(options.filter(([, value]) => toEdn(value) !== "[]"))),
    quota: quota > 0 && Number.isSafeInteger(quota) ? quota : defaultQuota,
  };
}

function reportValue(request: Request, text: string, ns: string | undefined, quota: number): void {
  request.reply({ value: text.slice(0, quota), ns });
  if (text.length <= quota) return;
  if (!request.number(printKey("quota")))
    request.reply({ err: `The value is cut short after ${quota} characters.\n` });
  request.reply({ status: [printKey("truncated")], [printKey("truncated-keys")]: ["value"] });
}

function reportFailure(request: Request, failure: Failure): void {
  const [, ex = compilerException, root = ex] = failure.kind === "exception" ? failure.details : [];
  request.reply({ err: failureText(failure) });
  request.reply({ ex: `class ${ex}`, "root-ex": `class ${root}`, status: ["eval-error"] });
}

async function evaluate(request: Request, turn: Turn, source: Source, isFile: boolean): Promise<void> {
  const printing = printingOf(request);
  await turn.enter({ source, isFile, printing, ns: isFile ? undefined : request.text("ns") }, (outcome) => {
    if (outcome.kind === "printed")
      reportValue(request, outcome.text, isFile ? undefined : outcome.ns, printing.quota);
    else if (outcome.kind !== "data") reportFailure(request, outcome);
  });
  request.finish();
}

export async function causesOf(failure: Failure | undefined, turn: Turn): Promise<Dictionary[]> {
  if (failure?.kind === "compile-error") return compileErrorCause(failure.diagnostic);
  return (await turn.call("last-causes", {}))?.causes as Dictionary[];
}

export function finishWithCauses(request: Request, causes: readonly Dictionary[] = []): void {
  for (const cause of causes) request.reply(cause);
  request.finish({}, ...(causes.length > 0 ? [] : ["no-error"]));
}

const stacktrace = queued(
  "Describes the session's latest failure and each of its causes.",
  async ({ request, client }, turn) => finishWithCauses(request, await causesOf(client.lastFailure, turn)),
);

/** Has a function of `jolt.editor` answer, in the request's namespace. */
function answerWith(name: string, ...keys: string[]): (call: Call, turn: Turn) => Promise<void> {
  return async ({ request, client }, turn) => {
    const argument = Object.fromEntries(keys.map((key) => [key, request.text(key)]));
    request.finish(await turn.call(name, argument, request.text("ns") ?? client.ns));
  };
}

export const evalOperations: Operations = {
  eval: queued(
    "Evaluates code, optionally in ns, and as if it stood at line and column of file.",
    async ({ request }, turn) => {
      const code = request.text("code");
      if (code === undefined) return request.finish({}, "error", "no-code");
      const offset = (key: string): number =>
        Math.min(Math.max((request.number(key) ?? 1) - 1, 0), furthestPosition);
      const text = "\n".repeat(offset("line")) + " ".repeat(offset("column")) + code;
      await evaluate(request, turn, { path: request.text("file") || "<nrepl>", text }, false);
    },
  ),
  "load-file": queued("Evaluates the text in file, which came from file-path.", async ({ request }, turn) => {
    const text = request.text("file");
    if (text === undefined) return request.finish({}, "error", "no-file");
    const path = request.text("file-path") || request.text("file-name") || "<nrepl>";
    await evaluate(request, turn, { path, text }, true);
  }),
  macroexpand: queued(
    "Expands code in ns with expander.",
    answerWith("expansion", "code", "expander", "display-namespaces", "print-meta"),
  ),
  undef: queued("Removes the var or alias sym from ns.", answerWith("undefine", "sym")),
  "undef-all": queued("Removes the vars and aliases of ns.", answerWith("undefine-all")),
  stacktrace,
  "analyze-last-stacktrace": stacktrace,
};
