import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import { type Coordinate, type Dependency, versionOf } from "./coordinates.ts";
import { isProvided } from "./deps-edn.ts";

/** What the graph needs to know about libraries. */
export interface Catalogue {
  /** The dependency with overrides and defaults applied. */
  adjust(dependency: Dependency): Dependency;
  /** The exact version that a coordinate stands for. */
  pin(library: string, coordinate: Coordinate): Promise<Coordinate>;
  dependenciesOf(library: string, coordinate: Coordinate): Promise<readonly Dependency[]>;
  /** Throws when the two have no order. */
  isNewer(candidate: Coordinate, other: Coordinate): boolean;
}

/** One way of reaching a library. */
export interface Route extends Dependency {
  readonly parent: Route | undefined;
}

export interface PinnedRoute extends Route {
  readonly coordinate: Coordinate;
}

function lineage(route: Route | undefined): Route[] {
  return route ? [route, ...lineage(route.parent)] : [];
}

function describe({ library, coordinate }: Route): string {
  return coordinate?.kind === "maven" ? `${library} ${coordinate.version}` : library;
}

/** Words a failure so that it names the library, what needs it, and the nearest place in a deps.edn. */
export function blame(route: Route, error: unknown): CompileError {
  if (!(error instanceof CompileError)) throw error;
  const { message, hint, span } = error.diagnostic;
  const routes = lineage(route);
  const declared: Span | undefined = routes.find((step) => step.span)?.span;
  const needers = routes.slice(1).map(describe).join(", for ");
  const subject = needers ? `${describe(route)} (needed by ${needers})` : describe(route);
  return new CompileError(`cannot resolve ${subject}: ${message}`, span ?? declared, hint);
}

function exclusionsAlong(route: Route): string[] {
  return lineage(route).flatMap(({ exclusions }) => exclusions);
}

/** An exclusion covers every classifier. As in tools.deps, `*` is no wildcard. */
function isExcluded(library: string, exclusions: readonly string[]): boolean {
  return exclusions.includes(library.replace(/\$.*/, ""));
}

type Selection = ReadonlyMap<string, PinnedRoute>;

/** One breadth-first pass, which follows only the version of each library that `selection` has. */
class Walk {
  /** The newest version of each library that was asked for, nearest libraries first. */
  readonly newest = new Map<string, PinnedRoute>();
  readonly followed: Map<string, PinnedRoute>;
  /** These count only in the last pass: until then they may lie under a version that is dropped. */
  readonly failures: CompileError[] = [];
  readonly #catalogue: Catalogue;
  readonly #expansions = new Map<string, string[][]>();

  constructor(catalogue: Catalogue, selection: Selection) {
    this.#catalogue = catalogue;
    this.followed = new Map(selection);
  }

  async run(direct: readonly Dependency[]): Promise<void> {
    const directNames = new Set(direct.map(({ library }) => library));
    for (let level = this.#routes(direct, undefined); level.length > 0; ) {
      const pinned = await this.#each(level, (route) => this.#pin(route));
      await this.#each(pinned, async (route) => this.#consider(route));
      const children = await this.#each(
        pinned.filter((route) => this.#reachesMore(route)),
        async (route) =>
          this.#routes(await this.#catalogue.dependenciesOf(route.library, route.coordinate), route),
      );
      level = children.flat().filter(({ library }) => !directNames.has(library));
    }
  }

  async #each<Item extends Route, Result>(
    routes: readonly Item[],
    work: (route: Item) => Promise<Result>,
  ): Promise<Result[]> {
    const outcomes = await Promise.allSettled(routes.map(work));
    return outcomes.flatMap((outcome, index) => {
      if (outcome.status === "fulfilled") return [outcome.value];
      this.failures.push(blame(routes[index] as Route, outcome.reason));
      return [];
    });
  }

  #routes(dependencies: readonly Dependency[], parent: Route | undefined): Route[] {
    const exclusions = parent ? exclusionsAlong(parent) : [];
    // The slash must sort before every letter, so that groups are compared first.
    const sortKey = ({ library }: Dependency): string => library.replace("/", "\0");
    return dependencies
      .filter(({ library }) => !(parent && isProvided(library)) && !isExcluded(library, exclusions))
      .map((dependency) => ({ ...this.#catalogue.adjust(dependency), parent }))
      .sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
  }

  async #pin(route: Route): Promise<PinnedRoute> {
    if (route.coordinate === undefined) throw new CompileError("it has no version");
    return { ...route, coordinate: await this.#catalogue.pin(route.library, route.coordinate) };
  }

  #consider(route: PinnedRoute): void {
    const best = this.newest.get(route.library);
    if (
      !best ||
      (!isSameVersion(route, best) && this.#catalogue.isNewer(route.coordinate, best.coordinate))
    ) {
      // The version takes its place in the order from its own route.
      this.newest.delete(route.library);
      this.newest.set(route.library, route);
    }
  }

  /** Whether the route is to the followed version, and may reach something that earlier routes excluded. */
  #reachesMore(route: PinnedRoute): boolean {
    const followed = this.followed.get(route.library) ?? this.newest.get(route.library) ?? route;
    this.followed.set(route.library, followed);
    if (!isSameVersion(route, followed)) return false;
    const exclusions = exclusionsAlong(route);
    const earlier = this.#expansions.get(route.library) ?? [];
    if (earlier.some((excluded) => excluded.every((name) => exclusions.includes(name)))) return false;
    this.#expansions.set(route.library, [...earlier, exclusions]);
    return true;
  }
}

function isSameVersion(a: PinnedRoute, b: PinnedRoute | undefined): boolean {
  return b !== undefined && versionOf(a.coordinate) === versionOf(b.coordinate);
}

/**
 * The libraries to use, nearest first. A direct dependency keeps its version. Any other gets the newest that
 * a selected library asks for, and what only a dropped version needed is dropped with it.
 */
export async function selectLibraries(
  direct: readonly Dependency[],
  catalogue: Catalogue,
): Promise<PinnedRoute[]> {
  const tried = new Set<string>();
  for (let selection: Selection = new Map(); ; ) {
    const walk = new Walk(catalogue, selection);
    await walk.run(direct);
    const routes = [...walk.newest.values()];
    const state = routes.map(({ library, coordinate }) => `${library} ${versionOf(coordinate)}`).join("\n");
    const unsettled = routes.find((route) => !isSameVersion(route, walk.followed.get(route.library)));
    if (unsettled === undefined) {
      if (walk.failures[0]) throw walk.failures[0];
      return routes;
    }
    if (tried.has(state)) {
      const problem = "a cycle of dependencies keeps changing its version";
      throw blame(unsettled, new CompileError(problem, undefined, "Name the version you want under :deps."));
    }
    tried.add(state);
    selection = walk.newest;
  }
}
