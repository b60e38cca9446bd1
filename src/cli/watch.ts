import type { Progress } from "../compile/progress.ts";
import { writeError } from "../system/streams.ts";
import { InputWatcher } from "../watch/input-watcher.ts";
import { type Rebuild, Rebuilder } from "../watch/rebuilder.ts";
import { type CompileOptions, projectOptions } from "./compile.ts";
import { withProgress } from "./progress.ts";
import { Reporter } from "./reporter.ts";

/** In files. Its rebuilds are quick without rehearsal. */
const smallProject = 20;

/** `jolt compile --watch`. The lines that start with `jolt:` tell an editor where each build begins and ends. */
export function watch(
  paths: readonly string[],
  options: CompileOptions & { readonly output: string },
): Promise<number> {
  let showProgress: (progress: Progress) => void = () => {};
  const rebuilder = new Rebuilder({
    ...projectOptions(paths, options),
    outDir: options.output,
    onProgress: (progress) => showProgress(progress),
  });

  let rehearsal: NodeJS.Timeout | undefined;
  const rehearse = (remaining: number): void => {
    rebuilder.rehearse();
    if (remaining > 1) rehearsal = setTimeout(rehearse, 20, remaining - 1);
  };

  const build = (): Rebuild => {
    clearTimeout(rehearsal);
    const start = performance.now();
    writeError("jolt: compiling\n");
    const result = withProgress((onProgress) => {
      showProgress = onProgress;
      return rebuilder.build();
    });
    const reporter = new Reporter(options.format);
    reporter.report(result.diagnostics);
    reporter.finish();
    watcher.follow(result.inputs);
    writeError(`jolt: ${outcome(result, performance.now() - start)}; watching for changes\n`);
    return result;
  };

  const watcher = new InputWatcher(paths, build, (error) =>
    writeError(`warning: cannot watch every file: ${error.message}\n`),
  );
  const { isReproducible, files } = build();
  if (isReproducible && files.size > smallProject) rehearsal = setTimeout(rehearse, 20, 4);
  // Only a signal ends it.
  return new Promise(() => {});
}

function outcome({ ok, diagnostics, changed }: Rebuild, millis: number): string {
  const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
  if (ok) return `updated ${count(changed.length, "file")} in ${Math.round(millis)} ms`;
  return count(diagnostics.filter(({ severity }) => severity === "error").length, "error");
}
