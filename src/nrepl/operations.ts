import manifest from "../../package.json" with { type: "json" };
import type { Dictionary } from "./bencode.ts";
import { evalOperations } from "./eval-operations.ts";
import { Client, type Evaluations } from "./evaluations.ts";
import { nameOperations } from "./name-operations.ts";
import type { Operations } from "./operation.ts";
import { projectOperations } from "./project-operations.ts";
import type { Request } from "./request.ts";

const operations: Operations = {
  ...evalOperations,
  ...nameOperations,
  ...projectOperations,
  clone: {
    doc: "Makes a session, as a copy of the given one.",
    perform({ request, client, evaluations }) {
      const copy = new Client();
      copy.ns = client.ns;
      evaluations.clients.set(copy.id, copy);
      evaluations.session.open(copy.id, client.id);
      request.finish({ "new-session": copy.id });
    },
  },
  close: {
    doc: "Stops a session's evaluations and forgets it.",
    perform({ request, client, evaluations }) {
      evaluations.stop((job) => job.client === client);
      evaluations.clients.delete(client.id);
      evaluations.session.release(client.id);
      request.finish({}, "session-closed");
    },
  },
  "ls-sessions": {
    doc: "Lists the sessions.",
    perform: ({ request, evaluations }) => request.finish({ sessions: [...evaluations.clients.keys()] }),
  },
  describe: {
    doc: "Lists the operations and versions.",
    perform({ request, client }) {
      const isVerbose = request.flag("verbose?");
      request.finish({
        ops: Object.fromEntries(
          Object.entries(operations).map(([op, { doc }]) => [op, isVerbose ? { doc } : {}]),
        ),
        versions: { jolt: version(manifest.version), clojure: version("1.12.5"), nrepl: version("1.0.0") },
        aux: { "current-ns": client.ns },
      });
    },
  },
  "init-debugger": {
    doc: "Does nothing, as there is no debugger. CIDER 2.0 does not finish connecting without it.",
    perform: ({ request }) => request.finish(),
  },
  interrupt: {
    doc: "Stops a session's evaluation, if its id is interrupt-id or that is absent.",
    perform({ request, client, evaluations }) {
      const job = evaluations.current(client);
      const wanted = request.identifier("interrupt-id");
      if (!evaluations.clients.has(client.id)) return request.finish({}, "error", "session-ephemeral");
      if (!job) return request.finish({}, "session-idle");
      if (wanted !== undefined && wanted !== job.request.identifier("id"))
        return request.finish({}, "error", "interrupt-id-mismatch");
      evaluations.stop((candidate) => candidate === job);
      request.finish({}, "interrupted");
    },
  },
  stdin: {
    doc: "Adds stdin to a session's input. An empty string ends the input.",
    perform({ request, client }) {
      client.input.add(request.text("stdin") ?? "");
      request.finish();
    },
  },
};

export async function perform(request: Request, evaluations: Evaluations): Promise<void> {
  const op = request.text("op") ?? "";
  const session = request.text("session");
  const client = session === undefined ? new Client() : evaluations.clients.get(session);
  if (!client) request.finish({}, "error", "unknown-session");
  else if (!Object.hasOwn(operations, op)) request.finish({ op }, "error", "unknown-op");
  else {
    try {
      await operations[op]?.perform({ request, client, evaluations });
    } catch (error) {
      if (!(error instanceof SyntaxError)) request.fail(error);
      else request.finish({ "error-msg": error.message }, "error", `${op}-regexp-error`);
    }
  }
}

function version(text: string): Dictionary {
  const [major, minor, incremental] = text.split(".").map((part) => Number.parseInt(part, 10));
  return { major, minor, incremental, "version-string": text };
}
