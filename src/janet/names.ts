import type { Local, Node } from "../analyzer/ast.ts";
import { visit } from "../analyzer/walk.ts";
import { memoized } from "../system/memoized.ts";

/** Janet's special forms and parameter markers, and the built-ins that a program's code may be lowered to. */
export const reservedNames: ReadonlySet<string> = new Set(
  `break def do fn if quasiquote quote set splice unquote upscope var while nil true false & &opt &keys &named
  = not= not and or when unless cond let in length error defn defn- def- var- import use
  keyword symbol identity put main + - * / < <= > >= div mod quot rem band string? symbol? keyword?`.split(
    /\s+/,
  ),
);

/** Janet expands a call to one of these even where a local, or a function being defined, has the name. */
export const janetMacros: ReadonlySet<string> = new Set(
  `%= *= ++ += -- -= -> ->> -?> -?>> /= as-> as-macro as?-> assert assertf case catseq chr comment compif comptime
  compwhen coro default defdyn defer defmacro defmacro- delay doc each eachk eachp edefer fiber-fn for forever forv
  generate if-let if-not if-with juxt label loop match prompt protect repeat seq short-fn tabseq toggle tracev try
  varfn when-let when-with with with-dyns with-env with-syms with-vars`.split(/\s+/),
);

const spelledOut: Record<string, string> = { "'": "-prime", "#": "-hash", "|": "-bar" };

/** The nearest thing to a Clojure name that Janet reads as a symbol. */
export const spellable: (name: string) => string = memoized((name) => {
  const text = name.replace(/[^\w!$%&*+\-./:<=>?@^\u0080-\u{10ffff}]/gu, (char) => spelledOut[char] ?? "_");
  return /^([:@]|[+-]?\.?\d|$)/.test(text) || /^[+-][._]+\d/.test(text) ? `_${text}` : text;
});

/** A macro's `x#` is `x` again. */
const withoutSerial = memoized((name) => name.replace(/(?<=.)__\d+(__auto__|#)?$/, ""));

export function unusedName(wanted: string, isTaken: (name: string) => boolean): string {
  const base = spellable(wanted);
  let name = base;
  for (let suffix = 2; isTaken(name); suffix++)
    name = spellable(`${base}${/^[+\-.]$/.test(base) ? "_" : "-"}${suffix}`);
  return name;
}

/** Names the locals of one top-level form. A name is used again only when nothing can still read its last owner. */
export class LocalNames {
  readonly #reserved: ReadonlySet<string>;
  readonly #called = new Set<number>();
  readonly #names = new Map<number, string>();
  readonly #owners = new Map<string, number>();
  readonly #remainingReads = new Map<number, number>();

  constructor(root: Node, reserved: ReadonlySet<string>) {
    this.#reserved = reserved;
    visit(root, (node) => {
      const { op } = node;
      if (op === "local") this.hold(node.local);
      else if (op === "invoke" && node.callee.op === "local") this.#called.add(node.callee.local.id);
      else if (op === "release") for (const local of node.locals) this.hold(local);
    });
  }

  /** Keeps the local's name from being shadowed until a matching `read`. */
  hold(local: Local): void {
    this.#remainingReads.set(local.id, (this.#remainingReads.get(local.id) ?? 0) + 1);
  }

  isRead(local: Local): boolean {
    return (this.#remainingReads.get(local.id) ?? 0) > 0;
  }

  declare(local: Local, isCalled: boolean = this.#called.has(local.id)): string {
    const isTaken = (name: string): boolean =>
      reservedNames.has(name) ||
      this.#reserved.has(name) ||
      (janetMacros.has(name) && isCalled) ||
      (this.#remainingReads.get(this.#owners.get(name) ?? 0) ?? 0) > 0;
    const name = unusedName(withoutSerial(local.name), isTaken);
    this.adopt(local, name);
    return name;
  }

  adopt({ id }: Local, name: string): void {
    this.#names.set(id, name);
    this.#owners.set(name, id);
  }

  release(local: Local): void {
    this.#remainingReads.set(local.id, (this.#remainingReads.get(local.id) ?? 0) - 1);
  }

  read(local: Local): string {
    this.release(local);
    return this.peek(local);
  }

  peek(local: Local): string {
    const name = this.#names.get(local.id);
    if (name === undefined) throw new Error(`the local ${local.name} is not in scope`);
    return name;
  }
}
