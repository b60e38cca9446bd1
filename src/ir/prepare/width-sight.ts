// How much a program could notice of the widths of its numbers. It pays for no more boxes than that.
import type { Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { kindOfGlobal, narrowKind } from "../../analyzer/narrow-numbers.ts";
import { calledCore, calledId, coreId } from "../../analyzer/nodes.ts";
import { contentsOf, libraryTest } from "../../analyzer/references.ts";
import { type Traits, traitsOf } from "../../analyzer/traits.ts";
import { visit } from "../../analyzer/walk.ts";
import { memoized, remembered } from "../../system/memoized.ts";

/** Each includes those before it. */
export const Sight = {
  none: 0,
  /** A float prints with its own digits. */
  floats: 1,
  /** A negative integer has a hash code and hexadecimal digits of its width. An item of an array may be a float. */
  negatives: 2,
  classes: 3,
} as const;

export type Sight = (typeof Sight)[keyof typeof Sight];

const seesClasses =
  /^(java\.lang\.(Long|Integer|Short|Byte)|java\.util\.([\w.]*(Hash|Tree)(Map|Set|table)(\/new)?|Objects\/\w*[eE]quals|Arrays\/deepEquals|Collections\/frequency|(Set|Map)\/\w+)|clojure\.lang\.Util\/(equals|classOf))$/;
const seesNegatives =
  /^(java\.lang\.Float\/TYPE|[\w.]+\/hashCode|(java\.util\.Objects|clojure\.lang\.Util)\/hash)$/;
const javaList = /^java\.util\.[\w.]*(List|Deque|Queue|Stack|Vector)\b|\/asList$/;

const methodSights = new Map<string, Sight>([
  ...["getClass", "equals", "compareTo"].map((name) => [name, Sight.classes] as const),
  ...["hashCode", "formatted", "format", "printf"].map((name) => [name, Sight.negatives] as const),
]);
const listSearches = /^(contains(All)?|(last)?[iI]ndexOf|remove(All|\w+Occurrence)|retainAll|search)$/;

const sightOfMember = memoized((id): Sight | undefined => {
  if (seesClasses.test(id)) return Sight.classes;
  return seesNegatives.test(id) ? Sight.negatives : undefined;
});

function sightOfGlobal(id: string, library: Library): Sight {
  const { shows } = traitsOf(id, library);
  if (shows) return shows === "classes" || shows === "its-class" ? Sight.classes : Sight.negatives;
  return sightOfMember(id) ?? (kindOfGlobal(id, library) === "float" ? Sight.floats : Sight.none);
}

interface Findings {
  sight: Sight;
  /** Java's lists find an item by `equals`. Those of Clojure do not. */
  hasJavaList: boolean;
  searchesList: boolean;
}

/** Without one of these, a method or a template, a statement shows nothing. */
const mentionsSuspect = libraryTest(
  (id, library) =>
    sightOfGlobal(id, library) !== Sight.none ||
    library.global(id)?.reflects === "library" ||
    javaList.test(id) ||
    id === coreId("remove-object") ||
    id === coreId("aget"),
);

const showsNothing: Findings = { sight: Sight.none, hasJavaList: false, searchesList: false };

const findingsOf = remembered((statement: Node, library: Library) => {
  const { callsMethod, strings } = contentsOf(statement);
  const mayShow = callsMethod || mentionsSuspect(statement, library) || strings.some(takesInt);
  return mayShow ? survey(statement, library, new Map()) : showsNothing;
});

/** %c takes an int but not a long. */
function takesInt(template: string): boolean {
  return /%[-<$\d]*c/i.test(template);
}

export function sightOf(statements: readonly Node[], library: Library): Sight {
  const aliases = new Map(statements.flatMap((statement) => formatterAlias(statement, library)));
  const all = statements.map((statement) =>
    aliases.size === 0 ? findingsOf(statement, library) : survey(statement, library, aliases),
  );
  if (all.some((each) => each.hasJavaList) && all.some((each) => each.searchesList)) return Sight.classes;
  return all.reduce<number>((most, { sight }) => Math.max(most, sight), 0) as Sight;
}

/** Portable code has `(def format clojure.core/format)`, which shows only what the calls of the new name do. */
function formatterAlias(statement: Node, library: Library): [alias: string, original: string][] {
  const isAlias =
    statement.op === "def" &&
    statement.init?.op === "global" &&
    traitsOf(statement.init.id, library).shows === "by-template";
  return isAlias ? [[statement.id, (statement.init as Node & { op: "global" }).id]] : [];
}

function survey(statement: Node, library: Library, aliases: ReadonlyMap<string, string>): Findings {
  const meaning = (id: string): string => aliases.get(id) ?? id;
  const found: Findings = { ...showsNothing };
  const raise = (sight: Sight): void => {
    if (sight > found.sight) found.sight = sight;
  };
  const exceptions = new Set<number>();
  let harmlessCallee: Node | undefined;
  const note = (node: Node): void => {
    if (node.op === "global" || node.op === "var") {
      const owner = library.global(meaning(node.id));
      if (!owner || node === harmlessCallee) return;
      raise(owner.reflects === "library" ? Sight.classes : sightOfGlobal(owner.id, library));
      found.hasJavaList ||= node.id.startsWith("java.util.") && javaList.test(node.id);
    } else if (node.op === "invoke") {
      if (isHarmless(node.args[0], traitsOf(meaning(calledId(node) ?? ""), library), exceptions))
        harmlessCallee = node.callee;
      if (narrowKind(node, library) === "float") raise(Sight.floats);
      found.searchesList ||= calledCore(node) === "remove-object";
    } else if (node.op === "method") {
      raise(
        methodSights.get(node.name) ?? (narrowKind(node, library) === "float" ? Sight.floats : Sight.none),
      );
      found.searchesList ||= listSearches.test(node.name);
    } else if (node.op === "literal") {
      if (node.value.kind === "string" && takesInt(node.value.value)) raise(Sight.classes);
    } else if (node.op === "let") {
      for (const { local, init } of node.bindings)
        if (calledCore(init) === "caught") exceptions.add(local.id);
    } else if (node.op === "def" && node.meta) visit(node.meta, note);
  };
  const isInert =
    statement.op === "def" && (statement.macro || formatterAlias(statement, library).length > 0);
  if (!isInert) visit(statement, note);
  return found;
}

/** The class of a caught exception, and a template without `%x`, `%o` or `%h`, show nothing. */
function isHarmless(argument: Node | undefined, { shows }: Traits, exceptions: ReadonlySet<number>): boolean {
  if (argument?.op === "local") return exceptions.has(argument.local.id) && shows === "its-class";
  if (argument?.op !== "literal" || argument.value.kind !== "string") return false;
  return shows === "by-template" && !/%[^a-z%]*[xoh]/i.test(argument.value.value);
}
