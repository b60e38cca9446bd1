import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { CompileError } from "../diagnostics/diagnostic.ts";
import { writeError, writeOut } from "../system/streams.ts";
import { type CommandName, withCommand } from "./commands.ts";
import {
  aliasOption,
  type CommonOptions,
  type EngineOptions,
  engineOption,
  formatOption,
  pathOption,
  portOption,
  type RunOptions,
} from "./options.ts";
import { Reporter } from "./reporter.ts";

const usageStatus = 2;

const runForms = ["<file>", "-", "-m <namespace>", "-e <expr>", "-M:<alias>"];

/** Runs a command, whose result is the exit status. Each imports its own code, to load no more than it needs. */
async function perform(options: CommonOptions, work: (reporter: Reporter) => Promise<number>): Promise<void> {
  const reporter = new Reporter(options.format);
  try {
    process.exitCode = await work(reporter);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    reporter.report([error.diagnostic]);
    process.exitCode = 1;
  }
  reporter.finish();
}

function createProgram(): Command {
  const program = new Command("jolt")
    .description("Compiles Clojure to Janet.")
    .usage(
      "[command] [options] [arg...]\n\nWithout a command, as in jolt FILE or jolt -e EXPR, the command is run.",
    )
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError("Add --help for usage.")
    .configureOutput({ writeOut, writeErr: writeError });

  const define = (name: CommandName, description: string): Command =>
    program
      .command(name)
      .description(description)
      .addOption(pathOption())
      .addOption(aliasOption())
      .addOption(formatOption());

  define("compile", "write standalone Janet source")
    .argument("<path...>", "Clojure files, and folders of them")
    .option("-o, --output <dir>", "the folder to write to", "out")
    .option("--source-map", "write a source map beside each module")
    .option("--no-optimize", "translate form for form, with no inlining, fusion or type inference")
    .option("-w, --watch", "keep the output current until interrupted")
    .action((paths: string[], options: CommonOptions & { output: string; watch?: true }) =>
      perform(options, async (reporter) =>
        options.watch
          ? (await import("./watch.ts")).watch(paths, options)
          : (await import("./compile.ts")).compile(paths, options, reporter),
      ),
    );

  define("run", "compile and run a program")
    .usage(runForms.map((form) => `[options] ${form} [arg...]`).join("\n       jolt run "))
    .argument("[arg...]", "the program, and its arguments")
    .addOption(engineOption())
    .option("-m, --main", "call -main in a namespace on the search path")
    .option("--profile", "print where the time went")
    .option("--profile-output <file>", "also write the profile for speedscope")
    // Commander's own would take a --help that is meant for the program.
    .helpOption(false)
    .option("-h, --help", "display help for command")
    .allowUnknownOption()
    .passThroughOptions()
    .action((words: string[], options: RunOptions & { help?: true }, command: Command) =>
      perform(options, async (reporter) => {
        if (options.help) command.help();
        const refuse = (message: string): never => command.error(`error: ${message}`);
        return (await import("./cached-run.ts")).runCached(words, options, reporter, refuse);
      }),
    );

  define("build", "write a program as one script, image or native executable")
    .usage("[options] <file> -o <out>\n       jolt build [options] -m <namespace> -o <out>")
    .argument("<file>", "the file to build, or after -m, the namespace")
    .option("-m, --main", "build a namespace on the search path, which has a -main")
    .requiredOption("-o, --output <out>", "NAME.janet, NAME.jimage, or any other name for an executable")
    .action((target: string, options: CommonOptions & { main?: true; output: string }) =>
      perform(options, async (reporter) => {
        const entry = options.main ? { mainNamespace: target } : { file: target };
        return (await import("./build.ts")).build(entry, options, reporter);
      }),
    );

  define("eval", "evaluate forms and print the value of the last")
    .argument("<expr>", "Clojure source")
    .addOption(engineOption())
    .action((text: string, options: EngineOptions) =>
      perform(options, async (reporter) => (await import("./eval.ts")).evaluate(text, options, reporter)),
    );

  define("repl", "evaluate forms at a prompt")
    .addOption(engineOption())
    .action((options: EngineOptions) =>
      perform(options, async (reporter) => (await import("./repl.ts")).repl(options, reporter)),
    );

  define("nrepl", "serve editors on this machine over nREPL")
    .addOption(engineOption())
    .addOption(portOption())
    .action((options: EngineOptions) =>
      perform(options, async (reporter) => (await import("./nrepl.ts")).nrepl(options, reporter)),
    );

  define("check", "report errors and warnings, and write nothing")
    .argument("<path...>", "Clojure files, and folders of them")
    .action((paths: string[], options: CommonOptions) =>
      perform(options, async (reporter) => (await import("./compile.ts")).compile(paths, options, reporter)),
    );

  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  define("test", "run clojure.test namespaces")
    .argument("[path...]", "test files, and folders of them (default: test)")
    .addOption(engineOption())
    .option("-n, --namespace <name>", "run only this namespace; * stands for any text", collect)
    .option("-t, --test <name>", "run only this test, named as NAME or NS/NAME", collect)
    .action((paths: string[], options: EngineOptions) =>
      perform(options, async (reporter) => (await import("./test.ts")).test(paths, options, reporter)),
    );

  program
    .command("init")
    .description("create a project with a test and editor tasks")
    .argument("[dir]", "the project's folder", ".")
    .action((directory: string) =>
      perform({ format: "text" }, async () => (await import("./init.ts")).init(directory)),
    );

  return program;
}

/** Anything that reaches here is a fault in Jolt or in the machine, not in the user's source. */
function crash(error: unknown): never {
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  const detail = process.env.JOLT_DEBUG ? stack : "  hint: Set JOLT_DEBUG=1 to see where Jolt failed.";
  try {
    writeError(`error: Jolt failed unexpectedly: ${message}\n${detail}\n`);
  } finally {
    process.exit(1);
  }
}

process.on("uncaughtException", crash);

createProgram()
  .parseAsync(withCommand(process.argv.slice(2)), { from: "user" })
  .catch((error: unknown) => {
    if (!(error instanceof CommanderError)) crash(error);
    process.exitCode = error.exitCode === 0 ? 0 : usageStatus;
  });
