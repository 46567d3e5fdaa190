// The solution in numbers: w and b in the reader's own units, and every support vector's α and ξ.

/** @import { Fit, Summary } from "./fit.js" */
/** @import { Machine } from "./machine.js" */
/** @import { Scene } from "./scene.js" */
import { className, classifies, hasSeveralMachines, labelOf } from "./scene.js";
import { figure, make, setText } from "./dom.js";

const DIGITS = 4;
const ROWS_IN_SIGHT = 9;
/** A longer table is rewritten only when the hand rests. */
const MOST_LIVE_ROWS = 40;

/** @type {(scene: Scene, machine: Machine) => string} */
export function duelName(scene, { task: { positive, negative } }) {
  if (negative < 0) return `${className(scene, positive)} v rest`;
  return `${className(scene, negative)} v ${className(scene, positive)}`;
}

/**
 * A linear machine's w and b. Far from the origin w·x and b nearly cancel, so they get more digits.
 * @type {(scene: Scene, machine: Machine) => [string, string]}
 */
export function weightsOf({ view }, machine) {
  const { w, b } = machine.weights();
  const reaches = [0, 1].map((k) => {
    const [low, high] = view.slice(2 * k);
    return Math.max(-low, high) / (high - low);
  });
  const digits = Math.min(15, DIGITS + Math.round(Math.log10(Math.max(1, ...reaches))));
  const parts = w.map((value) => figure(value, digits));
  return [parts.length > 1 ? `(${parts.join(", ")})` : parts[0], figure(b, digits)];
}

/** @type {(fit: Fit, summary: Summary, k: number) => HTMLTableElement} The k-th machine's. */
function supportTable({ scene, machines }, summary, k) {
  const tube = scene.mode === "regression";
  const names = ["Row", "At", ...(classifies(scene) ? ["Class"] : []), tube ? "β" : "α", "ξ"];
  const lines = summary.rows.flatMap(({ facts: { [k]: facts } }, row) => {
    if (!facts?.kkt) return [];
    const point = scene.points[row];
    const cells = [
      `(${point[0]}, ${point[1]})`.replaceAll("-", "−"),
      ...(classifies(scene) ? [className(scene, labelOf(scene, point))] : []),
      figure(tube ? facts.beta : facts.alpha, DIGITS),
      figure(facts.slack, DIGITS),
    ];
    const heading = make("th", { scope: "row" }, String(row));
    return [make("tr", {}, heading, ...cells.map((text) => make("td", {}, text)))];
  });
  const head = make("tr", {}, ...names.map((name) => make("th", { scope: "col" }, name)));
  const table = make("table", {}, make("thead", {}, head), make("tbody", {}, ...lines));
  if (machines.length > 1) {
    const [w, b] = scene.kernel === "linear" ? weightsOf(scene, machines[k]) : [];
    const weights = w ? `: w = ${w}, b = ${b}` : "";
    table.createCaption().append(duelName(scene, machines[k]) + weights);
  } else if (lines.length > ROWS_IN_SIGHT) {
    table.createCaption().append(`There are ${lines.length}. Scroll for the rest.`);
  }
  return table;
}

/** @param {() => void} opened */
export function buildSolution(opened) {
  const summary = make("summary");
  const tables = make("div", { tabindex: "0", role: "group", "aria-label": "Support vectors" });
  const element = make("details", { class: "pg-solution" }, summary, tables);
  element.addEventListener("toggle", opened);
  /** @type {Summary | null} */
  let written = null;
  return {
    element,

    /** @param {Scene} scene */
    name(scene) {
      const { mode, kernel } = scene;
      const each = kernel === "linear" && hasSeveralMachines(scene) ? ", and each w and b" : "";
      setText(summary, `Every support vector’s ${mode === "regression" ? "β" : "α"} and ξ${each}`);
    },

    /** @type {(fit: Fit, facts: Summary, resting: boolean) => void} */
    sync(fit, facts, resting) {
      if (!element.open) return;
      const count = facts.rows.filter((row) => row.kkt).length;
      if (written !== facts && (resting || count <= MOST_LIVE_ROWS)) {
        written = facts;
        const parts = count ? fit.machines.map((_, k) => supportTable(fit, facts, k)) : [];
        tables.replaceChildren(...(count ? parts : ["There are no support vectors."]));
      }
      tables.classList.toggle("pg-unfinished", written !== facts || fit.state !== "solved");
    },
  };
}
