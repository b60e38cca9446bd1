import { isatty } from "node:tty";
import manifest from "../../package.json" with { type: "json" };
import type { Source } from "../diagnostics/diagnostic.ts";
import { readScript } from "../load/entry-files.ts";
import { type Console, PlainConsole } from "../repl/console.ts";
import { History, historyFile } from "../repl/history.ts";
import { ReplSession } from "../repl/repl-session.ts";
import { TerminalConsole } from "../repl/terminal.ts";
import type { Preparation } from "../session/session.ts";
import type { FormOutcome } from "../session/worker-protocol.ts";
import { signalStatus } from "../system/signals.ts";
import { writeError, writeOut } from "../system/streams.ts";
import type { EngineOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";
import { setUp } from "./setup.ts";
import { sessionOptions } from "./with-session.ts";

const client = "terminal";

export async function repl(
  options: EngineOptions,
  reporter: Reporter,
  preparations: readonly Preparation[] = [],
  args: readonly string[] = [],
): Promise<number> {
  const setup = setUp(options, reporter);
  let ns = "user";
  let isEvaluating = false;
  let exit: (status: number) => void = () => {};
  let hasExited = false;
  const exited = new Promise<number>((resolve) => {
    exit = (status) => {
      hasExited = true;
      resolve(status);
    };
  });
  const session = new ReplSession({
    ...sessionOptions(setup),
    // A task in the background must not take the keys that are meant for the prompt.
    readInput: async () => (isEvaluating ? input.readLine() : null),
    onExit: exit,
    onRestart: (notice) => {
      ns = "user";
      writeError(isEvaluating || !isatty(0) ? notice : `\n${notice}`);
    },
  });
  session.open(client);

  if (isatty(0))
    writeOut(`Jolt ${manifest.version} on ${setup.engine.kind}. Try (doc map). Ctrl-D ends the session.\n`);
  const input: Console =
    isatty(0) && isatty(1) && process.env.TERM !== "dumb"
      ? new TerminalConsole({
          history: new History(historyFile()),
          complete: async (prefix) => (await session.complete(prefix, ns)).map(({ candidate }) => candidate),
          onInterrupt: () => session.interrupt(),
        })
      : new PlainConsole(isatty(0));
  process.on("SIGINT", () => {
    if (isEvaluating) session.interrupt();
    else if (!isatty(0)) exit(signalStatus("SIGINT"));
  });
  for (const signal of ["SIGTERM", "SIGHUP"] as const) process.on(signal, () => exit(signalStatus(signal)));

  const show = (outcome: FormOutcome): void => {
    if (outcome.kind === "printed") writeOut(`${outcome.text}\n`);
    else if (outcome.kind === "exception") writeError(`${outcome.details[0]}\n`);
    else if (outcome.kind === "compile-error") reporter.report([outcome.diagnostic]);
  };
  const enter = async (source: Source, onForm: typeof show, isFile = false): Promise<void> => {
    isEvaluating = true;
    const end = await session.enter({ source, client, ns, isFile }, onForm);
    isEvaluating = false;
    if (hasExited) return;
    if (end?.status === "interrupted") writeError("Interrupted.\n");
    if (end?.status === "namespace-not-found") writeError(`error: the namespace ${ns} is gone\n`);
    if (!isFile) ns = end && end.status !== "namespace-not-found" ? end.ns : "user";
  };
  const prepare = (step: Preparation): Promise<void> => {
    const isFile = "file" in step;
    const source = isFile ? readScript(step.file) : { path: "<eval>", text: step.expression };
    const isQuiet = (outcome: FormOutcome): boolean =>
      outcome.kind === "printed" && (isFile || outcome.text === "nil");
    return enter(source, (outcome) => isQuiet(outcome) || show(outcome), isFile);
  };
  const converse = async (): Promise<void> => {
    const quoted = args.map((arg) => JSON.stringify(arg)).join(" ");
    if (quoted) await prepare({ expression: `(do (set! *command-line-args* '(${quoted})) nil)` });
    for (const step of preparations) if (!hasExited) await prepare(step);
    if (hasExited) return;
    for (
      let text = await input.readEntry(`${ns}=> `);
      text !== null;
      text = await input.readEntry(`${ns}=> `)
    ) {
      if (text.trim() === "") continue;
      await enter({ path: "<repl>", text }, show);
      if (hasExited) return;
    }
  };
  try {
    return await Promise.race([exited, converse().then(() => 0)]);
  } finally {
    input.close();
    await session.close();
  }
}
