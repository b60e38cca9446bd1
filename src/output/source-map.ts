import { dirname, posix, relative, resolve, sep } from "node:path";
import { addMapping, GenMapping, setSourceContent, toEncodedMap } from "@jridgewell/gen-mapping";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { CallPosition } from "../janet/text-emitter.ts";

/** The files, with `NAME.janet.map` for each module. Sources are named from where the map will be in `outDir`. */
export function withSourceMaps(
  files: ReadonlyMap<string, string>,
  positions: ReadonlyMap<string, readonly CallPosition[]>,
  sources: readonly Source[],
  outDir: string,
): Map<string, string> {
  const result = new Map(files);
  // Code that a rebuild has kept may have been inlined from an earlier text of another file.
  const texts = new Map(sources.map(({ path, text }) => [path, text]));
  for (const [file, calls] of positions) {
    const name = posix.basename(file);
    result.set(file, `${files.get(file)}\n# sourceMappingURL=${urlOf(name)}.map\n`);
    result.set(`${file}.map`, sourceMap(name, calls, texts, dirname(resolve(outDir, file))));
  }
  return result;
}

function urlOf(path: string): string {
  return path
    .split(sep)
    .join("/")
    .replace(/[%#?\s]/g, encodeURIComponent);
}

function sourceMap(
  file: string,
  calls: readonly CallPosition[],
  texts: ReadonlyMap<string, string>,
  folder: string,
): string {
  const map = new GenMapping({ file });
  const names = new Map<Source, string>();
  for (const { line, before, span } of calls) {
    const generated = { line, column: before.length };
    if (!span) {
      addMapping(map, { generated });
      continue;
    }
    let source = names.get(span.source);
    if (source === undefined) {
      source = urlOf(relative(folder, resolve(span.source.path)));
      names.set(span.source, source);
      setSourceContent(map, source, texts.get(span.source.path) ?? span.source.text);
    }
    addMapping(map, { generated, source, original: { line: span.line, column: span.column - 1 } });
  }
  return `${JSON.stringify({ x_generator: "Jolt", ...toEncodedMap(map) })}\n`;
}
