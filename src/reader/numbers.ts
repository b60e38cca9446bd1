import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import { double, type Form, type Literal } from "./forms.ts";

const smallInteger = /^(?:0|-?[1-9]\d{0,14})$/;
const integer = /^([+-]?)(?:0[xX]([\da-fA-F]+)|0(\d+)|([1-9]\d?)[rR]([\da-zA-Z]+)|(\d+))(N?)$/;
const decimal = /^([+-]?\d+(?:\.\d*)?(?:[eE][+-]?\d+)?)(M?)$/;
const ratio = /^([+-]?\d+)\/(\d+)$/;

export function readNumber(text: string, span: Span): Form {
  if (smallInteger.test(text)) return { kind: "long", value: Number(text), span };
  return { ...numberLiteral(text, span), span };
}

function numberLiteral(text: string, span: Span): Literal {
  const invalid = (hint: string): CompileError => new CompileError(`invalid number ${text}`, span, hint);

  const [isInteger, sign, hex, octal, radix, radixDigits, plain, bigSuffix] = integer.exec(text) ?? [];
  if (isInteger) {
    const base = hex ? 16 : octal ? 8 : Number(radix ?? 10);
    if (base < 2 || base > 36) throw invalid("A radix is from 2 to 36.");
    const magnitude = parseDigits(hex ?? octal ?? radixDigits ?? plain ?? "", base);
    if (magnitude === undefined) {
      throw invalid(octal ? "A leading 0 makes a number octal." : `It has a digit outside base ${base}.`);
    }
    return integerLiteral(sign === "-" ? -magnitude : magnitude, bigSuffix === "N");
  }

  const [, digits, exactSuffix] = decimal.exec(text) ?? [];
  if (digits) return exactSuffix ? { kind: "bigdec", text: digits } : double(Number(digits));

  const [, numerator, denominator] = ratio.exec(text) ?? [];
  if (!numerator || !denominator) throw invalid("A symbol cannot start with a digit.");
  if (BigInt(denominator) === 0n) throw invalid("A ratio cannot divide by zero.");
  return ratioLiteral(BigInt(numerator), BigInt(denominator));
}

function parseDigits(digits: string, base: number): bigint | undefined {
  let value = 0n;
  for (const character of digits) {
    const digit = Number.parseInt(character, base);
    if (Number.isNaN(digit)) return undefined;
    value = value * BigInt(base) + BigInt(digit);
  }
  return value;
}

function fitsLong(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

function integerLiteral(value: bigint, isBig: boolean): Literal {
  if (isBig || !fitsLong(value)) return { kind: "bigint", digits: String(value) };
  if (Number.isSafeInteger(Number(value))) return { kind: "long", value: Number(value) };
  return { kind: "wide-long", digits: String(value) };
}

function ratioLiteral(numerator: bigint, denominator: bigint): Literal {
  let [divisor, remainder] = [numerator < 0n ? -numerator : numerator, denominator];
  while (remainder !== 0n) [divisor, remainder] = [remainder, divisor % remainder];
  if (divisor === denominator) {
    return integerLiteral(numerator / divisor, !fitsLong(numerator) || !fitsLong(denominator));
  }
  return {
    kind: "ratio",
    numerator: String(numerator / divisor),
    denominator: String(denominator / divisor),
  };
}
