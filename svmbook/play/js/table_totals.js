// Know a row of totals by its values. The twin of svmbook/tables/totals.py.
// Each row gets a rough chance that a real row would lie so close to a statistic of the others.

/** @import { TableColumn } from "./table_values.js" */
import { endsOfNumbers } from "./table_values.js";

const SURE_TOTAL = 1e-3;
const DOUBTFUL_TOTAL = 0.05;
const TOTAL_MISS = 30; // what one cell that does not fit counts against the rest
const MOST_TALLIED = 8;
export const LAST_TABLE_ROWS = 10;

/** @type {(a: number, b: number) => number} */
const commonDivisor = (a, b) => (b ? commonDivisor(b, a % b) : Math.abs(a));

/** @template T @param {T[]} values @returns {Map<T, number>} */
const countsOfCells = (values) =>
  values.reduce((counts, one) => counts.set(one, (counts.get(one) ?? 0) + 1), new Map());

/** The numbers of a column in some run of rows, to hold another row against. */
class ColumnTally {
  /** @param {{column: number[], counts: Map<number, number>, unit: number}} numeric */
  constructor({ column, counts, unit }) {
    this.column = column;
    this.counts = counts;
    this.unit = unit;
    /** @type {number[]} */
    this.values = [];
    this.sum = 0;
    this.low = Infinity;
    this.high = -Infinity;
    this.grain = 0;
  }

  /** @param {number} row */
  add(row) {
    const value = this.column[row];
    if (isNaN(value)) return;
    this.values.push(value);
    this.sum += value;
    [this.low, this.high] = [Math.min(this.low, value), Math.max(this.high, value)];
    this.grain = commonDivisor(this.grain, Math.round(value / this.unit));
  }

  /** @param {number} row */
  spans(row) {
    return this.low <= this.column[row] && this.column[row] <= this.high;
  }

  /**
   * Give the chance of the row's number as their sum, their mean, and so on.
   * @param {number} row @param {boolean} allKinds
   */
  chances(row, allKinds) {
    const [{ sum, low, high, unit }, value, n] = [this, this.column[row], this.values.length];
    const statistics = [sum, sum / n];
    if (allKinds) {
      const squares = this.values.reduce((total, one) => total + (one - sum / n) ** 2, 0);
      const sorted = Float64Array.from(this.values).sort();
      statistics.push((sorted[n >> 1] + sorted[(n - 1) >> 1]) / 2, low, high, n, squares / (n - 1));
      statistics.push(Math.sqrt(squares / (n - 1)), Math.sqrt(squares / n));
    }
    const grain = unit * (commonDivisor(this.grain, Math.round(value / unit)) || 1);
    const decimals = (value % 1).toFixed(10).replace(/^-?\d\.|0+$/g, "").length;
    const rounding = (decimals ? 10 ** -decimals : Math.min(1, grain)) + 2e-9 * Math.abs(value);
    const span = high - low + grain;
    const ties = (Number(this.counts.get(value)) - 2) / this.column.length;
    return statistics.map((statistic, kind) => {
      const off = Math.abs(value - statistic);
      // A sum towers over its terms, and shows even if they were rounded or changed since.
      const beyond = kind ? 0 : Math.max(0, value - high, low - value);
      const share = Math.max(ties, (Math.max(grain, 2 * off) * span) / (span + beyond) ** 2);
      const near = off <= rounding || beyond > span / 2 ? 3 * share : TOTAL_MISS;
      return 2 * off <= rounding ? Math.min(1, share) : Math.min(TOTAL_MISS, near);
    });
  }
}

/** @param {number} row @param {ColumnTally[]} tallies @param {boolean} allKinds */
function chanceOfRow(row, tallies, allKinds) {
  const able = tallies.filter((one) => one.values.length > 1 && !isNaN(one.column[row]));
  if (!able.length) return Infinity;
  const [total, ...rest] = able
    .map((one) => one.chances(row, allKinds))
    .reduce((product, next) => product.map((chance, kind) => chance * next[kind]));
  return Math.min(total / 5, ...rest); // most totals are sums
}

/**
 * Return the rows that sum up others, and the rows that may.
 * @param {TableColumn[]} columns @returns {Set<number>[]}
 */
export function findTotals(columns) {
  const rows = [...columns[0].cells.keys()];
  const full = columns.filter(({ present }) => 2 * present.length > rows.length);
  const numeric = full
    .filter(({ isNumeric }) => isNumeric)
    .map((one) => {
      const column = one.roughNumbers();
      const counts = countsOfCells(column.filter(Number.isFinite));
      const [, size] = endsOfNumbers([0, ...counts.keys()].map(Math.abs));
      return { column, counts, unit: 10 ** (Math.floor(Math.log10(size + 1e-100)) - 9) };
    })
    .sort((a, b) => b.counts.size - a.counts.size);
  const classes = full
    .flatMap((one) => (one.isNumeric ? [] : [{ ...one, counts: countsOfCells(one.cells) }]))
    .filter(({ counts }) => 3 * counts.size <= 2 * rows.length);
  // A row stands apart if it lacks what most rows have, or has a class that no other has.
  const lone = rows.map((k) => classes.some((c) => c.counts.get(c.cells[k]) === 1 && !c.gaps[k]));
  const apart = rows.map(
    (k) => lone[k] || full.some(({ gaps }) => gaps[k]) || numeric.some((c) => isNaN(c.column[k])),
  );
  const kinds = rows.map((k) => classes.map(({ cells }) => cells[k]).join("\n"));
  const manyApart = apart.filter(Boolean).length;
  const newRun = () => numeric.slice(0, MOST_TALLIED).map((one) => new ColumnTally(one));

  const [totals, doubts] = [new Set(), new Set()];
  // A total stands under its rows or over them.
  for (const downwards of numeric.length ? [true, false] : []) {
    const order = rows.filter((k) => !totals.has(k));
    if (!downwards) order.reverse();
    // All the rows so far and, after a subtotal, those since then.
    let [runs, afterTotal] = [[newRun()], false];
    const seen = new Set();
    for (const [place, row] of order.entries()) {
      const [left, kind] = [order.length - place, kinds[row]];
      const atFoot = downwards && left <= LAST_TABLE_ROWS;
      const familiar = classes.length > 0 && (seen.has(kind) || kind === kinds[order[place + 1]]);
      let chance = Infinity;
      if (left <= LAST_TABLE_ROWS || apart[row] || !runs[runs.length - 1][0].spans(row)) {
        // The more rows there are like this one, the likelier that one fits by luck.
        const odds = apart[row]
          ? Math.min(left, manyApart / 10)
          : (familiar ? 30 : 1) * (5 * left - 4);
        chance = Math.min(...runs.map((run) => chanceOfRow(row, run, atFoot && !familiar)));
        chance *= odds ** 2 * (downwards ? 1 : 10);
      }
      if (chance < SURE_TOTAL || (atFoot && afterTotal && apart[row])) {
        totals.add(row);
        doubts.delete(row);
        afterTotal = true;
        continue;
      }
      const oddEnd =
        atFoot && (afterTotal || (left === 1 && lone[row] && lone.filter(Boolean).length === 1));
      if (chance * left < DOUBTFUL_TOTAL || oddEnd) doubts.add(row);
      if (afterTotal) [runs, afterTotal] = [[runs[0], newRun()], false];
      seen.add(kind);
      for (const tally of runs.flat()) tally.add(row);
    }
  }
  return [totals, doubts];
}
