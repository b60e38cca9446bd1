import { delimiter } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import type { Engine } from "../runner/engine.ts";
import { type Format, formats } from "./reporter.ts";

export interface CommonOptions {
  readonly path?: readonly string[];
  readonly alias?: readonly string[];
  readonly format: Format;
}

export interface EngineOptions extends CommonOptions {
  readonly engine?: Engine["kind"];
}

export interface RunOptions extends EngineOptions {
  readonly main?: true;
  readonly profile?: true;
  readonly profileOutput?: string;
}

export function isProfiled({ profile, profileOutput }: RunOptions): boolean {
  return profile === true || profileOutput !== undefined;
}

export function pathOption(): Option {
  return new Option(
    "--path <paths>",
    `folders and jars to search for namespaces, separated by "${delimiter}"`,
  ).argParser((value, earlier: string[] = []) => [...earlier, ...value.split(delimiter).filter(Boolean)]);
}

export function aliasOption(): Option {
  return new Option("-A, --alias <aliases>", "aliases of deps.edn to apply, as in -A:dev:test").argParser(
    (value, earlier: string[] = []) => [...earlier, value],
  );
}

export function formatOption(): Option {
  return new Option("--format <format>", "how to write diagnostics; data goes to standard output")
    .choices(formats)
    .default("text");
}

export function engineOption(): Option {
  return new Option("--engine <engine>", "where code runs; janet if it is installed").choices([
    "janet",
    "interpreter",
  ]);
}

export function portOption(): Option {
  return new Option("--port <number>", "the port to listen on; a free one by default").argParser((value) => {
    if (!/^\d+$/.test(value) || Number(value) > 65_535)
      throw new InvalidArgumentError("A port is a number up to 65535.");
    return Number(value);
  });
}
