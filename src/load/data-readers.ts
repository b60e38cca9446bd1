// The tags that data_readers.clj and data_readers.cljc declare, in any root of the search path.
import { CompileError } from "../diagnostics/diagnostic.ts";
import { coreSymbol, type Form, fullName, list, quote, type SymbolForm, symbol } from "../reader/forms.ts";
import { readAll } from "../reader/reader.ts";
import type { SearchPath } from "./search-path.ts";
import { dataReaderFiles } from "./source-files.ts";

export class DataReaders {
  readonly #searchPath: SearchPath;
  #declared: Map<string, { tag: SymbolForm; reader: SymbolForm }> | undefined;

  constructor(searchPath: SearchPath) {
    this.#searchPath = searchPath;
  }

  /** Forms that put a var into `*data-readers*` under each of its tags. */
  registrations(id: string): Form[] {
    const varOf = (name: Form): Form => list(symbol("var"), name);
    return [...this.#all().values()]
      .filter(({ reader }) => fullName(reader) === id)
      .map(({ tag, reader }) =>
        list(
          coreSymbol("alter-var-root"),
          varOf(coreSymbol("*data-readers*")),
          coreSymbol("assoc"),
          quote(tag),
          varOf(reader),
        ),
      );
  }

  readerOf(tag: SymbolForm): SymbolForm | undefined {
    return this.#all().get(fullName(tag))?.reader;
  }

  #all(): Map<string, { tag: SymbolForm; reader: SymbolForm }> {
    if (this.#declared) return this.#declared;
    const declared = new Map<string, { tag: SymbolForm; reader: SymbolForm }>();
    this.#declared = declared;
    const files = dataReaderFiles.flatMap((name) => this.#searchPath.findResources(name));
    for (const source of files) {
      const [table] = readAll(source.text, source.path);
      if (table && table.kind !== "map")
        throw new CompileError("expected a map from tags to the names of reader functions", table.span);
      const items = table?.items ?? [];
      for (let index = 0; index < items.length; index += 2) {
        const [tag, reader] = [items[index] as Form, items[index + 1] as Form];
        if (tag.kind !== "symbol") throw new CompileError("a tag must be a symbol", tag.span);
        if (reader.kind !== "symbol" || reader.ns === undefined)
          throw new CompileError("a reader must be named by a qualified symbol", reader.span);
        const earlier = declared.get(fullName(tag))?.reader;
        if (earlier && fullName(earlier) !== fullName(reader))
          throw new CompileError(
            `the tag #${fullName(tag)} already has the reader ${fullName(earlier)}`,
            tag.span,
          );
        declared.set(fullName(tag), { tag, reader });
      }
    }
    return declared;
  }
}
