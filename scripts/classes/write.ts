import { writeFileSync } from "node:fs";
import { classesPage, pagePath, unindexedClasses } from "./page.ts";

const unindexed = unindexedClasses();
if (unindexed.length > 0) {
  console.error(
    `core/jvm/classes.txt lacks ${unindexed.join(", ")}. docs/internals/standard-library.md says how to add them.`,
  );
  process.exitCode = 1;
}
writeFileSync(pagePath, classesPage());
