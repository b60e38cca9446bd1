// What the words after `jolt run` and its options ask for. They are those of clojure.main.
import { readFileSync } from "node:fs";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { Preparation } from "../session/session.ts";
import { attempt } from "../system/file-errors.ts";
import { decodeSource } from "../system/read-source.ts";

export type Entry =
  { readonly file: string } | { readonly script: Source } | { readonly mainNamespace: string };

export interface Launch {
  readonly preparations: readonly Preparation[];
  readonly entry: Entry | "repl" | undefined;
  readonly args: string[];
}

function standardInput(): Source {
  const bytes = attempt("read standard input", () => readFileSync(0));
  return { ...decodeSource("<stdin>", bytes), name: "NO_SOURCE_PATH" };
}

/** With `isStrict`, as for clojure.main, a word after `-e EXPR` is a script and not an argument. */
export function parseLaunch(
  words: readonly string[],
  isStrict: boolean,
  refuse: (message: string) => never,
): Launch {
  const preparations: Preparation[] = [];
  const args = [...words];
  const operand = (option: string): string => args.shift() ?? refuse(`option '${option}' needs an argument`);
  const launch = (entry: Launch["entry"]): Launch => ({ preparations, entry, args });
  for (let word = args.shift(); word !== undefined; word = args.shift()) {
    if (word === "-e" || word === "--eval") preparations.push({ expression: operand(word) });
    else if (word === "-i" || word === "--init") preparations.push({ file: operand(word) });
    else if (word === "--report") operand(word);
    else if (word === "-m" || word === "--main") return launch({ mainNamespace: operand(word) });
    else if (word === "-r" || word === "--repl") return launch("repl");
    else if (word === "--" && preparations.length > 0) return launch(undefined);
    else if (!isStrict && preparations.some((step) => "expression" in step)) {
      args.unshift(word);
      return launch(undefined);
    } else if (word === "-") return launch({ script: standardInput() });
    else return word.startsWith("-") ? refuse(`unknown option '${word}'`) : launch({ file: word });
  }
  if (preparations.length > 0) return launch(undefined);
  return isStrict ? launch("repl") : refuse("missing required argument 'file'");
}
