// A reader's choice of table and columns, and the scene that comes of it. It needs no DOM.

/** @import { Limits, Scene } from "./scene.js" */
/** @import { ReadColumn as Column } from "./table.js" */
import { readTable } from "./table.js";
import { sortedClasses, withColumns } from "./columns.js";

/**
 * @typedef {object} Choice Never mutated. Its strings are the values of the importer's menus.
 * @property {string | Uint8Array} source
 * @property {string} encoding
 * @property {string} decimal
 * @property {ReturnType<typeof readTable>} table
 * @property {string} across A column's number.
 * @property {string} up
 * @property {string} label A column's number, "regression" or "one-class".
 * @property {number} seed
 *
 * @typedef {{scene?: Scene, notes: string[]}} Outcome With no scene, the note says why not.
 */

/**
 * A first guess: the last column that could be the classes, and the first two others of numbers.
 * With no classes, the last column of numbers is predicted from the first.
 * @type {(columns: Column[], most: number) => (number | string)[]}
 */
function guessColumns(columns, most) {
  const all = [...columns.keys()];
  // Numbers that are no feature, such as identifiers, are no label either.
  const usable = all.filter((k) => !(columns[k].objection && columns[k].numbers));
  const features = all.filter((k) => !columns[k].objection);
  const fewValues = usable.filter((k) => {
    // Classes that are spelt in two ways are still the label, so that the reader is told.
    const labels = columns[k].labels ?? columns[k].cells.map((cell) => cell.toLowerCase());
    const count = new Set(labels).size;
    // A few numbers between other columns of numbers are a count, as of bedrooms.
    if (count > 2 && features.slice(1, -1).includes(k)) return false;
    return count >= 2 && count <= most && count < labels.length;
  });
  const label = columns.length > 2 ? (fewValues.at(-1) ?? -1) : -1;
  const rank = (/** @type {number} */ k) =>
    k === label ? 2 : Number(Boolean(columns[k].objection));
  const [across, up] = all.sort((a, b) => rank(a) - rank(b));
  if (label >= 0) return [across, up, label];
  return [across, features.slice(1).at(-1) ?? up, "regression"];
}

/**
 * Say whether a text is a table with its own headings, and not cells to add to another.
 * @type {(text: string) => boolean}
 */
export function hasHeadings(text) {
  const table = readTable(text);
  return "columns" in table && table.columns.some(({ name }) => !/^column \d+$/.test(name));
}

/** @type {(source: Choice["source"], limits: Limits, encoding?: string, decimal?: string) => Choice} */
export function firstChoice(source, limits, encoding = "UTF-8", decimal = "") {
  const mark = /** @type {"." | "," | undefined} */ (decimal || undefined);
  let table = readTable(source, { decimal: mark, encoding });
  if ("columns" in table && table.columns.length < 2) {
    table = { message: "It has one column, and two are needed." };
  }
  const guess = "columns" in table ? guessColumns(table.columns, limits.classes) : ["", "", ""];
  const [across, up, label] = guess.map(String);
  return { source, encoding, decimal, table, across, up, label, seed: 1 };
}

/** @type {(axes: Column[], classes: Column | undefined, limits: Limits) => string | null} */
function faultOf(axes, classes, limits) {
  for (const { name, numbers, problem, option, objection } of axes) {
    if (option) return `${problem} Say which in the Decimals menu, under Your own table.`;
    if (!numbers)
      return objection ? `Each axis needs numbers, but “${name}” ${objection}.` : problem;
    if (numbers.some((value) => Math.abs(value) > limits.coordinate)) {
      return `“${name}” has numbers beyond ±10¹². Give it in larger units.`;
    }
  }
  if (!classes) return null;
  if (!classes.labels) return classes.labelProblem;
  const { length } = sortedClasses(classes.labels);
  if (length <= limits.classes) return null;
  return `“${classes.name}” has ${length} different values, and the playground shows at most ${limits.classes} classes. To predict a number, put it Up and choose regression.`;
}

/** @type {(choice: Choice, old: Scene, limits: Limits) => Outcome} */
export function outcomeOf({ table, across, up, label, seed }, old, limits) {
  if ("message" in table) return { notes: [table.message] };
  const used = [across, up, label].map(Number).filter(Number.isInteger);
  const picked = table.pick(used);
  if ("message" in picked) return { notes: [picked.message] };
  const [first, second, classes] = picked.columns;
  const fault = faultOf([first, second], classes, limits);
  if (fault) return { notes: [fault] };
  const axes = [first, second].map(({ name, numbers }) => ({ name, values: numbers ?? [] }));
  const labels = classes?.labels ?? /** @type {"regression" | "one-class"} */ (label);
  const scene = withColumns(old, { axes, labels, seed }, limits);
  const [shown, all] = [scene.points.length, axes[0].values.length];
  const count =
    shown < all
      ? `The playground holds ${shown} rows, so this is a random sample of your ${all} (seed ${seed}).`
      : all < first.cells.length
        ? `${shown} of your ${first.cells.length} rows are shown.`
        : `All ${shown} rows are shown.`;
  return { scene, notes: [count, ...picked.notes] };
}
