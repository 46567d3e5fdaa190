// Read a number as a person types it, such as 0,5 or 2√2.
// This is a parser of arithmetic, so nothing that is typed is ever run.

const LONGEST = 80;
/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/[−–—‐‑]/g, "-"],
  [/\*\*/g, "^"],
  [/[×·⋅∙]|x(?= *10)/g, "*"],
  [/[÷⁄∕]/g, "/"],
  [/。/g, "."],
  [/√/g, " sqrt "],
  [/π/g, " pi "],
  [/per ?cent/g, "%"],
  [/^\s*[=≈~]/, ""],
  [/([0-9)%])\.+\s*$/, "$1"],
];
const TOKEN = /[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?(?!\d)|[\d.,]+(?:e[+-]?\d+)?|sqrt|exp|ln|pi|\S/gu;
const CONSTANTS = new Map(Object.entries({ pi: Math.PI, e: Math.E }));
const FUNCTIONS = new Map(Object.entries({ sqrt: Math.sqrt, exp: Math.exp, ln: Math.log }));

/** The text is not one number. The message is the reason, which words.js puts in words. */
export class Unread extends Error {}

/** @type {(text: string) => string} */
function speltOut(text) {
  let plain = text
    .replace(/^\s*[A-Za-zΑ-ω][0-9₀-₉]?\s*[=≈]/, "") // A name, as in α₁ = 3.
    .replace(/^(\s*[-−]?)(\d+) +([1-9]\/[1-9]\d?)\s*$/, "$1($2+$3)") // 1 1/2
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, "^($&)")
    .replace(/(\d+) ?([¼-¾⅐-⅞])/g, "($1+$2)")
    .replace(/[¼-¾⅐-⅞]/g, "($&)")
    .normalize("NFKC")
    .toLowerCase();
  for (const [pattern, spelling] of SPELLINGS) plain = plain.replace(pattern, spelling);
  return plain;
}

/** @type {(token: string) => number} */
function literal(token) {
  const [spaced, exponent = "0"] = token.split("e");
  if (/^[1-9]\d{0,2},\d{3}$/.test(spaced)) throw new Unread("comma");
  let digits = spaced.replaceAll(" ", "");
  if (/^(\d+[.,]?\d*|[.,]\d+)$/.test(digits)) digits = digits.replace(",", ".");
  else if (/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits)) digits = digits.replaceAll(",", "");
  else if (/^[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/.test(digits)) {
    digits = digits.replaceAll(".", "").replace(",", ".");
  } else throw new Unread("unreadable");
  return finite(Number(`${digits}e${exponent}`));
}

/** @type {(value: number) => number} */
function finite(value) {
  if (!Number.isFinite(value)) throw new Unread("undefined");
  return value;
}

/** @type {(token: string) => boolean} */
const isLiteral = (token) => /^[\d.,]/.test(token);

class Parser {
  /** @param {string[]} tokens */
  constructor(tokens) {
    this.tokens = tokens;
    this.last = "";
  }

  peek() {
    return this.tokens[0] ?? "";
  }

  take() {
    return (this.last = this.tokens.shift() ?? "");
  }

  factorFollows() {
    return this.peek() === "(" || CONSTANTS.has(this.peek()) || FUNCTIONS.has(this.peek());
  }

  /** @returns {number} */
  sum() {
    let value = this.product();
    while (["+", "-"].includes(this.peek())) {
      value = finite(this.take() === "+" ? value + this.product() : value - this.product());
    }
    return value;
  }

  product() {
    let value = this.signed();
    let sign = "*";
    while (["*", "/"].includes(this.peek()) || this.factorFollows()) {
      if (!this.factorFollows()) sign = this.take();
      else if (sign === "/") throw new Unread("brackets"); // 1/2√2
      value = finite(sign === "*" ? value * this.signed() : value / this.signed());
    }
    return value;
  }

  /** @returns {number} */
  signed() {
    if (["+", "-"].includes(this.peek())) return (this.take() === "-" ? -1 : 1) * this.signed();
    let value = this.atom();
    if (this.peek() === "%") {
      this.take();
      value /= 100;
    }
    if (this.peek() === "^") {
      this.take();
      value = finite(value ** this.signed());
      const goesOn = this.peek() === "/" || this.factorFollows();
      if (this.last !== ")" && goesOn) throw new Unread("brackets"); // e^-1/2
    }
    return value;
  }

  /** @returns {number} */
  atom() {
    const token = this.take();
    const apply = FUNCTIONS.get(token);
    if (apply) {
      const value = finite(apply(this.atom()));
      if (this.last !== ")" && CONSTANTS.has(this.peek())) throw new Unread("brackets"); // √2π
      return value;
    }
    const constant = CONSTANTS.get(token);
    if (constant) return constant;
    if (isLiteral(token)) return literal(token);
    if (token === "(") {
      const value = this.sum();
      if (this.take() === ")") return value;
    }
    throw new Unread("unreadable");
  }
}

/**
 * Give the value of what was typed, or throw `Unread`.
 * @type {(text: string) => number}
 */
export function readNumber(text) {
  if (!text.trim()) throw new Unread("blank");
  if ([...text].length > LONGEST) throw new Unread("long");
  const plain = speltOut(text);
  if (/^\s*e-\d/.test(plain)) throw new Unread("exponent"); // e⁻⁴, or e minus 4?
  const parser = new Parser(plain.match(TOKEN) ?? []);
  const value = parser.sum();
  if (parser.tokens.length) throw new Unread(isLiteral(parser.peek()) ? "several" : "unreadable");
  return value;
}
