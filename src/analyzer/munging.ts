const punctuation: Record<string, string> = {
  AMPERSAND: "&",
  BANG: "!",
  BAR: "|",
  EQ: "=",
  GT: ">",
  LT: "<",
  PERCENT: "%",
  PLUS: "+",
  QMARK: "?",
  SHARP: "#",
  SINGLEQUOTE: "'",
  STAR: "*",
};

/** On the JVM `valid_QMARK_` and `valid?` name the same member. Underscores are left to the kernel. */
export function memberName(written: string): string {
  return written.replace(/_([A-Z]+)_/g, (spelled, word: string) => punctuation[word] ?? spelled);
}

/** The package of the classes that a namespace defines. */
export function packageOf(ns: string): string {
  return ns.replaceAll("-", "_");
}

/** The same for any two names of one member. */
export function sameSpelling(name: string): string {
  return memberName(name).replaceAll("-", "_");
}
