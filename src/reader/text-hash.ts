/** FNV-1a. Passing an earlier result continues it. */
export function textHash(text: string, earlier = 0x811c9dc5): number {
  let value = earlier;
  for (let index = 0; index < text.length; index++)
    value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return value >>> 0;
}
