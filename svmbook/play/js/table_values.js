// What a column's cells mean: numbers, in any common locale, or the names of classes.
// The twin of svmbook/tables/values.py.

/** @typedef {"." | ","} Mark */

/** @type {Mark[]} */
const DECIMAL_MARKS = [".", ","];
const MOST_CELLS_LISTED = 20;
// Blank, a dash, NA in its spellings, or a spreadsheet's error in any language.
const MISSING_CELL =
  /^(|[-–—?.]|NA|na|[Nn][./][Aa]\.?|NaN|nan|NAN|NULL|null|<NA>|#\S+[!?]|#N\/?[A-Z])$/;
const DAY_CELL = /^\d\d?\.(0[1-9]|1[0-2])?$/; // 01.03 and 1. are dates as often as numbers
const ID_NAME = /(?:^|[ _.-])(?:id|Id|ID)(?:$|[ _.-])|[a-z]I[dD]$/;
const MARK_NAMES = { ".": "point", ",": "comma" };
const CELL_UNIT = /[$€£¥₹%]/;
// These signs stand before sums whose commas separate thousands. The euro's is used both ways.
const THOUSANDS_OF_MONEY = /[$£¥₹][ (-]*\d+,/;
const OWED_SUM = /^(?:\((.+)\)|(.+)-)$/; // as accountants write negative numbers
const NUMBER_GRAMMARS = { ".": numberGrammar(".", ","), ",": numberGrammar(",", ".") };

/** A fault in the reader's table. `option` names the setting that would mend it, if one would. */
export class TableError extends Error {
  /** @param {string} message @param {"decimal" | "encoding"} [option] */
  constructor(message, option) {
    super(message);
    this.option = option;
  }
}

/** @param {Mark} mark @param {Mark} other */
function numberGrammar(mark, other) {
  const grouped = String.raw`[1-9]\d{0,2}(?:[${other} '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}(?=\.|$)`;
  const tail = String.raw`(?:[${mark}](\d*))?(?:[eE]([-+]?\d{1,3}))?`;
  return new RegExp(String.raw`^([-+−–]?) ?(?=[${mark}]?\d)(${grouped}|\d*)${tail}$`);
}

/** Read a cell with this decimal mark. 12% is 0.12. @param {string} cell @param {Mark} mark */
function cellNumber(cell, mark) {
  const bare = cell.replace(CELL_UNIT, "").trim();
  if (bare === "-" && bare !== cell) return 0; // as accountants write zero
  const found = NUMBER_GRAMMARS[mark].exec(bare.replace(OWED_SUM, "-$1$2"));
  if (!found || bare.endsWith(",")) return null;
  const [, sign, whole, fraction = "0", power = "0"] = found;
  const exponent = Number(power) - (cell.includes("%") ? 2 : 0);
  const size = Number(`0${whole.replace(/\D/g, "")}.${fraction}e${exponent}`);
  return "+".includes(sign) ? size : -size;
}

/** @param {string} cell */
export const isNumberCell = (cell) => DECIMAL_MARKS.some((mark) => cellNumber(cell, mark) !== null);

/** @param {string} cell */
export const isMissingCell = (cell) => MISSING_CELL.test(cell);

/** A name in a form that ignores capitals and a full stop at its end. @param {string} name */
const plainName = (name) => name.normalize("NFKC").toLowerCase().replace(/\.+$/, "");

/** A cell as a message shows it. @param {string} text */
export const quotedCell = (text) => `"${text.length <= 50 ? text : `${text.slice(0, 47)}...`}"`;

/** List things in a message, but not too many. @param {(string | number)[]} texts */
function someCells(texts) {
  const more = texts.length - MOST_CELLS_LISTED;
  return texts.slice(0, MOST_CELLS_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** @param {number[]} lines */
export const someLines = (lines) => `line${lines.length > 1 ? "s" : ""} ${someCells(lines)}`;

/** The least and the greatest, of more numbers than a call can take. @param {number[]} values */
export const endsOfNumbers = (values) => [
  values.reduce((a, b) => Math.min(a, b), Infinity),
  values.reduce((a, b) => Math.max(a, b), -Infinity),
];

/** A name, the cells under it, and the line of the file that each cell stands on. */
export class TableColumn {
  /** @param {string} name @param {string[]} cells @param {number[]} lines */
  constructor(name, cells, lines) {
    this.name = name;
    this.cells = cells;
    this.lines = lines;
    const others = new Set(cells.filter((cell) => !isMissingCell(cell)));
    if (others.has("+") || (others.size === 1 && !isNumberCell([...others][0]))) {
      for (const dash of "-–—") others.add(dash);
    }
    /** Which cells hold no value. A dash is a class beside +, or beside just one word. */
    this.gaps = cells.map((cell) => !others.has(cell));
    this.present = cells.filter((cell) => others.has(cell));
    const [point, comma] = DECIMAL_MARKS.map((mark) =>
      cells.map((cell) => (others.has(cell) ? cellNumber(cell, mark) : NaN)),
    );
    /** The cells as numbers by each decimal mark: NaN for a gap, null for anything else. */
    this.readings = { ".": point, ",": comma };
    const faults = [point, comma].map((values) => values.filter((value) => value === null).length);
    /** The decimal marks by which the fewest cells fail to be numbers. */
    this.marks = DECIMAL_MARKS.filter((_, k) => faults[k] <= faults[1 - k]);
    const words = point.filter((value, row) => value === null && comma[row] === null).length;
    /** Whether it is meant to hold numbers, even if some are mistyped. */
    this.isNumeric = this.present.length > 0 && 2 * words <= this.present.length;
    /** The first row that reads two ways, as 1.020 does, if no other cell settles it; or −1. */
    this.doubt = this.marks.length < 2 ? -1 : point.findIndex((a, k) => !Object.is(a, comma[k]));
  }

  /** Read the cells with no complaint: a word is NaN, and 1.020 is what keeps sizes alike. */
  roughNumbers() {
    const [point, comma] = DECIMAL_MARKS.map((mark) => {
      const sizes = this.readings[mark].flatMap((value) => (value ? [Math.abs(value)] : []));
      const [low, high] = endsOfNumbers(sizes);
      return Number(Math.log10(high / low).toFixed(6));
    });
    const mark = this.doubt >= 0 && comma < point ? "," : this.marks[0];
    return this.readings[mark].map((one) => (one === null || Math.abs(one) >= 1e100 ? NaN : one));
  }

  /**
   * Whether it only tells rows apart. Its name may say so, or it may hold each of a run of whole
   * numbers once. But years run on too, and so may one axis of a small example.
   * @param {number} rivals How many other features are on offer.
   */
  isIdentifier(rivals) {
    const [n, values] = [this.present.length, this.present.map(Number)];
    if (!n || !this.present.every((cell) => /^\d+(\.0)?$/.test(cell))) return false;
    const [low, high] = endsOfNumbers(values);
    const runsOn =
      n > 3 &&
      new Set(values).size === n &&
      high - low < n + Math.floor(n / 10) &&
      (n >= 10 || values.every((value, k) => value === low + k)) &&
      (low < 1700 || high > 2100);
    return ID_NAME.test(this.name) || (runsOn && rivals >= (low >= 100 ? 1 : 2));
  }

  /** Whether it has a few classes that would merge as numbers, as 1.1 and 1.10 would. */
  holdsCodes() {
    const n = this.cells.length;
    const spelt = new Map(this.roughNumbers().map((value, row) => [this.cells[row], value]));
    const broken = [...spelt.values()].filter((value) => value % 1);
    const few = spelt.size < Math.max(n / 2, Math.min(n, MOST_CELLS_LISTED));
    return few && new Set(broken).size < broken.length;
  }

  /** Begin a sentence about one cell. @param {number} row */
  holds(row) {
    const [name, cell] = [this.name, this.cells[row]].map(quotedCell);
    return `Line ${this.lines[row]}, column ${name}, holds ${cell}`;
  }

  /**
   * Read the cells by the mark `decimal`; or by their own; or by the table's `usual` one.
   * @param {Mark | undefined} decimal @param {Mark | undefined} usual
   */
  numbers(decimal, usual) {
    if (this.doubt >= 0 && !(decimal || usual)) {
      const ways = "its mark may begin the decimals, or separate thousands";
      const message = `${this.holds(this.doubt)}, which could be read two ways: ${ways}.`;
      throw new TableError(message, "decimal");
    }
    const mark = decimal || (this.doubt >= 0 && usual) || this.marks[0];
    const [first, line] = [this.present[0], this.lines[this.gaps.indexOf(false)]];
    return this.readings[mark].map((value, row) => {
      const cell = this.cells[row];
      if (this.gaps[row]) return NaN;
      let fault;
      if (value === null && isNumberCell(cell)) {
        fault = `but the decimal mark here is a ${MARK_NAMES[mark]}. Use one mark throughout`;
      } else if (value === null) {
        fault = "which is not a plain number. Write it like 12.5, with no word or unit";
      } else if (CELL_UNIT.exec(cell)?.[0] !== CELL_UNIT.exec(first)?.[0]) {
        fault = `but line ${line} holds ${quotedCell(first)}. Use one unit`;
      } else if (Math.abs(value) >= 1e100) {
        fault = "which is too large. Give a number below 1e100";
      } else return value;
      throw new TableError(`${this.holds(row)}, ${fault}.`);
    });
  }

  /** Read the cells as classes, with "" for a gap, and refuse two spellings of one. */
  labels() {
    const labels = this.cells.map((cell, row) => (this.gaps[row] ? "" : cell));
    const first = new Map();
    labels.forEach((cell, row) => {
      // Very short names may differ by case alone, as the genotypes AA and Aa do.
      const key = cell.length > 2 || /^no$/i.test(cell) ? plainName(cell) : ` ${cell}`;
      if (!first.has(key)) first.set(key, row);
      const twin = first.get(key);
      if (labels[twin] === cell) return;
      const other = `line ${this.lines[twin]} holds ${quotedCell(this.cells[twin])}`;
      throw new TableError(`${this.holds(row)}, but ${other}. Spell each class in one way.`);
    });
    return labels;
  }
}

/** Say of each column why it is no feature unless it is asked for. @param {TableColumn[]} columns */
export function columnObjections(columns) {
  const rivals = columns.filter((one) => one.isNumeric && !one.isIdentifier(Infinity)).length;
  return columns.map((column) => {
    if (!column.present.length) return "is empty";
    if (!column.isNumeric) return `holds text such as ${quotedCell(column.present[0])}`;
    const days = column.present.filter((cell) => DAY_CELL.test(cell));
    if (days.length === column.present.length && days.some((day) => /^0\d/.test(day))) {
      return `holds dates such as ${quotedCell(days[0])}`;
    }
    if (column.isIdentifier(rivals)) return "only tells the rows apart";
    return 2 * column.present.length < column.cells.length ? "is mostly blank" : "";
  });
}

/** @param {TableColumn[]} columns */
const marksShown = (columns) =>
  columns
    .filter((one) => one.isNumeric && one.marks.length === 1)
    .flatMap(({ present, marks }) => (present.every((cell) => DAY_CELL.test(cell)) ? [] : marks));

/**
 * Find the decimal mark for columns that do not show theirs, and say how they are then read.
 * Only the columns in use can settle it. If none does, a point between commas is a decimal point,
 * and $1,020 is over a thousand, unless some other column has decimal commas.
 * @param {TableColumn[]} used @param {TableColumn[]} found @param {string} separator
 * @returns {[Mark | undefined, string[]]}
 */
export function usualMark(used, found, separator) {
  const doubts = used.filter(({ isNumeric, doubt }) => isNumeric && doubt >= 0);
  const shown = marksShown(used);
  const cells = doubts.map((column) => column.cells[column.doubt]);
  const points = separator === "," && cells.every((cell) => cell.includes("."));
  const money = cells.some((cell) => THOUSANDS_OF_MONEY.test(cell));
  if (!shown.length && (points || money)) shown.push(".", ...marksShown(found));
  if (new Set(shown).size !== 1) return [undefined, []];
  const guess = `and the decimal mark was taken to be a ${MARK_NAMES[shown[0]]}.`;
  return [shown[0], doubts.slice(0, 1).map((column) => `${column.holds(column.doubt)}, ${guess}`)];
}

/**
 * Return the rows that have a value in each of these columns, and a sentence on the rest.
 * @param {TableColumn[]} used @returns {[number[], string[]]}
 */
export function completeRows(used) {
  const gaps = used[0].lines.map((_, row) => used.some((column) => column.gaps[row]));
  const lines = used[0].lines.filter((_, row) => gaps[row]);
  const lacking = [...new Set(used)].filter((column) => column.gaps.includes(true));
  const names = someCells(lacking.map(({ name }) => quotedCell(name)));
  const rows = [...gaps.keys()].filter((row) => !gaps[row]);
  if (!rows.length)
    throw new TableError(`Every row lacks a value in one of these columns: ${names}.`);
  const count = `${lines.length} row${lines.length > 1 ? "s" : ""}`;
  const note = `Left out ${count} with a value missing under ${names}: ${someLines(lines)}.`;
  return [rows, lines.length ? [note] : []];
}
