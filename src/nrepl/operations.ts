import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import type { SymbolInfo } from "../session/names.ts";
import type { Dictionary } from "./bencode.ts";
import { Client, type Evaluations } from "./evaluations.ts";
import type { Request } from "./request.ts";

interface Call {
  readonly request: Request;
  /** A request that names no session gets one for itself. */
  readonly client: Client;
  readonly evaluations: Evaluations;
}

interface Operation {
  readonly doc: string;
  perform(call: Call): void | Promise<void>;
}

const furthestPosition = 1_000_000;

const operations: Record<string, Operation> = {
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
      const isVerbose = (request.text("verbose?") ?? request.number("verbose?")) !== undefined;
      request.finish({
        ops: Object.fromEntries(
          Object.entries(operations).map(([op, { doc }]) => [op, isVerbose ? { doc } : {}]),
        ),
        versions: { jolt: version(manifest.version), clojure: version("1.12.5"), nrepl: version("1.0.0") },
        aux: { "current-ns": client.ns },
      });
    },
  },
  eval: {
    doc: "Evaluates code, optionally in ns, and as if it stood at line and column of file.",
    perform({ request, client, evaluations }) {
      const code = request.text("code");
      if (code === undefined) return request.finish({}, "error", "no-code");
      const offset = (key: string): number =>
        Math.min(Math.max((request.number(key) ?? 1) - 1, 0), furthestPosition);
      const text = "\n".repeat(offset("line")) + " ".repeat(offset("column")) + code;
      evaluations.add({
        request,
        client,
        source: { path: request.text("file") || "<nrepl>", text },
        isFile: false,
      });
    },
  },
  "load-file": {
    doc: "Evaluates the text in file, which came from file-path.",
    perform({ request, client, evaluations }) {
      const text = request.text("file");
      if (text === undefined) return request.finish({}, "error", "no-file");
      const path = request.text("file-path") || request.text("file-name") || "<nrepl>";
      evaluations.add({ request, client, source: { path, text }, isFile: true });
    },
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
  completions: { doc: "Lists the names that start with prefix in ns.", perform: complete },
  complete: { doc: "CIDER's name for completions.", perform: complete },
  lookup: {
    doc: "Describes what sym means in ns.",
    async perform(call) {
      const info = await lookUp(call);
      call.request.finish({ info: info ? infoFields(info) : {} });
    },
  },
  info: {
    doc: "CIDER's form of lookup.",
    async perform(call) {
      const info = await lookUp(call);
      if (!info) return call.request.finish({}, "no-info");
      const lines = info.parameters.map((parameters) => `[${parameters.join(" ")}]`).join("\n");
      call.request.finish({ ...infoFields(info), "arglists-str": lines || undefined });
    },
  },
  eldoc: {
    doc: "Gives the parameters and docstring of sym in ns.",
    async perform(call) {
      const info = await lookUp(call);
      if (!info || info.type === "namespace") return call.request.finish({}, "no-eldoc");
      const { name, ns, doc, parameters } = info;
      const isVariable = info.type === "var" && parameters.length === 0;
      const type = info.type === "var" ? "function" : info.type;
      call.request.finish({
        name,
        ns,
        docstring: doc,
        eldoc: parameters,
        type: isVariable ? "variable" : type,
      });
    },
  },
};

export async function perform(request: Request, evaluations: Evaluations): Promise<void> {
  const op = request.text("op") ?? "";
  const session = request.text("session");
  const client = session === undefined ? new Client() : evaluations.clients.get(session);
  if (!client) request.finish({}, "error", "unknown-session");
  else if (!Object.hasOwn(operations, op)) request.finish({ op }, "error", "unknown-op");
  else await operations[op]?.perform({ request, client, evaluations });
}

function version(text: string): Dictionary {
  const [major, minor, incremental] = text.split(".").map((part) => Number.parseInt(part, 10));
  return { major, minor, incremental, "version-string": text };
}

async function complete({ request, client, evaluations }: Call): Promise<void> {
  const prefix = request.text("prefix") ?? request.text("symbol") ?? "";
  const found = await evaluations.session.complete(prefix, request.text("ns") ?? client.ns);
  request.finish({ completions: found.map((completion) => ({ ...completion })) });
}

function lookUp({ request, client, evaluations }: Call): Promise<SymbolInfo | undefined> {
  const name = request.text("sym") ?? request.text("symbol") ?? "";
  return evaluations.session.lookUp(name, request.text("ns") ?? client.ns);
}

function infoFields({ name, ns, type, doc, arglists, file, line, column }: SymbolInfo): Dictionary {
  return {
    name,
    ns,
    doc,
    arglists,
    "arglists-str": arglists,
    file: file && isAbsolute(file) ? pathToFileURL(file).href : file,
    line,
    column,
    macro: type === "macro" ? "true" : undefined,
    "special-form": type === "special-form" ? "true" : undefined,
  };
}
