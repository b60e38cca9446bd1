// What an editor asks about names. These are answered even while code runs on janet.
import type { SymbolInfo } from "../session/name-lookup.ts";
import type { Dictionary } from "./bencode.ts";
import { sourceUrl } from "./failures.ts";
import { janetDoc } from "./janet-doc.ts";
import type { Call, Operations } from "./operation.ts";
import type { Fields } from "./request.ts";

export const nameOperations: Operations = {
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
      const isVariable = ["var", "static-field"].includes(info.type) && parameters.length === 0;
      const type = ["macro", "special-form"].includes(info.type) ? info.type : "function";
      call.request.finish({
        name,
        ns,
        docstring: doc,
        eldoc: parameters,
        type: isVariable ? "variable" : type,
      });
    },
  },
  apropos: {
    doc: "Lists the vars whose names, or with docs? whose docstrings, match the regex in query.",
    async perform({ request, evaluations }) {
      const only = request.text("search-ns");
      const searchesDocs = request.flag("docs?");
      const found = await evaluations.session.apropos({
        pattern: new RegExp(request.text("query") ?? "", request.flag("case-sensitive?") ? "" : "i"),
        namespaces: only ? [only] : withoutExcluded(await evaluations.session.namespaces(), request),
        searchesDocs,
        includesPrivate: request.flag("privates?"),
      });
      const matches = found.map(({ ns, name, type, doc = "(not documented)" }) => ({
        name: `${ns}/${name}`,
        type: type === "var" ? "variable" : type,
        doc: searchesDocs ? doc : doc.replace(/\s+/g, " ").replace(/(?<=\.) .*/, ""),
      }));
      request.finish({ "apropos-matches": matches });
    },
  },
  "ns-list": {
    doc: "Lists the namespaces that none of exclude-regexps matches.",
    perform: async ({ request, evaluations }) =>
      request.finish({ "ns-list": withoutExcluded(await evaluations.session.namespaces(), request) }),
  },
  "ns-vars": {
    doc: "Lists the public vars of ns.",
    async perform({ request, client, evaluations }) {
      const found = await evaluations.session.apropos({
        pattern: /^/,
        namespaces: [request.text("ns") ?? client.ns],
      });
      request.finish({ "ns-vars": found.map(({ name }) => name) });
    },
  },
  "ns-path": {
    doc: "Gives the file of ns.",
    perform({ request, evaluations }) {
      const source = evaluations.setup.searchPath.find(request.text("ns") ?? "");
      const url = source && sourceUrl(source.path);
      request.finish({ path: url, url });
    },
  },
};

function withoutExcluded(namespaces: readonly string[], request: Fields): string[] {
  const patterns = [...request.texts("exclude-regexps"), ...request.texts("filter-regexps")].map(
    (text) => new RegExp(text),
  );
  return namespaces.filter((ns) => !patterns.some((pattern) => pattern.test(ns))).sort();
}

async function complete({ request, client, evaluations }: Call): Promise<void> {
  const prefix = request.text("prefix") ?? request.text("symbol") ?? "";
  const found = await evaluations.session.complete(prefix, request.text("ns") ?? client.ns);
  request.finish({ completions: found.map((completion) => ({ ...completion })) });
}

async function lookUp({ request, client, evaluations }: Call): Promise<SymbolInfo | undefined> {
  const name = request.text("sym") ?? request.text("symbol") ?? "";
  const info = await evaluations.session.lookUp(name, request.text("ns") ?? client.ns);
  const { engine, searchPath } = evaluations.setup;
  if (info?.type === "namespace") return { ...info, file: searchPath.find(info.name)?.path, line: 1 };
  return info?.janetName && engine.kind === "janet"
    ? { ...info, ...(await janetDoc(engine.executable, info.janetName)) }
    : info;
}

function infoFields({ name, ns, type, doc, arglists, file, line, column }: SymbolInfo): Dictionary {
  return {
    name,
    ns,
    doc,
    arglists,
    "arglists-str": arglists,
    file: file && (sourceUrl(file) ?? file),
    line,
    column,
    macro: type === "macro" ? "true" : undefined,
    "special-form": type === "special-form" ? "true" : undefined,
  };
}
