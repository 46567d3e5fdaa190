// From the columns of a reader's table to a scene: the sample, the classes, the view.

/** @import { Limits, Mode, Point, Scene, View } from "./scene.js" */
import { clamp } from "./scene.js";
import { columnsOf, suited } from "./units.js";

/**
 * @typedef {object} Columns
 * @property {{name: string, values: number[]}[]} axes Across, then up.
 * @property {string[] | "regression" | "one-class"} labels
 * @property {number} seed Of the sample, if one is needed.
 */

/** Columns whose ranges differ by more than this get axes of different scales. */
const MOST_UNEQUAL = 4;

/** @type {(text: string, most: number) => string} */
const shortened = (text, most) =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

/** @type {(labels: string[]) => string[]} In Python's order: by value if all are numbers. */
export function sortedClasses(labels) {
  const classes = [...new Set(labels)].sort();
  return classes.some((name) => isNaN(Number(name))) ? classes : classes.sort((a, b) => +a - +b);
}

/**
 * Row numbers drawn at random, the same for the same seed, and in order. No class is left out.
 * @type {(classes: number[], size: number, seed: number) => number[]}
 */
function sampleOf(classes, size, seed) {
  const order = [...classes.keys()];
  const firsts = new Map();
  let state = Math.imul(seed, 0x9e3779b9);
  for (let k = 0; k < order.length; k++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const other = k + Math.floor((state / 2 ** 32) * (order.length - k));
    [order[k], order[other]] = [order[other], order[k]];
    if (!firsts.has(classes[order[k]])) firsts.set(classes[order[k]], order[k]);
  }
  const drawn = new Set([...firsts.values(), ...order.slice(0, size)]);
  return [...drawn].slice(0, size).sort((a, b) => a - b);
}

/** @type {(scene: Scene) => View} The scales are equal to the machine's eye, if they can be. */
function frameOf(scene) {
  const ends = columnsOf(scene).map((values) => [Math.min(...values), Math.max(...values)]);
  const units = scene.scaling?.map(([, sd]) => sd) ?? [1, 1];
  const spans = ends.map(([low, high], k) => (high - low) / units[k]);
  const [least, most] = [Math.min(...spans), Math.max(...spans)];
  const equal = scene.mode !== "regression" && (least === 0 || most <= MOST_UNEQUAL * least);
  const view = ends.flatMap(([low, high], k) => {
    const span = units[k] * (equal ? most : spans[k]);
    const half = Math.max(0.62 * span || 3, 1e-9 * Math.abs(low), 1e-9);
    const decimals = clamp(2 - Math.floor(Math.log10(half)), 0, 100);
    const tidy = (/** @type {number} */ value) => Number(value.toFixed(decimals));
    return [-1, 1].map((side) => tidy(tidy((low + high) / 2) + side * tidy(half)));
  });
  return /** @type {View} */ (view);
}

/**
 * The scene with the chosen columns in place of its rows, and settings that suit them.
 * @type {(old: Scene, columns: Columns, limits: Limits) => Scene}
 */
export function withColumns(old, { axes, labels, seed }, limits) {
  const names = typeof labels === "string" ? [] : sortedClasses(labels);
  const classes = axes[0].values.map((_, row) => Math.max(0, names.indexOf(labels[row])));
  /** @type {Mode} */
  const mode = typeof labels === "string" ? labels : names.length > 2 ? "multiclass" : "binary";
  const filled = {
    ...old,
    mode,
    hard: false,
    names: names.map((name) => shortened(name, limits.nameLength)),
    axes: axes.map(({ name }) => shortened(name, limits.axisLength)),
    points: sampleOf(classes, limits.points, seed).map(
      (row) => /** @type {Point} */ ([axes[0].values[row], axes[1].values[row], classes[row]]),
    ),
  };
  const scene = suited(filled, limits);
  return { ...scene, view: frameOf(scene) };
}
