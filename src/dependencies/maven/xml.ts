import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { CompileError } from "../../diagnostics/diagnostic.ts";

export type Element = XmlElement | undefined;

/** The root element, which must be called `rootName`. */
export function readXml(path: string, bytes: Uint8Array, rootName: string): XmlElement {
  try {
    // Old POMs use HTML's entities in their authors' names.
    const { root } = parseXml(new TextDecoder().decode(bytes).trim(), { ignoreUndefinedEntities: true });
    if (root?.name !== rootName) throw new Error(`Expected <${rootName}>`);
    return root;
  } catch (error) {
    throw new CompileError(`${path} is corrupt: ${(error as Error).message.split("\n")[0]}`);
  }
}

/** The elements at a path such as `dependencies/dependency`, in which `*` is any name. */
export function elements(start: Element, path: string): XmlElement[] {
  return path
    .split("/")
    .reduce(
      (parents, name) =>
        parents
          .flatMap((parent) => parent.children.filter((child) => child instanceof XmlElement))
          .filter((child) => name === "*" || child.name === name),
      start ? [start] : [],
    );
}

export function textAt(start: Element, path: string): string | undefined {
  return elements(start, path)[0]?.text.trim() || undefined;
}
