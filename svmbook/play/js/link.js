// A scene in a URL's fragment. docs/playground.md defines the format; each version must open for ever.

/** @import { Limits, Scene } from "./scene.js" */
import { labelOf, mergesClasses } from "./scene.js";

const LONGEST_LINK = 40_000;
const DECIMAL = /^-?\d+(\.\d+)?(e-?\d+)?$/;

/** @type {(numbers: number[]) => string} Without exponents' plus signs, which a URL reads as spaces. */
const numberList = (numbers) => numbers.join(",").replaceAll("+", "");

/** @type {(scene: Scene, id: string) => string} */
export function encodeLink(scene, id) {
  const fields = [
    ["svm", scene.scaling ? 2 : 1], // A reader of version 1 would fit these rows unstandardised.
    ["id", encodeURIComponent(id)],
    ["mode", scene.mode],
    ["kernel", scene.kernel],
    ["multiclass", scene.multiclass],
    ["hard", Number(scene.hard)],
    ["C", numberList([scene.C])],
    ["gamma", numberList([scene.gamma])],
    ["degree", scene.degree],
    ["epsilon", numberList([scene.epsilon])],
    ["nu", numberList([scene.nu])],
    ["view", numberList(scene.view)],
    ...(scene.scaling ? [["scaling", numberList(scene.scaling.flat())]] : []),
    ...scene.names.map((name) => ["name", encodeURIComponent(name)]),
    ...(scene.axes ?? []).map((name) => ["axis", encodeURIComponent(name)]),
    ...(mergesClasses(scene) ? [["classes", scene.points.map((point) => point[2]).join("")]] : []),
    ["points", scene.points.map((p) => numberList([p[0], p[1], labelOf(scene, p)])).join(";")],
    ["rows", scene.points.length], // Last, so that a link cut short anywhere is noticed.
  ];
  return "#" + fields.map((field) => field.join("=")).join("&");
}

/**
 * A fragment's fields, less what mail and chat programs do to a link: percent-encoding it whole,
 * leaving its ampersands as HTML, or taking in the punctuation that follows it.
 * @type {(fragment: string) => URLSearchParams}
 */
function fieldsOf(fragment) {
  let text = fragment.slice(1, 3 * LONGEST_LINK);
  // URLSearchParams decodes without throwing at an escape that has been cut in two.
  while (/^svm%(25)*3D/i.test(text)) {
    text = new URLSearchParams(`all=${text.replaceAll("&", "%26")}`).get("all") ?? "";
  }
  return new URLSearchParams(text.replaceAll("&amp;", "&").replace(/(&rows=\d+)[^&]*$/, "$1"));
}

/**
 * The name of the playground that a fragment is meant for, or null if it holds no scene.
 * @param {string} fragment
 */
export function linkTarget(fragment) {
  return /^#svm($|[^\w-])/.test(fragment) ? (fieldsOf(fragment).get("id") ?? "") : null;
}

/**
 * Throws an Error that says what is wrong, in words that never quote the link.
 * @type {(fragment: string, limits: Limits) => Scene}
 */
export function decodeLink(fragment, limits) {
  /** @type {(holds: boolean, fault: string) => void} */
  const insist = (holds, fault) => {
    if (!holds) throw new Error(fault);
  };
  const fields = fieldsOf(fragment);
  insist([...fields].flat().join("=").length <= LONGEST_LINK, "it is too long");
  const version = fields.get("svm") || "1";
  insist(["1", "2"].includes(version), "its format is not one that this edition of the book knows");
  insist(fields.has("rows"), "it has been cut short");

  /** @type {(key: string, text: string | null, count: number) => number[]} */
  const numbers = (key, text, count) => {
    const parts = (text ?? "").split(",");
    const sound = parts.length === count && parts.every((part) => DECIMAL.test(part));
    insist(sound && parts.map(Number).every(isFinite), `its “${key}” field is damaged`);
    return parts.map(Number);
  };
  /** @type {Record<string, unknown>} */
  const scene = {};
  for (const [key, choices] of Object.entries({ ...limits.choices, hard: ["0", "1"] })) {
    scene[key] = fields.get(key);
    insist(choices.includes(fields.get(key) ?? ""), `its “${key}” field is damaged`);
  }
  for (const [key, [low, high]] of Object.entries(limits.ranges)) {
    const [value] = numbers(key, fields.get(key), 1);
    insist(low <= value && value <= high, `its “${key}” is out of range`);
    scene[key] = value;
  }
  insist(Number.isInteger(scene.degree), "its “degree” is not a whole number");

  const view = numbers("view", fields.get("view"), 4);
  const [left, right, bottom, top] = view;
  /** @type {(low: number, high: number) => boolean} */
  const drawable = (low, high) => {
    const reach = Math.max(-low, high);
    return reach <= 10 * limits.coordinate && high - low > Math.max(1e-12 * reach, 1e-12);
  };
  insist(drawable(left, right) && drawable(bottom, top), "its “view” is out of range");

  if (version === "2") {
    const scaling = numbers("scaling", fields.get("scaling"), 4);
    insist(scaling[1] > 0 && scaling[3] > 0, "its “scaling” is out of range");
    scene.scaling = [scaling.slice(0, 2), scaling.slice(2)];
  }

  const names = fields.getAll("name");
  const short = names.every((name) => [...name].length <= limits.nameLength);
  insist(short && names.length <= limits.classes, "its class names are too many or too long");
  const axes = fields.getAll("axis");
  const named = axes.length === 2 && axes.every((name) => [...name].length <= limits.axisLength);
  insist(named || axes.length === 0, "its “axis” fields are damaged");
  if (named) scene.axes = axes;

  const rows = fields.get("points") ? (fields.get("points") ?? "").split(";") : [];
  insist(rows.length <= limits.points, `it has more than ${limits.points} points`);
  insist(fields.get("rows") === String(rows.length), "it has been cut short");
  const points = rows.map((row) => numbers("points", row, 3));
  const classes = scene.mode === "binary" ? 2 : limits.classes;
  for (const [x, y, label] of points) {
    insist(left <= x && x <= right && bottom <= y && y <= top, "a point lies outside its view");
    insist(Number.isInteger(label) && label >= 0 && label < classes, "a point has no such class");
  }
  const merged = [...(fields.get("classes") ?? "")].map(Number);
  if (merged.length) {
    const fits = points.every(([, , side], k) => Math.min(merged[k], 1) === side);
    const known = merged.every((label) => label < limits.classes);
    insist(fits && known, "its “classes” field is damaged");
    points.forEach((point, k) => (point[2] = merged[k]));
  }
  return /** @type {Scene} */ ({ ...scene, hard: scene.hard === "1", view, names, points });
}
