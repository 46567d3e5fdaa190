// Bring what keyboards, word processors, TeX and Python make of arithmetic to one plain spelling.
// No pattern here looks behind, which Safari before 16.4 cannot parse.

const RAISED = "[⁰¹²³⁴-⁹]+";
const FRACTION = `[¼-¾⅐-⅞]|${RAISED}⁄[₀-₉]+`;
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split(" ");

/** @type {[RegExp, string][]} What is lost when Unicode's look-alikes are folded together. */
const LAYOUT = [
  [/[\u2062-\u2064]/g, " "], // MathML's unseen operators still part two numbers.
  [/\p{Default_Ignorable_Code_Point}/gu, ""],
  [new RegExp(`(^|[^\\d.,])(\\d+) ?(${FRACTION})`, "g"), "$1($2+$3)"],
  [new RegExp(FRACTION, "g"), "($&)"],
  [new RegExp(`[⁺⁻]?${RAISED}(?!${RAISED}|⁄[₀-₉])`, "g"), "^($&)"],
  [/log([₀-₉]+)/gi, "log_$1 "],
];

/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/^["'`“”‘’]+|["'`“”‘’]+$/g, ""],
  [/^\*\*(.+)\*\*$/, "$1"],
  // TeX.
  [/\\sqrt *\[/g, "?"], // It would pass for a square root times something.
  [/\\[dt]?frac *(\d)(\d)/g, " frac($1)($2)"],
  [/\\[dt]frac/g, " frac"],
  [/\\(?:times|cdot)/g, "*"],
  [/\\(?:left|right|boxed|[(),])|\$/g, ""],
  [/\{,\}/g, ","],
  [/\\/g, " "],
  // Python.
  [/\b(?:np|numpy|math)\.log(?=\()/g, "ln"],
  [/\b(?:np|numpy|math)\.|\b(?:(?:float|int)\d*|array)(?=\()/g, ""],
  [/\*\*|ˆ/g, "^"],
  // Signs and words.
  [/[−–—‐‑‒]|\b(?:minus|negative)(?= *[\d.,])/g, "-"],
  [/[[{]/g, "("],
  [/[\]}]/g, ")"],
  [/[÷⁄∕]| out of /g, "/"],
  [/[。٫]/g, "."],
  [/[⋅∙•]/g, "·"],
  [/ᴇ/g, "e"],
  [/√|root/g, " sqrt "],
  [/π/g, " pi "],
  [/[×∗]/g, "*"],
  [/([\d)]) *x *(?=[\d.(]|sqrt|pi)/g, "$1*"],
  [/\|([^|]+)\|/g, " abs($1)"],
  [/log_\(?(2|10)\b\)?|log(2|10)(?= *\(| +\d)/g, "log_$1$2 "],
  [/per ?cent/g, "%"],
  [/^([^:]*\p{L}[^:]*):=?/u, "$1="],
  [/==|[≈~]|\b(?:approx(?:imately|\.)?|about)/g, "="],
  // Digits that belong together.
  [/(\d)['’_](?=\d{3}(?!\d))/g, "$1 "],
  [/(^|[^\d.])0 ?\. ?(?=\d)/g, "$10."],
  [/([\d.]) *e *([+-]?) *(?=\d)/g, "$1e$2"],
  [/([\d)%])[.,;]\s*$/, "$1"],
];

/**
 * Give the value of a digit of any script. Unicode keeps each script's ten in a row, from 0.
 * @type {(digit: string) => string}
 */
function westernDigit(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/** @type {(text: string, rules: [RegExp, string][]) => string} */
const respelt = (text, rules) =>
  rules.reduce((sofar, [pattern, spelling]) => sofar.replace(pattern, spelling), text);

/** @type {(text: string) => string} */
export function speltOut(text) {
  const folded = respelt(text, LAYOUT).normalize("NFKC").toLowerCase().trim();
  const named = NUMBER_WORDS.indexOf(folded.replace(/\.$/, ""));
  if (named >= 0) return String(named);
  return respelt(folded.replace(/\p{Nd}/gu, westernDigit), SPELLINGS).trim();
}
