/**
 * Numbers for generated names. They start with a hash of the text, so they are the same on every
 * run, yet differ between files and between the inputs of a REPL.
 */
export function gensymNumbers(text: string): () => string {
  let prefix: number | undefined;
  let count = 0;
  return () => {
    prefix ??= 10000 + (hash(text.replace(/^\ufeff?(?:#!.*)?\s*|\r/g, "")) % 90000);
    return `${prefix}${++count}`;
  };
}

/** FNV-1a. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return value >>> 0;
}
