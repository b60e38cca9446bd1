import type { Runtime } from "./runtime.ts";
import type { Fn, Value } from "./values.ts";

/** The primitives whose result or effect lies outside the program's text. */
export function outsidePrimitives({ system }: Runtime): string[] {
  return [...Object.keys(system.primitives), "random", "random-octets"];
}

/** Tells `observe` of each later call of these primitives, before it is made. Call it before any code runs. */
export function observePrimitives(
  runtime: Runtime,
  names: readonly string[],
  observe: (name: string, args: Value[]) => void,
): void {
  for (const name of names) {
    const implementation = runtime.primitive(name);
    const observed: Fn = (...args) => {
      observe(name, args);
      return implementation(...args);
    };
    Object.assign(runtime.primitives, { [name]: observed });
  }
}
