import { type Form, fullName } from "./forms.ts";
import { characterNames, stringEscapes } from "./text.ts";

const namesByCode = new Map([...characterNames].map(([name, code]) => [code, name]));
const escapesByCharacter = new Map(
  [...stringEscapes].map(([letter, character]) => [character, `\\${letter}`]),
);

/** The form as `pr-str` shows it, without metadata. */
export function printForm(form: Form): string {
  switch (form.kind) {
    case "nil":
      return "nil";
    case "boolean":
    case "long":
      return String(form.value);
    case "wide-long":
      return form.digits;
    case "double":
      return printDouble(Number(form.text));
    case "bigint":
      return `${form.digits}N`;
    case "ratio":
      return `${form.numerator}/${form.denominator}`;
    case "bigdec":
      return `${form.text}M`;
    case "string":
      return `"${form.value.replace(/[\n\t\r\b\f"\\]/g, (character) => escapesByCharacter.get(character) ?? "")}"`;
    case "char":
      return `\\${namesByCode.get(form.code) ?? String.fromCodePoint(form.code)}`;
    case "keyword":
      return `:${fullName(form)}`;
    case "symbol":
      return fullName(form);
    case "regex":
      return `#"${form.pattern}"`;
    case "list":
      return `(${form.items.map(printForm).join(" ")})`;
    case "vector":
      return `[${form.items.map(printForm).join(" ")}]`;
    case "set":
      return `#{${form.items.map(printForm).join(" ")}}`;
    case "map":
      return `{${form.items.map((item, index) => separatorInMap(index) + printForm(item)).join("")}}`;
    case "tagged":
      return `#${fullName(form.tag)} ${printForm(form.form)}`;
    case "embedded":
      return `#=${printForm(form.expression)}`;
  }
}

function separatorInMap(index: number): string {
  if (index === 0) return "";
  return index % 2 === 0 ? ", " : " ";
}

function printDouble(value: number): string {
  if (Number.isNaN(value)) return "##NaN";
  if (!Number.isFinite(value)) return value > 0 ? "##Inf" : "##-Inf";
  if (Object.is(value, -0)) return "-0.0";
  const magnitude = Math.abs(value);
  const isPlain = magnitude === 0 || (magnitude >= 1e-3 && magnitude < 1e7);
  const [digits = "", exponent] = (isPlain ? String(value) : value.toExponential()).split("e");
  return `${digits}${digits.includes(".") ? "" : ".0"}${exponent ? `E${Number(exponent)}` : ""}`;
}
