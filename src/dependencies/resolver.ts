// The process behind dependencyRoots: a Request on standard input, and a Reply on standard output.
import { text } from "node:stream/consumers";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { writeOut } from "../system/streams.ts";
import { declaredDependency } from "./coordinates.ts";
import { readProject } from "./deps-edn.ts";
import { blame, selectLibraries } from "./graph.ts";
import { Libraries } from "./libraries.ts";
import type { Reply, Request, Resolution } from "./protocol.ts";
import { Evidence } from "./surroundings.ts";

async function resolveRequest(request: Request): Promise<Resolution> {
  const project = readProject(request);
  const evidence = new Evidence();
  const libraries = new Libraries(project, request, evidence);
  const direct = [...project.deps.values()].map((declared) => declaredDependency(declared, request.folder));
  const roots = (await selectLibraries(direct, libraries)).map((route) =>
    libraries.rootsOf(route.library, route.coordinate).catch((error) => Promise.reject(blame(route, error))),
  );
  return evidence.resolution((await Promise.all(roots)).flat());
}

async function answer(): Promise<Reply> {
  try {
    return await resolveRequest(JSON.parse(await text(process.stdin)));
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return { diagnostic: error.diagnostic };
  }
}

// Files are written synchronously, so with a handler a signal takes effect only between them.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

void answer().then((reply) => {
  writeOut(JSON.stringify(reply));
  // Downloads that a failure made pointless are not waited for.
  process.exit(0);
});
