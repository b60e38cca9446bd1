// What release-heads.ts knows about the functions that code calls.

import type { FnNode, InvokeNode, Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { callbackArity } from "../analyzer/globals.ts";
import { methodsOf } from "../analyzer/library-members.ts";
import { calledId, madeClass } from "../analyzer/nodes.ts";
import { calledTraits, type Traits } from "../analyzer/traits.ts";
import { tails } from "../analyzer/walk.ts";
import { everyPort } from "./lazy-flow.ts";

/** What a function does with sequences. */
export interface SeqHandling {
  /** By argument count, the positions of the sequences that it walks. A direct call may pass those in boxes. */
  readonly consumes: Record<number, number[]>;
  /** The positions at which it may walk a sequence, though a box must be opened for it. */
  readonly passesOn: readonly number[];
  readonly returnsSeq: boolean;
}

export interface Callees {
  /** Undefined for a global whose value is not known. */
  handling(id: string): SeqHandling | undefined;
  /** Where a lazy sequence may reach one of the program's functions, in the bits of lazy-flow.ts. */
  lazyPorts(id: string): number;
  readonly library: Library;
  /** Of the function that a node calls. */
  traits(node: Node): Traits;
  /** True for a call of the library whose first argument is a function of items. */
  callsWithItems(call: InvokeNode): boolean;
  /** Programs call a method of this name too often to test each argument for a sequence. */
  isBusyMethod(name: string): boolean;
}

export const walksNothing: SeqHandling = { consumes: {}, passesOn: [], returnsSeq: false };

const busyClasses = `lang.String lang.StringBuilder math.BigInteger math.BigDecimal nio.ByteBuffer
  io.Reader io.Writer io.InputStream io.OutputStream util.ArrayList util.ArrayDeque util.HashMap util.BitSet`;

const busyMethods = new WeakMap<Library, ReadonlySet<string>>();

function busyMethodsOf(library: Library): ReadonlySet<string> {
  const lineage = (name: string): readonly string[] => library.global(`java.${name}`)?.class?.ancestors ?? [];
  const names =
    busyMethods.get(library) ?? new Set(methodsOf(library, busyClasses.split(/\s+/).flatMap(lineage)));
  busyMethods.set(library, names);
  return names;
}

/** `own` answers for the globals that are not the library's. */
export function calleesOf(
  library: Library,
  own: Callees["handling"] = () => undefined,
  lazyPorts: Callees["lazyPorts"] = () => everyPort,
): Callees {
  return {
    library,
    lazyPorts,
    traits: (node) => calledTraits(node, library),
    callsWithItems: (call) => callbackArity(call, library) !== undefined,
    isBusyMethod: (name) => busyMethodsOf(library).has(name),
    handling(id) {
      const global = library.global(id);
      if (!global) return own(id);
      const { consumes, passesOn } = walksNothing;
      return { consumes: global.consumes ?? consumes, passesOn, returnsSeq: global.returns === "seq" };
    },
  };
}

export function returnsSeq({ arities }: FnNode, callees: Callees): boolean {
  const isSeq = (tail: Node): boolean => {
    const id = calledId(tail);
    return id ? callees.handling(id)?.returnsSeq === true : madeClass(tail) === "clojure.lang.LazySeq";
  };
  return arities.some(({ body }) => tails(body).some(isSeq));
}
