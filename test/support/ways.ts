import { join } from "node:path";
import { createSearchPath } from "../../src/load/search-path.ts";
import { createSession } from "../../src/session/session.ts";
import { packageRoot } from "../../src/system/package-paths.ts";
import { compileChecked } from "./engines.ts";
import { temporaryFolder } from "./files.ts";
import { janet, runJanet } from "./processes.ts";

/** What `main.clj` in a folder prints, or else its errors. */
type Way = (folder: string) => Promise<string>;

export async function compiled(cwd: string): Promise<string> {
  const outDir = temporaryFolder();
  const { ok, diagnostics, entry = "" } = compileChecked({ paths: [join(cwd, "main.clj")], outDir, cwd });
  if (!ok) return diagnostics.map(({ span, message }) => `${span?.line}: ${message}\n`).join("");
  const { stdout, stderr } = runJanet([join(outDir, entry)], { cwd: packageRoot });
  return stdout + stderr;
}

function inSession(kind: "janet" | "interpreter"): Way {
  return async (cwd) => {
    let output = "";
    const collect = (text: string): void => {
      output += text;
    };
    const session = createSession({
      searchPath: createSearchPath({ cwd }),
      engine: kind === "janet" ? { kind, executable: janet } : { kind },
      onOutput: collect,
      onError: collect,
    });
    try {
      await session.runProgram({ file: join(cwd, "main.clj"), args: [] });
    } finally {
      await session.close();
    }
    return output;
  };
}

export const ways: [string, Way][] = [["interpreted", inSession("interpreter")]];
if (janet) ways.push(["compiled", compiled], ["live on janet", inSession("janet")]);
