// Writes core/text/unicode_data.clj and core/java/text/normalization_data.clj from the Unicode data of the
// JavaScript engine that runs it. unicode.clj and normalizer.clj decode the tables.
import { writeFileSync } from "node:fs";

const CODE_LIMIT = 0x110000;
const LINE_WIDTH = 110;

// In the order of the numbers that Character.getType returns, where 17 is unused.
const CATEGORIES =
  "Cn Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf Cn Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf".split(" ");
const EMOJI =
  "Emoji Emoji_Presentation Emoji_Modifier Emoji_Modifier_Base Emoji_Component Extended_Pictographic".split(
    " ",
  );
const SCRIPTS =
  `Arabic Armenian Bengali Bopomofo Cyrillic Devanagari Ethiopic Georgian Greek Gujarati Gurmukhi Han Hangul
  Hebrew Hiragana Kannada Katakana Khmer Lao Latin Malayalam Mongolian Myanmar Sinhala Tamil Telugu Thai Tibetan`.split(
    /\s+/,
  );

const characters = Array.from({ length: CODE_LIMIT }, (_, code) => String.fromCodePoint(code));
const codesOf = (text) => Array.from(text, (character) => character.codePointAt(0));
const zigzag = (n) => (n < 0 ? -2 * n - 1 : 2 * n);

/** Base 32, with one alphabet for a number's last digit and another for the digits before it. */
function encodeNumber(n, alphabet = 40) {
  return (n >= 32 ? encodeNumber(n >> 5, 93) : "") + String.fromCharCode(alphabet + (n & 31));
}

function literal(numbers, indent = "  ") {
  const digits = numbers.map((n) => encodeNumber(n)).join("");
  return `"${digits.match(new RegExp(`.{1,${LINE_WIDTH}}`, "g")).join(`\n${indent}`)}"`;
}

/** The length and value of each stretch of characters that have the same value. */
function runsOf(classify) {
  const runs = [];
  for (const character of characters) {
    const value = classify(character);
    if (runs.at(-1)?.value === value) runs.at(-1).length++;
    else runs.push({ length: 1, value });
  }
  return runs;
}

function categoryTable() {
  const tests = CATEGORIES.map((name) => new RegExp(`\\p{${name}}`, "u"));
  return runsOf((character) => tests.findIndex((test) => test.test(character))).flatMap((run) => [
    run.length,
    run.value,
  ]);
}

/** The lengths of the stretches outside and inside a class, alternately. */
function setTable(pattern) {
  const test = new RegExp(pattern, "v");
  const lengths = runsOf((character) => test.test(character)).map((run) => run.length);
  return lengths.slice(0, -1);
}

function mappingTable(map) {
  const runs = [];
  characters.forEach((character, code) => {
    const shift = map(character) - code;
    if (shift === 0) return;
    const run = runs.at(-1);
    if (run?.shift === shift && (run.count === 1 || code - run.last === run.stride)) {
      Object.assign(run, { count: run.count + 1, stride: code - run.last, last: code });
    } else {
      runs.push({ first: code, last: code, count: 1, stride: 1, shift });
    }
  });
  return runs.flatMap((run, i) => [
    run.first - (runs[i - 1]?.first ?? 0),
    run.count,
    run.stride,
    zigzag(run.shift),
  ]);
}

const titleCases = new Map(characters.filter((c) => /\p{Lt}/u.test(c)).map((c) => [c.toLowerCase(), c]));

function simpleUpper(character) {
  const codes = codesOf(character.toUpperCase());
  return codes.length === 1 ? codes[0] : (titleCases.get(character) ?? character).codePointAt(0);
}

function expansionTable() {
  return characters.flatMap((character, code) => {
    const codes = codesOf(character.toUpperCase());
    return codes.length > 1 ? [code, codes.length, ...codes] : [];
  });
}

const entry = (code, codes) => ({ code, codes });

/** Entries of: gap from the code before, count, and that many codes. */
function listTable(entries) {
  return entries.flatMap(({ code, codes }, i) => [
    code - (entries[i - 1]?.code ?? 0),
    codes.length,
    ...codes,
  ]);
}

const isSyllable = (character) => /[\uac00-\ud7a3]/.test(character);
const decomposable = characters.filter((c) => c.normalize("NFD") !== c && !isSyllable(c));
const isComposite = (character) => character.normalize("NFC") === character;

function decompositionTable(listed, form) {
  return listTable(listed.map((c) => entry(c.codePointAt(0), codesOf(c.normalize(form)))));
}

function pairTable() {
  const pairs = decomposable.filter(isComposite).map((character) => {
    const codes = codesOf(character.normalize("NFD"));
    const start = String.fromCodePoint(...codes.slice(0, -1)).normalize("NFC");
    return entry(character.codePointAt(0), [...codesOf(start), codes.at(-1)]);
  });
  return listTable(pairs);
}

/** The engine does not give combining classes, but its reordering of marks shows their ranks. */
function markTable() {
  const follows = (a, b) => (a + b).normalize("NFD") !== a + b;
  const marks = characters
    .filter((c) => c.normalize("NFD") === c && (follows(c, "\u0334") || follows("\u0345", c)))
    .sort((a, b) => Number(follows(a, b)) - Number(follows(b, a)));
  let rank = 0;
  const ranked = marks.map((c, i) =>
    entry(c.codePointAt(0), [i === 0 || follows(c, marks[i - 1]) ? ++rank : rank]),
  );
  return listTable(ranked.sort((a, b) => a.code - b.code));
}

const define = (name, doc, value) => `(def ^:private ${name}\n  "${doc}"\n  ${value})\n`;
const namedSets = [
  ...EMOJI.map((name) => [name, name]),
  ...SCRIPTS.map((name) => [name, `Script=${name}`]),
].map(([name, property]) => `"${name.toLowerCase()}" ${literal(setTable(`\\p{${property}}`), "   ")}`);
const setData = (name, what, pattern) =>
  define(name, `Lengths of the stretches outside and inside ${what}.`, literal(setTable(pattern)));
const MAPPING = "Runs of: gap from the run before, count, stride, and shift with its sign in the lowest bit.";

const sections = [
  define("category-data", "Runs of: length, general category.", literal(categoryTable())),
  setData("other-alphabetic-data", "Alphabetic, letters aside", "[\\p{Alphabetic}--\\p{L}]"),
  setData("other-lowercase-data", "Lowercase, Ll aside", "[\\p{Lowercase}--\\p{Ll}]"),
  setData("other-uppercase-data", "Uppercase, Lu aside", "[\\p{Uppercase}--\\p{Lu}]"),
  setData("ideographic-data", "Ideographic", "\\p{Ideographic}"),
  define("upper-data", MAPPING, literal(mappingTable(simpleUpper))),
  define("lower-data", MAPPING, literal(mappingTable((character) => character.toLowerCase().codePointAt(0)))),
  define(
    "expansion-data",
    "Entries of: code, count, and that many codes of its upper case.",
    literal(expansionTable()),
  ),
  define(
    "named-set-data",
    "The stretches of each emoji property and script.",
    `{${namedSets.join("\n   ")}}`,
  ),
];

const LISTS = "Entries of: gap from the code before, count, and";
const compatible = characters.filter((c) => c.normalize("NFKD") !== c.normalize("NFD"));
const normalization = [
  define("pair-data", `${LISTS} the two codes that compose to it.`, literal(pairTable())),
  define(
    "excluded-data",
    `${LISTS} the canonical decomposition, which does not compose again.`,
    literal(
      decompositionTable(
        decomposable.filter((c) => !isComposite(c)),
        "NFD",
      ),
    ),
  ),
  define(
    "compatibility-data",
    `${LISTS} the compatibility decomposition.`,
    literal(decompositionTable(compatible, "NFKD")),
  ),
  define("mark-data", `${LISTS} the rank of the mark's combining class.`, literal(markTable())),
];

function write(name, parts) {
  const heading = `;; GENERATED by scripts/generate-unicode.mjs from Unicode ${process.versions.unicode}. Do not edit.\n(ns jolt.unicode)\n`;
  writeFileSync(new URL(`../core/${name}`, import.meta.url), [heading, ...parts].join("\n"));
}

write("text/unicode_data.clj", sections);
write("java/text/normalization_data.clj", normalization);
