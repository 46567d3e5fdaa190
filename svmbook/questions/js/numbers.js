// What a student means by the text in a box, such as 0,5 or α = 2/20 = 0.1.

import { Unread, workedOut } from "./arithmetic.js";
import { speltOut } from "./spelling.js";

/**
 * @typedef {object} Reading
 * @property {number} value What the text usually means.
 * @property {{value?: number, reason: string}[]} doubts What else it may mean: with no value, anything.
 * @property {boolean} percent Whether it has a per cent sign.
 */

const LONGEST = 80;
const MIXED = /^([+-]?) *(\d+) +([1-9]\d?) *\/ *(\d+) *(%?)$/;
const THOUSANDS = /(^|[^\d.,])([1-9]\d{0,2}),(\d{3})(?![\d.,])/g;
const NOUN = /(\d) +(?:[a-z]{3,} )?[a-z]{3,}s$/;

/** @type {[RegExp, string][]} Two readings, with neither the usual one, and the reason to give. */
const TOSS_UPS = [
  [/^-? *(?:e *- *[\d.]+|(?:1|\d*[.,]\d+)e)$/, "exponent"], // e-4, 2.5e
  [/[.,]\(\d+\)$/, "recurring"], // 0.(3)
  [/^-? *[\d.,]+ *[*·] *10 *- *\d+$/, "power"], // 2×10-3
  [/^-? *[1-9]\d*·\d+ *%?$/, "dot"], // 2·5
  [/^\(-?\d+,\d+\)$/, "several"], // (1,2)
];

/** @type {[RegExp, string, string][]} A text, what it means now and then, and the reason to give. */
const RARER = [
  [/(^|[^\d.,])([1-9]\d{0,2})\.(\d{3})(?![\d.,])/g, "$1$2$3", "point"], // 1.000, 1/10.000
  [/(\d)·(?=\d)/g, "$1.", "dot"],
  // A paste from a page or a PDF drops what was raised.
  [/10 *(- *\d+)/, "10^($1)", "power"], // 10-3
  [/([*·] *10)([2-9]|1\d)$/, "$1^$2", "power"], // 2×103
  [/e *(-[\d.]+)/g, " e^($1)", "exponent"], // 2e-1, 1-e-4
  [/(^|[^\d.,])(\d+)e|(\d)e(?= )/, "$1$2$3*e", "exponent"], // 2e+1, but not 2.56e+3
  [/\b10e/, "1e", "exponent"],
  // Brackets were left out.
  [/(sqrt|exp|ln|\^) *([^( ].*)$/, "$1($2)", "brackets"], // √9+16, 4^3/2
  [/\/([^/+-]+[*·/].+)$/, "/($1)", "brackets"], // 1/2×3, 2/1/2
  [/^([^/]+\/[^/]+)\/([^/]+\/[^/]+)$/, "($1)/($2)", "brackets"], // 3/4 ÷ 1/2
  [/^(.+?\^.+?)\^/, "($1)^", "brackets"], // 2^3^2
  [/[\d.]+ *\* *10 *\^ *(?:-?\d+|\(-?\d+\))/g, "($&)", "brackets"], // 1/2×10^-3
  [/^(-?)(\d+)(?: *[-(] *| +)(\d+\/\d+)\)?$/, "$1($2+$3)", "mixed"], // 1-1/2, 2(1/2), 2 100/200
  [/log(?!_)/g, "log_10 ", "log"],
  [/log(?!_)/g, "log_2 ", "log"],
  [/([.,]\d+)\((\d+)\)$/, `$1${"$2".repeat(12)}`, "recurring"], // 0.1(6)
  [/(\d)\.{2,}$/, "$1".repeat(12), "recurring"], // 0.6...
  [/!$/, "", "alone"],
  // What looks like arithmetic is a remark or a range.
  [/ +\([^()]+\)$/, "", "alone"], // 0.37 (37%)
  [/^([\d.,]+) *%? *- *([\d.,]+) *(%?)$/, "(($1+$2)/2)$3", "alone"], // 210-215
];

/** @type {(step: string) => number} */
function usualValue(step) {
  const tossUp = TOSS_UPS.find(([pattern]) => pattern.test(step));
  if (tossUp) throw new Unread(tossUp[1]);
  const [, sign, whole, over, under, percent] = MIXED.exec(step) ?? [];
  if (Number(over) < Number(under))
    return workedOut(`${sign}(${whole}+${over}/${under})${percent}`);
  return workedOut(step.replace(/^(-? *0)·(?=\d+ *%?$)/, "$1.").replace(/(\d)\.{2,}$/, "$1"));
}

/**
 * Give, in a list, the value of a text that may well have none.
 * @type {(step: string) => number[]}
 */
function anyValue(step) {
  try {
    return [usualValue(step)];
  } catch (error) {
    if (error instanceof Unread) return [];
    throw error;
  }
}

/**
 * Say whether a later step is the first one again, perhaps rounded or cut short.
 * @type {(step: string, first: number) => boolean}
 */
function restates(step, first) {
  const value = usualValue(step);
  const error = Math.abs(value - first);
  if (Number.isInteger(value) && Number.isInteger(first)) return !error;
  const [, places = "", percent = ""] = /^-?\d*(?:[.,](\d+))? *(%?)$/.exec(step) ?? [];
  const unit = places || percent ? 10 ** -(places.length + 2 * percent.length) : 0;
  return error <= Math.max(0.005 * Math.abs(first), 0.999 * unit, 1e-9);
}

/**
 * Take what stands before an equals sign, and is no number, as the name of the answer.
 * @type {(step: string) => Reading["doubts"]}
 */
function doubtsOfName(step) {
  const bare = step.replace(/\([^()]*\)/g, "");
  if (/[<>!≠≤≥]|^(?:-|[\d.]+)\p{L}|\d[\s,;]+\p{L}/u.test(bare)) throw new Unread("alone");
  // A formula, such as ‖w‖², may or may not be what was asked for.
  return /^[^\p{L}‖|]|[-+/^]/u.test(bare) ? [{ reason: "alone" }] : [];
}

/**
 * Read what was typed, or throw `Unread`. Where only a whole number will do, 1,000 is a thousand.
 * @type {(text: string, whole?: boolean) => Reading}
 */
export function readNumber(text, whole = false) {
  if ([...text.trim()].length > LONGEST) throw new Unread("long");
  const spelt = speltOut(text);
  if (!spelt) throw new Unread("blank");
  const plain = spelt.replace(NOUN, "$1");
  const steps = (whole ? plain.replace(THOUSANDS, "$1$2$3") : plain)
    .split("=")
    .map((step) => step.trim())
    .filter(Boolean);
  const last = steps.pop() ?? "";
  const working = steps.filter((step) => step !== "e" && anyValue(step).length);
  const doubts = steps.filter((step) => !working.includes(step)).flatMap(doubtsOfName);
  const [first, ...later] = [...working, last];
  const value = usualValue(first);
  if (!later.every((step) => restates(step, value))) throw new Unread("steps");

  /** @type {(step: string, reason: string) => void} */
  const mayMean = (step, reason) =>
    anyValue(step).forEach((other) => doubts.push({ value: other, reason }));
  for (const step of later) mayMean(step, "alone");
  for (const [pattern, rarer, reason] of RARER) mayMean(first.replace(pattern, rarer), reason);
  mayMean(plain.replace(THOUSANDS, "$1$2.$3"), "comma");
  if (plain !== spelt) doubts.push({ reason: "alone" }); // The noun may be a unit, or "thirds".
  return { value, doubts, percent: plain.includes("%") };
}
