// A scene is everything that the reader can change: the rows, the machine and its parameters.
// Scenes are never mutated, so undo is a list of them.

/**
 * @typedef {"binary" | "multiclass" | "regression" | "one-class"} Mode
 * @typedef {[number, number, number]} Point Across, up, and the class's index from 0.
 * @typedef {[number, number, number, number]} View Left, right, bottom, top.
 *
 * @typedef {object} Scene
 * @property {Mode} mode
 * @property {"linear" | "poly" | "rbf"} kernel
 * @property {"ovo" | "ovr"} multiclass
 * @property {boolean} hard Whether a classifier takes C = ∞ in place of `C`.
 * @property {number} C
 * @property {number} gamma
 * @property {number} degree
 * @property {number} epsilon
 * @property {number} nu
 * @property {View} view
 * @property {string[]} names The classes' names, where the caller gave some.
 * @property {string[]} [axes] The two columns' names, where the caller gave some.
 * @property {[number, number][]} [scaling] Each column's mean and standard deviation, if the machine
 * sees its features standardised. They stay as they are when a row is moved.
 * @property {Point[]} points
 *
 * @typedef {object} Limits What a scene may hold. Python defines them.
 * @property {number} points
 * @property {number} classes
 * @property {number} nameLength
 * @property {number} axisLength
 * @property {number} coordinate
 * @property {Record<string, number>} plain Which units need no standardising.
 * @property {Record<string, string[]>} choices
 * @property {Record<string, [number, number]>} ranges
 *
 * @typedef {object} Setup What Python hands to one playground.
 * @property {Scene} scene
 * @property {{title: string, scene: Scene}[]} presets
 * @property {Limits} limits
 * @property {string[]} markers
 * @property {string[] | null} controls The controls on display; the rest are folded away.
 * @property {string} challenge
 * @property {"add" | "move"} tool The tool in hand at the start.
 */

/** @param {Scene} scene */
export const classifies = (scene) => scene.mode === "binary" || scene.mode === "multiclass";

/** @param {Scene} scene */
export const penaltyOf = (scene) => (scene.hard && classifies(scene) ? Infinity : scene.C);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/**
 * A point's class as the machine sees it. With two classes it is the first against all the others,
 * whose own labels wait in the scene for a return to many classes.
 * @type {(scene: Scene, point: Point) => number}
 */
export const labelOf = ({ mode }, point) => (mode === "binary" ? Math.min(point[2], 1) : point[2]);

/** @param {Scene} scene */
export const mergesClasses = (scene) =>
  scene.mode === "binary" && scene.points.some((point) => point[2] > 1);

/** @type {(scene: Scene) => number[]} */
export const classesIn = (scene) =>
  [...new Set(scene.points.map((point) => labelOf(scene, point)))].sort();

/** @param {Scene} scene */
export const hasSeveralMachines = (scene) =>
  scene.mode === "multiclass" && classesIn(scene).length > 2;

/** @type {(scene: Scene, label: number) => string} */
export function className(scene, label) {
  if (label === 1 && scene.names.length && mergesClasses(scene)) return "the rest";
  const plain = scene.mode === "binary" ? ["−1", "+1"][label] : String.fromCharCode(65 + label);
  return scene.names[label] ?? plain;
}

/**
 * How many classes the reader may pick from: those in use, and a spare one.
 * @type {(scene: Scene, limits: Limits) => number}
 */
export function classesOnOffer(scene, limits) {
  if (scene.mode !== "multiclass") return scene.mode === "binary" ? 2 : 1;
  return clamp(Math.max(0, ...classesIn(scene)) + 2, 3, limits.classes);
}

/** @type {(scene: Scene, row: number, point: Point) => Scene} */
export function withPoint(scene, row, point) {
  const points = [...scene.points];
  points[row] = point;
  return { ...scene, points };
}

/**
 * The nearest place in view, rounded to well under a pixel so that links and scripts stay short.
 * @type {(view: View, x: number, y: number) => [number, number]}
 */
export function placeInView([left, right, bottom, top], x, y) {
  /** @type {(value: number, low: number, high: number) => number} */
  const tidy = (value, low, high) => {
    const decimals = clamp(3 - Math.floor(Math.log10(high - low)), 0, 100);
    return clamp(Number(value.toFixed(decimals)), low, high);
  };
  return [tidy(x, left, right), tidy(y, bottom, top)];
}

/** @type {(scene: Scene) => boolean} Whether its columns are measurements, each in its own unit. */
export const hasUnits = (scene) => Boolean(scene.axes ?? scene.scaling);

/** @type {(scene: Scene) => number} The size of a score: in regression, the target's. */
export const scoreUnit = ({ mode, view }) => (mode === "regression" ? (view[3] - view[2]) / 10 : 1);

/**
 * The reader's own rows under another machine. Only regression and a table may have unequal axes.
 * @type {(scene: Scene, mode: Mode) => Scene}
 */
export function withMode(scene, mode) {
  const [left, right, bottom, top] = scene.view;
  const extra = (right - left - (top - bottom)) / 2;
  const square = Math.abs(extra) < 1e-9 * (right - left);
  const [wider, taller] =
    scene.mode === "regression" && !hasUnits(scene) && !square ? [-extra, extra] : [0, 0];
  const [dx, dy] = [Math.max(0, wider), Math.max(0, taller)];
  return {
    ...scene,
    mode,
    view: [left - dx, right + dx, bottom - dy, top + dy],
  };
}
