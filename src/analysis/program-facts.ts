// Describes each definition of a linked program, and finds what holds for the program as a whole.

import type { Local, Node } from "../analyzer/ast.ts";
import type { Global, Library } from "../analyzer/globals.ts";
import type { Effects, Shape } from "../analyzer/summary.ts";
import { flatten } from "../analyzer/walk.ts";
import { isSame } from "../system/same.ts";
import { type Described, EffectFinder, type World } from "./effect-finder.ts";
import { Findings } from "./findings.ts";
import { everyPort, type Flow, flowsIn, parameterBits, spreadLaziness } from "./lazy-flow.ts";
import { type Ambient, anyAmbient, fails, inProgram, writes } from "./shapes.ts";
import { describeDefinition } from "./summarize.ts";

export interface ProgramFacts {
  readonly ambient: Readonly<Ambient>;
  /** Realising some sequence may have an effect. */
  readonly hasLazyEffects: boolean;
  /** Its own code may get hold of a `reduced` value. */
  readonly stops: boolean;
  /** It may reduce something whose seq would not do in its place. */
  readonly hasReducibles: boolean;
  /** Where a lazy sequence may reach a function that is called without being known, in the bits of lazy-flow.ts. */
  readonly lazyWhenUnknown: number;
}

/** For a session, whose next form may do anything. */
export const openProgram: ProgramFacts = {
  ambient: anyAmbient,
  hasLazyEffects: true,
  stops: true,
  hasReducibles: true,
  lazyWhenUnknown: everyPort,
};

export interface Program extends World {
  readonly facts: ProgramFacts;
  described(id: string): Definition | undefined;
}

/** What some code may do in a program. */
export function effectsIn(
  program: Program,
  nodes: readonly Node[],
  shapeOf?: (local: Local) => Shape,
): Effects {
  const finder = new EffectFinder(program, undefined, shapeOf);
  for (const node of nodes) finder.follow(node);
  return inProgram(finder.effects, program.facts.ambient);
}

export interface Definition extends Described {
  readonly init: Node;
  /** It may be called again and again. */
  repeats: boolean;
  /** Where a lazy sequence may reach it, in the bits of lazy-flow.ts. */
  lazy: number;
}

/** The program's global for an id, if its one definition is all that it will ever hold. */
type FinalGlobal = (id: string) => Global | undefined;

interface Analysed {
  readonly findings: Findings;
  readonly flows: readonly Flow[];
  readonly described: Described | undefined;
  /** What it was told of each global. */
  readonly asked: readonly (readonly [string, Described | undefined])[];
}

/** A rebuild has the same nodes for the statements that have not changed. */
const analysed = new WeakMap<Node, Analysed>();

function analyse(node: Node, id: string | undefined, library: Library, ask: World["described"]): Analysed {
  const asked = new Map<string, Described | undefined>();
  const described = (name: string): Described | undefined => {
    if (!asked.has(name)) asked.set(name, ask(name));
    return asked.get(name);
  };
  const world: World = {
    library,
    described,
    summaries(name) {
      const provided = library.global(name);
      return provided ? provided.summaries : described(name)?.summaries;
    },
  };
  const findings = new Findings();
  const init = id !== undefined && node.op === "def" ? node.init : undefined;
  const definition = id !== undefined && init ? describeDefinition(id, init, world, findings) : undefined;
  if (!definition) new EffectFinder(world, findings).follow(node);
  return { findings, flows: flowsIn(node, id, library), described: definition, asked: [...asked] };
}

interface Statement extends Pick<Analysed, "findings" | "flows"> {
  readonly finalGlobal: FinalGlobal;
  readonly defined: Definition | undefined;
}

export class ProgramAnalysis {
  facts: ProgramFacts = openProgram;
  readonly definitions: Map<Global, Definition> = new Map();
  readonly #described = new Map<Global, Described>();
  readonly #library: Library;
  readonly #statements: Statement[] = [];

  constructor(library: Library) {
    this.#library = library;
  }

  /** Call on the statements in the order in which they run. */
  add(statements: readonly Node[], finalGlobal: FinalGlobal): void {
    const ask = (id: string): Described | undefined => this.#described.get(finalGlobal(id) as Global);
    for (const node of statements.flatMap(flatten)) {
      if (node.op === "def" && node.isPlaceholder) continue;
      const global = node.op === "def" ? finalGlobal(node.id) : undefined;
      let known = analysed.get(node);
      const holds =
        (known?.described === undefined) === (global === undefined) &&
        known?.asked.every(([id, described]) => isSame(described, ask(id)));
      if (!known || !holds) {
        known = analyse(node, global?.id, this.#library, ask);
        analysed.set(node, known);
      }
      const { described, findings, flows } = known;
      const defined =
        described && node.op === "def"
          ? { ...described, init: node.init as Node, repeats: false, lazy: parameterBits }
          : undefined;
      if (global && described && defined) {
        this.#described.set(global, described);
        this.definitions.set(global, defined);
      }
      this.#statements.push({ finalGlobal, defined, findings, flows });
    }
  }

  /** Call once the whole program has been added. */
  finish(): void {
    const all = new Findings();
    for (const { finalGlobal, defined, findings } of this.#statements.toReversed()) {
      const definitionOf = (id: string): Definition | undefined =>
        this.definitions.get(finalGlobal(id) as Global);
      for (const [id, repeats] of findings.mentions) {
        const callee = definitionOf(id);
        // Only Janet code can call a function that the program does not, and it may pass anything.
        if (callee && callee !== defined) callee.lazy = 0;
        if (callee) callee.repeats ||= repeats || callee === defined || findings.unseen.has(id);
      }
      if (defined?.repeats && defined.summaries)
        for (const id of findings.mentions.keys()) Object.assign(definitionOf(id) ?? {}, { repeats: true });
      for (const id of findings.unseen) {
        const later = definitionOf(id);
        if (later) all.escape(later.shape);
        for (const { result } of later?.summaries ?? []) all.escape(result);
      }
      all.escaped.force |= findings.escaped.force;
      all.escaped.call |= findings.escaped.call;
      all.escaped.method |= findings.escaped.method;
      all.lazyEffects |= findings.lazyEffects;
      all.stops ||= findings.stops;
      all.namesReducible ||= findings.namesReducible;
    }
    const flows = this.#statements.map(({ finalGlobal, flows }) => ({
      flows,
      functionOf: (id: string): Definition | undefined => {
        const defined = this.definitions.get(finalGlobal(id) as Global);
        return defined?.summaries && defined;
      },
    }));
    const ambient = settle(all.escaped);
    this.facts = {
      ambient,
      hasLazyEffects: ((inProgram(all.lazyEffects, ambient) | ambient.force) & writes) !== 0,
      stops: all.stops || all.namesReducible,
      hasReducibles: all.namesReducible,
      lazyWhenUnknown: spreadLaziness(flows),
    };
  }
}

/** The values that escape may realise and call each other. */
function settle(escaped: Ambient): Ambient {
  let ambient: Ambient = { force: fails, call: fails, method: fails };
  for (;;) {
    const grown: Ambient = {
      force: ambient.force | inProgram(escaped.force, ambient),
      call: ambient.call | inProgram(escaped.call, ambient),
      method: ambient.method | inProgram(escaped.method, ambient),
    };
    if (isSame(grown, ambient)) return ambient;
    ambient = grown;
  }
}
