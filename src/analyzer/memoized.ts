/** Remembers each answer, `undefined` included, for as long as the function lives. */
export function memoized<Value extends NonNullable<unknown> | undefined>(
  find: (key: string) => Value,
): (key: string) => Value {
  const found = new Map<string, Value | null>();
  return (key) => {
    let value = found.get(key);
    if (value === undefined) {
      value = find(key) ?? null;
      found.set(key, value);
    }
    return (value ?? undefined) as Value;
  };
}
