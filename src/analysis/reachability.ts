// Finds the top-level statements that a program can do without: the unused parts of its dependencies,
// and functions that serve only its macros.
import type { Node } from "../analyzer/ast.ts";
import type { Global, Library } from "../analyzer/globals.ts";
import { invoke } from "../analyzer/nodes.ts";
import { referencesOf } from "../analyzer/references.ts";
import { calledTraits, takesCode } from "../analyzer/traits.ts";
import type { Resolve } from "../ir/prepare/link-vars.ts";
import type { Described, World } from "./effect-finder.ts";
import { mentionsOf, usesOf } from "./mentions.ts";
import { isRemovable, worldOf } from "./removable.ts";

export interface Statement {
  readonly node: Node;
  readonly resolve: Resolve;
  /** It stays only if the program uses it. */
  readonly isOptional: boolean;
  readonly inDependency: boolean;
}

interface Summary {
  readonly statement: Statement;
  readonly mentions: readonly Global[];
  /** It has no effect that can be seen unless all of these are used. With none, it always runs. */
  readonly subjects: readonly Global[];
}

/** Code that uses this can reach any var, by its name. */
function findsByName({ traits = {}, reflects }: Global): boolean {
  return reflects !== undefined || takesCode(traits);
}

/** `renames` lists the vars that some namespace knows by another name. */
export function unreachable(
  statements: readonly Statement[],
  renames: readonly (readonly [name: string, id: string])[],
  library: Library,
): Set<Statement> {
  if (!statements.some((statement) => statement.isOptional || mayHaveHelpers(statement))) return new Set();
  const inits = soleDefinitions(statements);
  const described = new Map<Node, Described | undefined>();
  const named = globalsByName(statements, renames);
  const summaries = statements.map((statement) => ({
    statement,
    mentions: [
      ...mentionsOf(statement.node, statement.resolve),
      ...usesOf(statement.node).sought.flatMap(named),
    ],
    subjects: subjectsOf(
      statement,
      worldOf(library, (id) => inits.get(statement.resolve(id)), described),
    ),
  }));
  const helpers = macroHelpers(summaries);
  const roots = summaries.filter(
    ({ statement, subjects }) =>
      subjects.length === 0 || !(statement.isOptional || subjects.some((subject) => helpers.has(subject))),
  );
  let { used, reached } = reach(summaries, roots);
  if ([...used].some((global) => global.readsNames)) {
    // The reader builds records by the names of their classes.
    const classes = summaries.filter(
      ({ statement: { node, resolve } }) => node.op === "def" && resolve(node.id).class,
    );
    ({ used, reached } = reach(summaries, [...roots, ...classes]));
  }
  if ([...used].some(findsByName)) return new Set();
  return new Set(summaries.filter((summary) => !reached.has(summary)).map(({ statement }) => statement));
}

/** True for a macro that mentions something of the program's own. */
function mayHaveHelpers({ node, resolve }: Statement): boolean {
  if (node.op !== "def" || !node.macro || !node.init) return false;
  return mentionsOf(node.init, resolve).some((global) => !global.library);
}

/** Every global that a name may mean, in one namespace or another. */
function globalsByName(
  statements: readonly Statement[],
  renames: readonly (readonly [name: string, id: string])[],
): (name: string) => Global[] {
  return (name) => {
    const renamed = renames.filter(([local]) => local === name).map(([, id]) => id);
    return statements
      .flatMap(({ node, resolve }) => mentionsOf(node, resolve))
      .filter(
        (global) => !global.library && (global.name === name || [name, ...renamed].includes(global.id)),
      );
  };
}

function reach(summaries: readonly Summary[], roots: readonly Summary[], used = new Set<Global>()) {
  const waiting = indexBy(summaries, ({ subjects }) => subjects);
  const reached = new Set(roots);
  for (const global of used) for (const summary of waiting.get(global) ?? []) reached.add(summary);
  for (const { mentions } of reached) {
    for (const global of mentions) {
      if (used.has(global)) continue;
      used.add(global);
      for (const summary of waiting.get(global) ?? [])
        if (summary.subjects.every((subject) => used.has(subject))) reached.add(summary);
    }
  }
  return { used, reached };
}

function indexBy(summaries: readonly Summary[], keysOf: (summary: Summary) => Iterable<Global>) {
  const index = new Map<Global, Summary[]>();
  for (const summary of summaries) {
    for (const key of keysOf(summary)) {
      const entries = index.get(key);
      if (entries) entries.push(summary);
      else index.set(key, [summary]);
    }
  }
  return index;
}

/**
 * What macros call that need not be kept for Janet code to import: it is private, or it needs the namespaces
 * that exist while compiling.
 */
function macroHelpers(summaries: readonly Summary[]): Set<Global> {
  const calledByMacros = new Set<Global>();
  for (const { statement } of summaries) {
    const { node } = statement;
    if (node.op === "def" && node.macro && node.init)
      for (const global of mentionsOf(node.init, statement.resolve)) calledByMacros.add(global);
  }
  if (calledByMacros.size === 0) return calledByMacros;
  const { used } = reach(summaries, [], calledByMacros);
  const mentioning = indexBy(summaries, ({ mentions }) => mentions);
  const needCompiler = new Set(
    [...used].filter((global) => findsByName(global) || global.id === "clojure.core/*ns*"),
  );
  for (const { statement, subjects } of summaries)
    if (usesOf(statement.node).sought.length > 0) for (const subject of subjects) needCompiler.add(subject);
  for (const global of needCompiler)
    for (const { subjects } of mentioning.get(global) ?? [])
      for (const subject of subjects) needCompiler.add(subject);
  return new Set(
    [...used].filter((global) => global.name !== "-main" && (global.private || needCompiler.has(global))),
  );
}

/** The globals that are given one value and never changed. */
function soleDefinitions(statements: readonly Statement[]): Map<Global, Node | undefined> {
  const inits = new Map<Global, Node | undefined>();
  for (const { node: root, resolve } of statements) {
    for (const node of referencesOf(root)) {
      if (node.op !== "var" && !(node.op === "def" && node.init)) continue;
      const global = resolve(node.id);
      const init = node === root && node.op === "def" && !global.dynamic ? node.init : undefined;
      inits.set(global, inits.has(global) ? undefined : init);
    }
  }
  return inits;
}

function subjectsOf({ node, resolve, inDependency }: Statement, world: World): Global[] {
  const pure = (part: Node): boolean => isRemovable(part, world, inDependency);
  const own = (part: Node | undefined): Global[] =>
    (part?.op === "global" || part?.op === "var") && !resolve(part.id).library ? [resolve(part.id)] : [];
  const ownClass = (part: Node | undefined): Global[] => own(part).filter((global) => global.class);
  if (node.op === "def")
    return [node.init, node.computesMeta && node.meta].every((part) => !part || pure(part))
      ? [resolve(node.id)]
      : [];
  // The value that a defining macro gives back.
  if (node.op === "global" || node.op === "var") return own(node);
  if ((node.op !== "invoke" && node.op !== "primitive") || !node.args.every(pure)) return [];
  const [first, second, ...rest] = node.args;
  if (node.op === "primitive") return node.name === "add-method" ? own(first) : [];
  // A local name for a multimethod or a class would make it seem unused, so only their own vars count.
  const declared = (part: Node | undefined): Global[] =>
    own(part).filter((global) => global.protocol || global.plainValue === false);
  switch (calledTraits(node, world.library).changes) {
    case "methods":
      return [...declared(first), ...ownClass(second)];
    case "preferences":
      return declared(first);
    case "protocols":
      return [...ownClass(first), ...(rest.length === 1 ? declared(second) : [])];
    case "metadata":
      return first?.op === "var" && second?.op === "global" && resolve(second.id).library ? own(first) : [];
    case "root":
      return first?.op === "var" && second && pure(invoke(second, first, ...rest)) ? own(first) : [];
    default:
      return [];
  }
}
