// Compares the built library with the public vars of JVM Clojure.
import { join } from "node:path";
import { absenceOf } from "../../src/analyzer/absent-vars.ts";
import { standardLibrary } from "../../src/library/built-library.ts";
import { readJvmVars } from "../../src/library/jvm-vars.ts";
import { packageRoot } from "../../src/system/package-paths.ts";

export const pagePath: string = join(packageRoot, "docs", "reference", "absent-vars.md");

export function clojureVars(): { ns: string; names: string[] }[] {
  const publics = [...readJvmVars().values()].filter((each) => !each.private);
  return [...new Set(publics.map(({ ns }) => ns))].map((ns) => ({
    ns,
    names: publics.filter((each) => each.ns === ns).map(({ name }) => name),
  }));
}

export function isProvided(id: string): boolean {
  const global = standardLibrary().global(id);
  return global !== undefined && !global.private && !global.absent;
}

/** Throws if an absent var has no reason. */
export function absentVarsPage(): string {
  const complete: string[] = [];
  const sections = clojureVars().flatMap(({ ns, names }) => {
    const absent = names.filter((name) => !isProvided(`${ns}/${name}`));
    const byReason = new Map<string, string[]>();
    for (const name of absent) {
      const reason = absenceOf(ns, name)?.reason;
      if (!reason) throw new Error(`src/analyzer/absent-vars.ts gives no reason for ${ns}/${name}`);
      byReason.set(reason, [...(byReason.get(reason) ?? []), `\`${name}\``]);
    }
    if (absent.length === 0) complete.push(`\`${ns}\``);
    if (absent.length === 0) return [];
    const rows = [...byReason].map(([reason, listed]) => `| ${listed.join(" ")} | ${reason} |\n`).join("");
    const provided = `Jolt has ${names.length - absent.length} of its ${names.length} vars.`;
    return [`## ${ns}\n\n${provided}\n\n| Absent | Reason |\n| --- | --- |\n${rows}`];
  });
  return `# Absent vars

Every public var of Clojure 1.12 that Jolt lacks. \`npm run docs:absent\` generates this page.

Code may require these namespaces and name these vars, and Clojure's private ones too. That is a warning. Calling an
absent function, or reading or binding an absent value, throws a [\`jolt.UnavailableError\`](differences.md#what-jolt-lacks).

These namespaces are complete: ${complete.join(", ")}.

${sections.join("\n")}`;
}
