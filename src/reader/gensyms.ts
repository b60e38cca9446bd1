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

/** FNV-1a. Passing an earlier result continues it. */
export function textHash(text: string, earlier = 0x811c9dc5): number {
  let value = earlier;
  for (let index = 0; index < text.length; index++)
    value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return value >>> 0;
}
