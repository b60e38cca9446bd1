import { textHash } from "./text-hash.ts";

/**
 * Numbers for the names generated in the top-level form between two offsets. They start with a hash of the
 * form, so they are the same on every run and after edits to other forms, yet differ from those of other forms.
 */
export function gensymNumbers(text: string, start: number, end: number): () => string {
  let prefix: number | undefined;
  let count = 0;
  return () => {
    if (prefix === undefined) {
      const form = text.slice(start, end);
      const earlierCopies = text.slice(0, start).split(form).length;
      prefix = 1e8 + (textHash(`${earlierCopies}${form.replaceAll("\r", "")}`) % 9e8);
    }
    return `${prefix}${++count}`;
  };
}
