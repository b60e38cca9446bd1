// What the library's build has learnt about the JVM's classes.
import type { ClassShape, Library } from "./globals.ts";

/** Pseudo-namespaces of the library, of which only the keys matter. */
export const jvmIndex = {
  /** The classes that have a selector or a `-field` on the JVM, and may lack it here. */
  owners: (member: string): string => `jolt.owners ${member}`,
  /** A class's static fields, and as `name:count` its static methods and constructors. */
  statics: (className: string): string => `jolt.statics ${className}`,
  /** One key, with a class's selectors and `-field`s between spaces. */
  members: (className: string): string => `jolt.jvm-members ${className}`,
  /** One key, with the names of a package's outermost classes between spaces. */
  classesIn: (packageName: string): string => `jolt.jvm-package ${packageName}`,
  /** One key, with the direct supertypes of a class that Jolt lacks between spaces. */
  bases: (className: string): string => `jolt.bases ${className}`,
  /** The library's classes that, on the JVM, descend from one that they do not list here. */
  descendants: (className: string): string => `jolt.descendants ${className}`,
};

/** As `throw-missing-member` takes them: each name between spaces. */
export function jvmOwners(library: Library, member: string): string | undefined {
  const owners = library.namespace(jvmIndex.owners(member));
  return owners && ` ${[...owners.keys()].join(" ")} `;
}

/** True when the JVM's class is known, and has no such static member. Without a `count`, any arity will do. */
export function jvmLacksStatic(library: Library, className: string, name: string, count?: number): boolean {
  const statics = library.namespace(jvmIndex.statics(className));
  const fits = (member: string): boolean =>
    count === undefined ? member.split(":")[0] === name : member === `${name}:${count}` || member === name;
  return statics !== undefined && ![...statics.keys()].some(fits);
}

export function jvmSelectors(library: Library, { ancestors }: ClassShape): string[] {
  return ancestors.flatMap((id) => jvmWords(library, jvmIndex.members(id)) ?? []);
}

/** The words of an index that has one key. Undefined when the library has no such index. */
export function jvmWords(library: Library, index: string): string[] | undefined {
  const [key] = library.namespace(index)?.keys() ?? [];
  return key?.split(" ").filter((word) => word !== "");
}
