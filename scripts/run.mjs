// Runs a TypeScript file: node scripts/run.mjs FILE [ARG…]
import { resolve } from "node:path";
import { runTypeScript } from "./bundle.mjs";

const [entry = "", ...args] = process.argv.slice(2);
process.exitCode = await runTypeScript(resolve(entry), args);
