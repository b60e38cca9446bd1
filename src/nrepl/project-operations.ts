// Operations on the project as a whole: its path, its tests, and reloading it.
import { resolve } from "node:path";
import type { Dictionary } from "./bencode.ts";
import { causesOf, finishWithCauses } from "./eval-operations.ts";
import { failureText } from "./failures.ts";
import { type Call, type Operations, queued } from "./operation.ts";
import { Stopped, type Turn } from "./turn.ts";

async function callHook({ request }: Call, turn: Turn, when: "before" | "after"): Promise<void> {
  const hook = request.text(when);
  if (!hook) return;
  request.reply({ [when]: hook, status: [`invoking-${when}`] });
  const wasCalled = await turn.call("call-hook", { hook });
  request.reply({ [when]: hook, status: [wasCalled ? `invoked-${when}` : "invoked-not-resolved"] });
}

async function refresh(call: Call, turn: Turn): Promise<void> {
  const { request, evaluations } = call;
  await callHook(call, turn, "before");
  const { unload, load } = evaluations.workspace.planRefresh(request.texts("dirs"));
  request.reply({ reloading: [...load] });
  // The sessions live in user, with the helpers of the prompt.
  await turn.call("unload", { namespaces: unload.filter((ns) => ns !== "user") });
  for (const ns of load) {
    const { failure } = await turn.attempt("load-namespaces", { namespaces: [ns], reload: 1 });
    if (failure) {
      request.reply({ err: failureText(failure) });
      request.reply({ error: await causesOf(failure, turn), "error-ns": ns, status: ["error"] });
      throw new Stopped([]);
    }
    evaluations.workspace.noteLoaded(ns);
  }
  request.reply({ status: ["ok"] });
  await callHook(call, turn, "after");
  request.finish();
}

const refreshOperations = (op: string): Operations => ({
  [op]: queued("Reloads the namespaces that have changed, and those that depend on them.", refresh),
  [`${op}-all`]: queued("Reloads every namespace of the project.", (call, turn) => {
    call.evaluations.workspace.forget();
    return refresh(call, turn);
  }),
  [`${op}-clear`]: {
    doc: "Makes the next refresh reload every namespace.",
    perform({ request, evaluations }) {
      evaluations.workspace.forget();
      request.finish();
    },
  },
});

async function loadProject({ evaluations }: Call, turn: Turn): Promise<string[]> {
  const namespaces = [...evaluations.workspace.sources().keys()];
  await turn.call("load-namespaces", { namespaces: namespaces.filter((ns) => ns !== "user") });
  return namespaces;
}

/** `namespaces` are loaded if they have a file. Without them, the tests are those that are loaded. */
async function runTests(
  call: Call,
  turn: Turn,
  namespaces: string[] | undefined,
  choice: Dictionary,
): Promise<void> {
  const { request, client, evaluations } = call;
  const loaded = await evaluations.session.namespaces();
  const absent = namespaces?.filter((ns) => !loaded.includes(ns) && evaluations.setup.searchPath.find(ns));
  if (absent?.length) await turn.call("load-namespaces", { namespaces: absent });
  const report = await turn.call("run-tests", {
    namespaces,
    include: request.texts("include"),
    exclude: request.texts("exclude"),
    ...choice,
    session: client.id,
    "fail-fast": request.flag("fail-fast") ? 1 : undefined,
  });
  if (!report) throw new Stopped(["namespace-not-found"]);
  request.finish(report);
}

export const projectOperations: Operations = {
  classpath: {
    doc: "Lists the folders and jars of the search path.",
    perform: ({ request, evaluations }) =>
      request.finish({ classpath: evaluations.setup.searchPath.roots.map((root) => resolve(root)) }),
  },
  ...refreshOperations("refresh"),
  // CIDER reloads only if the server has both sets of names.
  ...refreshOperations("cider.clj-reload/reload"),
  "ns-load-all": queued("Loads every namespace of the project.", async (call, turn) =>
    call.request.finish({ "loaded-ns": await loadProject(call, turn) }),
  ),
  test: queued("Runs the tests of ns, or those of them in tests.", (call, turn) =>
    runTests(call, turn, [call.request.text("ns") ?? call.client.ns], { tests: call.request.texts("tests") }),
  ),
  "test-all": queued("Runs the loaded tests, or with load? those of the project.", async (call, turn) =>
    runTests(call, turn, call.request.flag("load?") ? await loadProject(call, turn) : undefined, {}),
  ),
  "test-var-query": queued("Runs the tests that var-query chooses.", async (call, turn) => {
    const query = call.request.within("var-query");
    const nsQuery = query.within("ns-query");
    const exactly = nsQuery.texts("exactly");
    const project = nsQuery.flag("load-project-ns?") ? await loadProject(call, turn) : undefined;
    await runTests(call, turn, exactly.length > 0 ? exactly : project, {
      search: query.text("search"),
      include: query.texts("include-meta-key"),
      exclude: query.texts("exclude-meta-key"),
    });
  }),
  retest: queued("Runs the tests that did not pass the last time.", async ({ request, client }, turn) =>
    request.finish(await turn.call("rerun-tests", { session: client.id })),
  ),
  "test-stacktrace": queued(
    "Describes the exception of assertion index of var in ns.",
    async ({ request, client }, turn) => {
      const place = { ns: request.text("ns"), var: request.text("var"), index: request.number("index") };
      const found = await turn.call("test-causes", { ...place, session: client.id });
      finishWithCauses(request, found?.causes as Dictionary[] | undefined);
    },
  ),
};
