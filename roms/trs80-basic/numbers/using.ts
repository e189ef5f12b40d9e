/** The fields of PRINT USING. */
import type { Clock } from "../../contracts/clock.ts";
import { fail } from "../errors.ts";
import { compareDoubles, exactDouble, toDouble } from "./double.ts";
import {
  absolute,
  decimalOf,
  formatExponent,
  formatNumber,
  isNegative,
  isZero,
  precisionOf,
} from "./format.ts";
import { Type, type Value } from "./types.ts";

export interface Field {
  /** Where it stands in the format. */
  start: number;
  text: string;
  /** Absent in a field for a string. */
  number?: Record<"plus" | "lead" | "whole" | "fraction" | "exponent" | "sign", string | undefined>;
}

const STRING_FIELD = /!|% *%/;
const DIGITS = /(?:(?<lead>\*\*\$?|\$\$)|(?=#|\.#))(?<whole>[#,]*)(?<fraction>\.#*)?(?<exponent>\[{4})?/;
const FIELD = new RegExp(`${STRING_FIELD.source}|(?<plus>\\+)?${DIGITS.source}(?<sign>[+-])?`, "g");
const WIDEST_FIELD = 24;
const TEN_TO_16 = exactDouble(10n ** 16n);

function fieldOf({ index: start, 0: text, groups }: RegExpExecArray): Field {
  if (groups?.whole === undefined) return { start, text };
  const { plus, lead, whole, fraction, exponent, sign } = groups;
  // A field with a plus sign in front takes no sign behind.
  const number = { plus, lead, whole, fraction, exponent, sign: plus ? undefined : sign };
  return { start, text: plus && sign ? text.slice(0, -1) : text, number };
}

/** Programs use the same few formats over and over. */
const recentFormats = new Map<string, Field[]>();
const MOST_RECENT_FORMATS = 64;

export function fieldsOf(format: string): readonly Field[] {
  const known = recentFormats.get(format);
  if (known) return known;
  const fields: Field[] = [];
  for (let match; (match = FIELD.exec(format));) {
    const field = fieldOf(match);
    FIELD.lastIndex = field.start + field.text.length;
    fields.push(field);
  }
  if (recentFormats.size === MOST_RECENT_FORMATS) recentFormats.clear();
  recentFormats.set(format, fields);
  return fields;
}

export function formatField(
  field: NonNullable<Field["number"]>,
  value: Value,
  type: Type,
  clock: Clock,
): string {
  const { plus = "", lead = "", whole = "", fraction = "", exponent, sign = "" } = field;
  const width = plus.length + lead.length + whole.length;
  if (width + fraction.length > WIDEST_FIELD) fail("FC");
  const size = absolute(value);
  if (!exponent && compareDoubles(typeof size === "number" ? toDouble(size) : size, TEN_TO_16) >= 0) {
    return `%${formatNumber(size, type, clock)}`;
  }

  const places = Math.max(0, fraction.length - 1);
  const mark = isNegative(value) ? "-" : plus || sign === "+" ? "+" : "";
  const parts = exponent
    ? scientific(size, type, width - (sign ? 0 : 1), places, clock)
    : fixed(size, type, places, clock);
  const grouped =
    whole.includes(",") && !exponent ? parts.whole.replace(/\B(?=(\d{3})+$)/g, ",") : parts.whole;
  const front = (sign ? "" : mark) + (lead.endsWith("$") ? "$" : "");
  const fill = lead.startsWith("*") ? "*" : " ";
  const needsZero = grouped === "" && (front.length < width || places === 0);
  const left = front + (needsZero ? "0" : grouped);
  const padded = left.length > width ? `%${left}` : left.padStart(width, fill);
  return padded + (fraction && `.${parts.fraction}`) + parts.exponent + (sign && (mark || fill));
}

interface Parts {
  /** Without leading zeros. */
  whole: string;
  fraction: string;
  exponent: string;
}

function split(digits: string, places: number, exponent = ""): Parts {
  const padded = digits.padStart(places, "0");
  const point = padded.length - places;
  return { whole: padded.slice(0, point).replace(/^0+/, ""), fraction: padded.slice(point), exponent };
}

function fixed(size: Value, type: Type, places: number, clock: Clock): Parts {
  if (type === Type.Integer) return split(`${size as number}${"0".repeat(places)}`, places);
  const decimal = decimalOf(size, clock, (exponent) => -exponent - places);
  return split(decimal.digits + "0".repeat(decimal.exponent + places), places);
}

function scientific(size: Value, type: Type, wholeDigits: number, places: number, clock: Clock): Parts {
  const spare = wholeDigits + places - precisionOf(size);
  const decimal = decimalOf(size, clock, () => -spare);
  const zeros = Math.max(0, spare);
  const exponent = isZero(size) ? 0 : decimal.exponent - zeros + places;
  return split(decimal.digits + "0".repeat(zeros), places, formatExponent(exponent, type));
}
