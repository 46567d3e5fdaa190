// Work out arithmetic in the spelling of spelling.js. It is parsed, so nothing typed is ever run.

const TOKEN = new RegExp(
  [
    /[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?(?!\d)/, // 10 000
    /\d*\.\d{3}(?: \d{3})* \d{1,3}(?!\d)/, // 0.002 5
    /[\d.,]+(?:e[+-]?\d+)?/,
    /sqrt|exp|ln|log(?:_2|_10)?|abs|frac|pi|\S/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gu",
);
const CONSTANTS = new Map(Object.entries({ pi: Math.PI, e: Math.E }));
const FUNCTIONS = new Map(
  Object.entries({
    sqrt: Math.sqrt,
    exp: Math.exp,
    ln: Math.log,
    log: Math.log,
    log_2: Math.log2,
    log_10: Math.log10,
    abs: Math.abs,
  }),
);

/** The text is not one number. The message is the reason, which words.js puts in words. */
export class Unread extends Error {}

/** @type {(value: number) => number} */
function finite(value) {
  if (!Number.isFinite(value)) throw new Unread("undefined");
  return value;
}

/** @type {(value: number) => number} */
function factorial(value) {
  if (!Number.isInteger(value) || value < 0 || value > 170) throw new Unread("undefined");
  return value ? value * factorial(value - 1) : 1;
}

/** @type {(token: string) => boolean} */
const isLiteral = (token) => /^[\d.,]/.test(token);

/** @type {(token: string) => number} */
function literal(token) {
  const [spaced, exponent = "0"] = token.split("e");
  if (/^[1-9]\d{0,2},\d{3}$/.test(spaced)) throw new Unread("comma");
  let digits = spaced.replaceAll(" ", "");
  if (/^(\d+[.,]?\d*|[.,]\d+)$/.test(digits)) digits = digits.replace(",", ".");
  else if (/^([1-9]\d{0,2}(,\d{3})*|[1-9]\d?(,\d\d)+),\d{3}(\.\d*)?$/.test(digits)) {
    digits = digits.replaceAll(",", "");
  } else if (/^[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/.test(digits)) {
    digits = digits.replaceAll(".", "").replace(",", ".");
  } else throw new Unread("unreadable");
  return finite(Number(`${digits}e${exponent}`));
}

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

  /** @param {string} token */
  takes(token) {
    return this.peek() === token && Boolean(this.take());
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
    while (["*", "·", "/"].includes(this.peek()) || this.factorFollows()) {
      if (!this.factorFollows()) sign = this.take();
      else if (sign === "/") throw new Unread("brackets"); // 1/2√2
      value = finite(sign === "/" ? value / this.signed() : value * this.signed());
    }
    return value;
  }

  /** @returns {number} */
  signed() {
    if (["+", "-"].includes(this.peek())) return (this.take() === "-" ? -1 : 1) * this.signed();
    let value = this.atom();
    if (this.takes("!")) value = factorial(value);
    if (this.takes("%")) value /= 100;
    if (this.takes("^")) {
      value = finite(value ** this.signed());
      const goesOn = this.factorFollows() || (this.last === "1" && this.peek() === "/");
      if (this.last !== ")" && goesOn) throw new Unread("brackets"); // 2^2π, e^-1/2
    }
    return value;
  }

  /** @returns {number} */
  atom() {
    const token = this.take();
    const apply = FUNCTIONS.get(token);
    if (apply) {
      const value = finite(apply(this.peek() === "(" ? this.atom() : this.signed()));
      if (this.last !== ")" && CONSTANTS.has(this.peek())) throw new Unread("brackets"); // √2π
      return value;
    }
    if (token === "frac") return finite(this.atom() / this.atom());
    const constant = CONSTANTS.get(token);
    if (constant) return constant;
    if (isLiteral(token)) return literal(token);
    if (token === "(") {
      const value = this.sum();
      if (this.takes(")")) return value;
    }
    throw new Unread("unreadable");
  }
}

/**
 * Give the value of one expression, or throw `Unread`.
 * @type {(text: string) => number}
 */
export function workedOut(text) {
  const parser = new Parser(text.match(TOKEN) ?? []);
  const value = parser.sum();
  if (parser.tokens.length) throw new Unread(isLiteral(parser.peek()) ? "several" : "unreadable");
  return value;
}
