// What some tests need of the machine. The run's banner names each need that is not met, so no test is skipped in silence.
import { existsSync } from "node:fs";
import { findExecutable, howToGetJanet } from "../../src/runner/engine.ts";
import { cider, conjure } from "./editors.ts";
import { janet, runJanet } from "./processes.ts";
import { canLink, hasSpork } from "./toolchain.ts";

interface Need {
  readonly isMet: () => boolean;
  readonly notice: string;
}

const need = (isMet: () => boolean, lack: string, skipped: string, help = ""): Need => ({
  isMet,
  notice: `${lack}: ${skipped.toUpperCase()} SKIPPED. ${help}`.trimEnd(),
});
const program = (name: string, skipped: string): Need =>
  need(() => findExecutable(name) !== undefined, `${name} was not found`, skipped);
const seeTesting = "See docs/internals/testing.md.";

const needs = {
  janet: need(() => janet !== "", "janet was not found", "every test that needs it is", `\n${howToGetJanet}`),
  linker: need(
    () => canLink,
    "No executable can be built",
    "its tests and the tutorial's last step are",
    "See docs/guide/shipping.md.",
  ),
  bundles: need(
    () => janet !== "" && runJanet(["-h"]).stdout.includes("--install"),
    "No janet has --install",
    "the test of bundles is",
  ),
  spork: need(() => hasSpork, "spork/json is not on Janet's module path", "its tests are", seeTesting),
  cider: need(() => cider !== undefined, "Emacs with CIDER was not found", "its test is", seeTesting),
  conjure: need(() => conjure, "Neovim with Conjure was not found", "its test is", seeTesting),
  vim: program("vim", "the test of its error format is"),
  emacs: program("emacs", "the test of its error format is"),
  jpm: program("jpm", "the test of installing with it is"),
  curl: program("curl", "the tests of the HTTP client are"),
  openssl: program("openssl", "the test of HTTPS is"),
  honeysql: need(
    () => existsSync("/usr/share/java/honeysql.jar"),
    "Debian's libhoneysql-clojure was not found",
    "the manual's example of a jar is",
  ),
  zones: need(
    () => existsSync(`${process.env.TZDIR ?? "/usr/share/zoneinfo"}/America/Lima`),
    "The system has no time zone files",
    "the tests of named zones are",
    "Install tzdata.",
  ),
  "/dev/full": need(() => existsSync("/dev/full"), "There is no /dev/full", "the tests of a full disk are"),
  linux: need(
    () => process.platform === "linux",
    "Only Linux enforces ulimit -d",
    "the tests of heads on janet are",
  ),
} satisfies Record<string, Need>;

/** For `skipIf`. */
export function lacks(...names: (keyof typeof needs)[]): boolean {
  return names.some((name) => !needs[name].isMet());
}

export function unmetNeeds(): string[] {
  return Object.values(needs).flatMap(({ isMet, notice }) => (isMet() ? [] : notice));
}
