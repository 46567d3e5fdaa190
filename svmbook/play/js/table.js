// Read a table as people really save or paste it, as svmbook.read_table does. It needs no DOM.

/** @import { Mark, TableColumn } from "./table_values.js" */
import { arrangeTable } from "./table_layout.js";
import { splitTable } from "./table_rows.js";
import {
  TableError,
  columnObjections,
  completeRows,
  quotedCell,
  usualMark,
} from "./table_values.js";

export const MAX_BYTES = 5_000_000;

/**
 * @typedef {object} ReadColumn
 * @property {string} name
 * @property {string[]} cells On every row of the table, gaps too.
 * @property {string} objection Why it is no feature unless it is asked for, or "".
 * @property {number[] | null} numbers The column as a feature, unless there is a `problem`.
 * @property {string | null} problem
 * @property {string} [option] The option that could mend the problem.
 * @property {boolean} ambiguous Whether the option `decimal` would change its numbers.
 * @property {string[] | null} labels The column as classes, unless there is a `labelProblem`.
 * @property {string | null} labelProblem
 *
 * @typedef {{message: string, option?: string}} Refusal With the option that could mend it, if any.
 * @typedef {{columns: ReadColumn[], lines: number[], notes: string[]}} Picked
 *
 * @typedef {object} ReadTable
 * @property {ReadColumn[]} columns To choose from. Each is read alone, and without its gaps.
 * @property {(places: number[]) => Picked | Refusal} pick Read some columns together, on the rows
 *   that have a value in each. `lines` gives each row's line, and `notes` say what was left out.
 */

/** @template T @param {() => T} read @returns {T | Refusal} */
function orRefusal(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof TableError) return { message: error.message, option: error.option };
    throw error;
  }
}

/** @param {Uint8Array} bytes @param {string} encoding */
function tableText(bytes, encoding) {
  const text = new TextDecoder(encoding).decode(bytes);
  const advice = "Copy its cells and paste them here, or save it as CSV UTF-8.";
  if (text.startsWith("PK\x03\x04")) throw new TableError(`This file is a workbook. ${advice}`);
  if (!text.includes("\ufffd")) return text;
  throw new TableError(`This file is not ${encoding} text. ${advice}`, "encoding");
}

/**
 * @param {TableColumn} column @param {string} objection @param {number[]} rows
 * @param {Mark | undefined} decimal @param {Mark | undefined} usual
 * @returns {ReadColumn}
 */
function readColumn(column, objection, rows, decimal, usual) {
  const numbers = orRefusal(() => column.numbers(decimal, usual));
  // As classes, 1 and 1.0 are one.
  const counted = Array.isArray(numbers) && !column.holdsCodes();
  const labels = counted ? numbers.map(String) : orRefusal(() => column.labels());
  return {
    name: column.name,
    cells: column.cells,
    objection,
    numbers: Array.isArray(numbers) ? rows.map((row) => numbers[row]) : null,
    problem: Array.isArray(numbers) ? null : numbers.message,
    option: Array.isArray(numbers) ? undefined : numbers.option,
    ambiguous: column.isNumeric && column.doubt >= 0,
    labels: Array.isArray(labels) ? rows.map((row) => labels[row]) : null,
    labelProblem: Array.isArray(labels) ? null : labels.message,
  };
}

/** @param {string} text @param {Mark | undefined} decimal @returns {ReadTable} */
function tableOfText(text, decimal) {
  const { rows: sheet, separator } = splitTable(text);
  const { columns, notes } = arrangeTable(sheet, separator);
  const objections = columnObjections(columns);

  /** @param {number[]} places */
  function pick(places) {
    const used = places.map((k) => columns[k]);
    const [usual, guesses] = decimal ? [decimal, []] : usualMark(used, columns, separator);
    const [rows, gaps] = completeRows(used);
    const passedOver = columns.flatMap(({ name, isNumeric }, k) =>
      isNumeric && objections[k] && !places.includes(k)
        ? [`Left out column ${quotedCell(name)}, which ${objections[k]}.`]
        : [],
    );
    return {
      columns: places.map((k) => readColumn(columns[k], objections[k], rows, decimal, usual)),
      lines: rows.map((row) => used[0].lines[row]),
      notes: [...notes, ...passedOver, ...gaps, ...guesses],
    };
  }

  return {
    columns: columns.map((column, k) => {
      const rows = [...column.gaps.keys()].filter((row) => !column.gaps[row]);
      return readColumn(column, objections[k], rows, decimal, undefined);
    }),
    pick: (places) => orRefusal(() => pick(places)),
  };
}

/**
 * Read pasted text or a file's bytes.
 * @param {string | Uint8Array} input
 * @param {{decimal?: Mark, encoding?: string}} [options] `encoding` is TextDecoder's.
 * @returns {ReadTable | Refusal}
 */
export function readTable(input, { decimal, encoding = "UTF-8" } = {}) {
  if (input.length > MAX_BYTES) {
    return {
      message: `The table is larger than ${MAX_BYTES / 1e6} MB. Take a sample of its rows.`,
    };
  }
  return orRefusal(() =>
    tableOfText(typeof input === "string" ? input : tableText(input, encoding), decimal),
  );
}
