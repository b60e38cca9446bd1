/** Remembers each answer, `undefined` included, for as long as the function lives. */
export function memoized<Value extends NonNullable<unknown> | undefined>(
  find: (key: string) => Value,
): (key: string) => Value {
  // V8 interns a string that names a property, and then compares it by address. A Map compares the characters.
  const found: Record<string, Value | null> = Object.create(null);
  return (key) => {
    let value = found[key];
    if (value === undefined) {
      value = find(key) ?? null;
      found[key] = value;
    }
    return (value ?? undefined) as Value;
  };
}

/** Remembers each answer for as long as its key lives. `context` must not change the answer. */
export function remembered<Key extends object, Value extends NonNullable<unknown>, Context = void>(
  find: (key: Key, context: Context) => Value,
): (key: Key, context: Context) => Value {
  const found = new WeakMap<Key, Value>();
  return (key, context) => {
    let value = found.get(key);
    if (value === undefined) {
      value = find(key, context);
      found.set(key, value);
    }
    return value;
  };
}
