// How Janet's reader spells atoms. Both emitters rely on it.

const namedEscapes: Readonly<Record<string, string>> = {
  '"': '\\"',
  "\\": "\\\\",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
};

const needsEscape = /["\\\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]/gu;
const token = /^(?:[\w!$%&*+\-./:<=>?@^]|(?!\p{ASCII})[\p{L}\p{M}\p{N}\p{P}\p{S}])*$/u;
const readsAsAnotherType = /^(?:$|[:@]|[+-]?[._]*\d|(?:nil|true|false)$)/;
const smallestNormal = 2 ** -1022;

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const [prefix, width] = code < 0x80 ? ["\\x", 2] : code <= 0xffff ? ["\\u", 4] : ["\\U", 6];
  return namedEscapes[character] ?? prefix + code.toString(16).toUpperCase().padStart(width, "0");
}

export function stringLiteral(value: string): string {
  return `"${value.replace(needsEscape, escapeCharacter)}"`;
}

export function isSpellableKeyword(name: string): boolean {
  return token.test(name);
}

export function isSpellableSymbol(name: string): boolean {
  return token.test(name) && !readsAsAnotherType.test(name);
}

/**
 * Text that evaluates to exactly `value`. `reference` spells a name of Janet's root environment.
 * Janet's compiler turns a literal negative zero into zero, so that one is computed.
 */
export function numberLiteral(value: number, reference: (name: string) => string): string {
  if (Number.isNaN(value)) return reference("math/nan");
  if (!Number.isFinite(value)) return reference(value > 0 ? "math/inf" : "math/-inf");
  if (Object.is(value, -0)) return `(${reference("math/ceil")} -0.5)`;
  // Janet rounds a subnormal decimal twice.
  if (value !== 0 && Math.abs(value) < smallestNormal)
    return `(${reference("math/ldexp")} ${value / Number.MIN_VALUE} -1074)`;
  return (value < 0 ? "-" : "") + magnitudeLiteral(Math.abs(value));
}

function magnitudeLiteral(value: number): string {
  if (value <= Number.MAX_SAFE_INTEGER) return String(value);
  if (value < 1e21) return BigInt(value).toString();
  return isHalfway(value) ? value.toExponential(20) : String(value);
}

/** Whether the shortest decimal, such as 1e23, lies midway between two doubles: Janet rounds it up. */
function isHalfway(value: number): boolean {
  const [mantissa = "", exponent = ""] = value.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const decimal = BigInt(digits) * 10n ** BigInt(Number(exponent) - digits.length + 1);
  return Number(decimal + 1n) !== Number(decimal - 1n);
}

/** Text between fences of backticks, which it leaves as it is. It must start in the first column. */
export function longString(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}\n${text}\n${fence}`;
}
