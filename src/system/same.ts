/** Whether two trees of plain data are equal. A missing key is the same as an undefined one. */
export function isSame(left: unknown, right: unknown): boolean {
  if (typeof left !== "object" || left === right) return Object.is(left, right);
  if (Array.isArray(left)) {
    if (!Array.isArray(right) || left.length !== right.length) return false;
    for (let index = 0; index < left.length; index++) if (!isSame(left[index], right[index])) return false;
    return true;
  }
  if (!isPlain(left) || !isPlain(right)) return false;
  for (const key in left) if (!isSame(left[key], right[key])) return false;
  for (const key in right) if (!(key in left) && right[key] !== undefined) return false;
  return true;
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return value !== null && value !== undefined && value.constructor === Object;
}
