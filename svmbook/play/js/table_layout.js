// Find the columns among a sheet's rows: under any title, above any totals, beside row numbers.
// The twin of svmbook/tables/layout.py.

import { SAMPLE_OF_ROWS } from "./table_rows.js";
import { LAST_TABLE_ROWS, findTotals } from "./table_totals.js";
import {
  TableColumn,
  TableError,
  endsOfNumbers,
  isMissingCell,
  isNumberCell,
  quotedCell,
  someLines,
} from "./table_values.js";

/** @typedef {import("./table_rows.js").TableRow} SheetRow */

const NO_COLUMN_NAME = /^(Unnamed: \d+|\.\.\.\d+)$|^# /;

/** Whether these are whole numbers, each one more than the last. @param {string[]} cells */
const countsUp = (cells) =>
  cells.length > 1 &&
  /^\d{1,9}$/.test(cells[0]) &&
  cells.every((cell, n) => cell === String(n + Number(cells[0])));

/** @param {SheetRow} row */
const filledCells = (row) => row.cells.filter(Boolean);

/** @param {SheetRow} row @param {number} place */
const cellAt = (row, place) => row.cells[place] ?? "";

/** @param {string} cell */
const startsAsNumber = (cell) => /^[-+−]?\d/.test(cell) || isNumberCell(cell);

/** @param {string} cell */
const isWordCell = (cell) => !(isMissingCell(cell) || startsAsNumber(cell));

/** @param {string[]} cells */
const filledWidth = (cells) => cells.map(Boolean).lastIndexOf(true) + 1;

/** @param {SheetRow[]} rows @param {string} verb @param {string} where @param {string} [advice] */
function noteOnRows(rows, verb, where, advice = "") {
  const lines = someLines(rows.map((row) => row.line));
  const shown = rows.slice(0, 1).map((row) => quotedCell(filledCells(row).join(", ")));
  return shown.map((cells) => `${verb} ${lines}${where}: ${cells}.${advice}`);
}

/** @param {string[]} names @param {SheetRow[]} body */
function columnsUnder(names, body) {
  const lines = body.map((row) => row.line);
  return names.map(
    (name, j) =>
      new TableColumn(
        name,
        body.map((row) => cellAt(row, j)),
        lines,
      ),
  );
}

/**
 * Whether a row's numbers are names: pandas' 0, 1, 2, or years, or wavelengths.
 * @param {SheetRow[]} rows @param {number[]} numeric
 */
function numbersAreNames(rows, numeric) {
  const [first, ...rest] = rows;
  const own = numeric.map((j) => cellAt(first, j)).filter(Boolean);
  const words = [...first.cells.keys()].filter((j) => first.cells[j] && !numeric.includes(j));
  const recurs = rest.some((row) => words.some((j) => cellAt(row, j) === first.cells[j]));
  if (!own.length || recurs) return false;
  if (countsUp(own)) {
    return own[0] === "0" || own[0].length === 4 || (own.length > 2 && words.length > 0);
  }
  const all = columnsUnder(Array(Math.max(...numeric) + 1).fill(""), rows);
  const columns = numeric.map((j) => all[j].roughNumbers());
  const foreign = columns.every(([top, ...below], k) => {
    const [low, high] = endsOfNumbers(below.filter(Number.isFinite));
    return (top < 2 * low - high || top > 2 * high - low) && (k === 0 || top > columns[k - 1][0]);
  });
  return words.length > 0 && rest.length > 3 && foreign;
}

/**
 * Return where the table starts, and whether that row holds the columns' names.
 * @param {SheetRow[]} rows @returns {[number, boolean]}
 */
function findHeader(rows) {
  const sample = rows.slice(0, SAMPLE_OF_ROWS);
  const withNumbers = sample.filter((row) => row.cells.some(isNumberCell));
  const all = withNumbers.length ? withNumbers : sample;
  const body = all.slice(all.length >> 1);
  const usual = body.map((row) => filledCells(row).length).sort((a, b) => a - b)[body.length >> 1];
  const numeric = [...Array(Math.max(...body.map((row) => row.cells.length))).keys()].filter(
    (j) => 2 * body.filter((row) => isNumberCell(cellAt(row, j))).length > body.length,
  );
  const titles = sample.findIndex((row) => filledCells(row).length >= Math.min(2, usual));
  if (!numeric.length) return [titles, true];

  // Of the rows above the first whole row of numbers, the one with the most words.
  let [best, most] = [-1, 0];
  for (const [n, row] of sample.entries()) {
    const [filled, own] = [filledCells(row), numeric.map((j) => cellAt(row, j))];
    if (filled.length >= usual && own.every(isNumberCell)) break;
    if (filled.length < Math.max(usual - 1, Math.min(2, usual)) || !own.some(isWordCell)) continue;
    const words = new Set(filled.filter(isWordCell)).size;
    if (words > most) [best, most] = [n, words];
  }
  return best >= 0 ? [best, true] : [titles, numbersAreNames(sample.slice(titles), numeric)];
}

/**
 * Whether a row, such as one of units, has no number and nothing in common with others.
 * @param {SheetRow} row @param {SheetRow[]} others
 */
function isRemarkRow({ cells }, others) {
  const own = [...cells.keys()].filter((j) => !isMissingCell(cells[j]));
  return (
    others.slice(0, SAMPLE_OF_ROWS).some((other) => other.cells.some(isNumberCell)) &&
    own.length > 0 &&
    own.every((j) => isWordCell(cells[j])) &&
    !others.some((other) => own.some((j) => cellAt(other, j) === cells[j]))
  );
}

/** Whether these could be what R or pandas writes before each row. @param {string[]} cells */
const namesRows = (cells) =>
  cells.every((cell) => /^\d+$/.test(cell) || !isNumberCell(cell)) &&
  new Set(cells).size === cells.length;

/**
 * Return the columns, and a sentence for each thing left out.
 * @param {SheetRow[]} rows @param {string} separator
 */
export function arrangeTable(rows, separator) {
  if (!rows.length) {
    throw new TableError("The table is empty. It needs column names, and rows under them.");
  }
  const [start, named] = findHeader(rows);
  const top = rows[start];
  let body = rows.slice(start + Number(named));
  if (!body.length) {
    throw new TableError("The table needs a line of column names, and rows under it.");
  }
  const notes = noteOnRows(rows.slice(0, start), "Left out", ", above the table");
  if (!named) {
    notes.push(`Line ${top.line} holds no names, so the first column is called "column 1".`);
  } else if (top.cells.filter(isNumberCell).length > 1) {
    notes.push(...noteOnRows([top], "Took", " for the columns' names"));
  }
  if (named && isRemarkRow(body[0], body.slice(1))) {
    notes.push(...noteOnRows(body.splice(0, 1), "Left out", ", under the names"));
  }
  const foot = [];
  while (foot.length < LAST_TABLE_ROWS && isRemarkRow(body[body.length - 1], body.slice(0, -1))) {
    foot.unshift(...body.splice(-1));
  }
  notes.push(...noteOnRows(foot, "Left out", ", under the table"));

  const names = named
    ? top.cells.slice(0, filledWidth(top.cells)).map((name) => name.replace(NO_COLUMN_NAME, ""))
    : top.cells.map(() => "");
  const first = body.map((row) => row.cells[0]);
  // R's write.table gives no name to its row names, not even a blank one. Between commas, a cell
  // too many is more often a decimal comma.
  if (named && body.every((row) => filledWidth(row.cells) === top.cells.length + 1)) {
    const telling = separator !== "," || countsUp(first) || !first.some(isNumberCell);
    if (names.length > 1 && telling && namesRows(first)) names.unshift("");
  }
  let all = columnsUnder(names, body);
  const [totals, doubts] = findTotals(all).map((some) => body.filter((_, k) => some.has(k)));
  notes.push(...noteOnRows(totals, "Left out", ", as totals of other rows"));
  notes.push(...noteOnRows(doubts, "Kept", ", which may be totals", " If so, delete them."));
  if (totals.length) {
    const gone = new Set(totals);
    body = body.filter((row) => !gone.has(row));
    all = columnsUnder(names, body);
  }

  for (const { line, cells } of body) {
    const found = cells.length < names.length ? cells.length : filledWidth(cells);
    if (cells.length >= names.length && found <= names.length) continue;
    throw new TableError(
      `Line ${line} has ${found} cell${found > 1 ? "s" : ""}, but line ${top.line} has ` +
        `${names.length}. Look for a missing name, or a separator too many or too few.`,
    );
  }

  /** @type {TableColumn[]} */
  const columns = [];
  all.forEach((column, j) => {
    const filled = column.cells.some(Boolean);
    if (named && filled && !column.name && !columns.length && namesRows(column.cells)) {
      notes.push(`Left out column ${j + 1}, which has no name and only numbers the rows.`);
    } else if (column.name || filled) {
      column.name ||= `column ${j + 1}`;
      columns.push(column);
    }
  });
  return { columns, notes };
}
