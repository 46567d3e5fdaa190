// A fit put into words: its totals, one row's facts, the last SMO step, and what went wrong.

/** @import { Fit, Summary } from "./fit.js" */
/** @import { Machine, RowFacts } from "./machine.js" */
/** @import { Scene } from "./scene.js" */
import { className, classifies, hasSeveralMachines, labelOf } from "./scene.js";
import { figure } from "./dom.js";
import { duelName, weightsOf } from "./solution.js";

/** @type {(fit: Fit, width: number) => [string, string]} The margin's measure, or the ε-tube's. */
function breadthOf({ scene, machines }, width) {
  if (scene.mode === "regression") return ["ε-tube height", figure(2 * scene.epsilon)];
  if (scene.mode === "one-class") {
    const margin = width < Infinity ? (-machines[0].solver.bias() * width) / 2 : NaN;
    return ["Margin ρ/‖w‖", figure(margin)];
  }
  return [machines.length > 1 ? "Least margin width" : "Margin width", figure(width)];
}

/** @type {(fit: Fit, summary: Summary) => [string, string][]} */
export function totalsOf(fit, { rows, width, gap }) {
  const share = (/** @type {number} */ count) => `${count} of ${rows.length}`;
  const outside = fit.scene.mode === "regression" ? "Outside the ε-tube" : "Outliers";
  const errors = classifies(fit.scene) ? "Training errors" : outside;
  /** @type {[string, string][]} */
  const totals = [
    ["Support vectors", share(rows.filter((row) => row.kkt > 0).length)],
    [errors, share(rows.filter((row) => row.wrong).length)],
    breadthOf(fit, width),
    ["Duality gap", gap < 1e-9 ? "< 10⁻⁹" : figure(gap)],
  ];
  if (fit.scene.kernel === "linear" && !hasSeveralMachines(fit.scene)) {
    const [w, b] = fit.drawable ? weightsOf(fit.scene, fit.machines[0]) : ["", ""];
    totals.push(["w", w], ["b", b]);
  }
  return fit.drawable ? totals : totals.map(([name]) => [name, "–"]);
}

/** @type {(scene: Scene, facts: RowFacts) => string} Regression has a signed β in place of α. */
function coefficientOf({ mode }, { alpha, beta, kkt }) {
  if (mode !== "regression") return `α = ${figure(alpha)}`;
  return `β = ${kkt === 2 ? `${beta < 0 ? "−" : ""}C = ` : ""}${figure(beta)}`;
}

/**
 * A heading, and a line for each machine that the row takes part in.
 * @type {(fit: Fit, summary: Summary, row: number) => string[]}
 */
export function factsOf(fit, summary, row) {
  const { scene, machines } = fit;
  const [x, y] = scene.points[row];
  const label = labelOf(scene, scene.points[row]);
  const { kkt, facts } = summary.rows[row];
  const kind = ["not a support vector", "free support vector", "bound support vector"][kkt];
  const lines = facts.flatMap((own, k) => {
    if (!own) return [];
    const score = classifies(scene)
      ? `y f = ${figure(own.target * own.score)}`
      : scene.mode === "regression"
        ? `y − f = ${figure(own.target - own.score)}`
        : `f = ${figure(own.score)}`;
    const duel = machines.length > 1 ? `${duelName(scene, machines[k])}: ` : "";
    return [`${duel}${coefficientOf(scene, own)},  ξ = ${figure(own.slack)},  ${score}`];
  });
  const place = `(${x}, ${y})`.replaceAll("-", "−");
  const heading = `Row ${row}${classifies(scene) ? `, class ${className(scene, label)}` : ""}`;
  return [`${heading}, at ${place}`, ...(lines.length ? [kind, ...lines] : [])];
}

/** @type {(fit: Fit) => string} */
export function stepReport({ scene, machines, move, state }) {
  if (state === "stalled") return "Plain SMO has given up. This answer needed Newton steps too.";
  if (!move && state === "solved") return "Solved: no pair of rows breaks the KKT conditions.";
  if (!move) return "SMO is at its start. Each step optimises one pair of rows.";
  const { solver, task } = move.machine;
  const [symbol, shown] = scene.mode === "regression" ? ["β", Number] : ["α", Math.abs];
  const changes = [move.i, move.j].map((k, which) => {
    const [from, to] = [move.before[which], solver.beta[k]].map((beta) => figure(shown(beta)));
    return `row ${task.rows[k]}’s ${symbol} ${from} → ${to}`;
  });
  return (
    `Step ${solver.steps}${machines.length > 1 ? ` of ${duelName(scene, move.machine)}` : ""}: ` +
    `${changes.join(", ")}. Dual objective ${figure(solver.dual())}; ` +
    (state === "solved" ? "solved." : `worst KKT violation ${figure(solver.violation())}.`)
  );
}

/** @type {(scene: Scene) => boolean} */
function hasContradiction(scene) {
  const rows = scene.points.map((point) => [`${point[0]} ${point[1]}`, labelOf(scene, point)]);
  const seen = new Map(rows.map(([place, label]) => [place, label]));
  return rows.some(([place, label]) => seen.get(place) !== label);
}

/**
 * Which part of the optimum is not unique, and which optimum is on show.
 * @type {(fit: Fit) => string}
 */
export function tieIn({ scene, state, machines }) {
  if (state !== "solved") return "";
  /** @type {(machine: Machine) => string} */
  const where = (machine) => (machines.length > 1 ? ` in ${duelName(scene, machine)}` : "");
  const symbol = scene.mode === "regression" ? "β" : "α";
  const shared = machines.find((machine) => machine.shared);
  const loose = machines.find((machine) => machine.hasLooseBias());
  const flat = shared?.isFlat() && machines.length > 1 ? ", where w = 0" : "";
  const rule = scene.mode === "one-class" && scene.nu === 1 ? "end" : "middle";
  return [
    shared && `${symbol} is not unique${where(shared)}${flat}: this is the most even choice.`,
    loose && `b is not unique${where(loose)}: this is the ${rule} of its range.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(fit: Fit) => string} Why the numbers on show cannot be trusted, if they cannot. */
export function doubtAbout({ scene, state, machines }) {
  if (state === "solving") return "Still solving: the picture is not the answer yet.";
  const lower = { linear: "C", rbf: "C", poly: "C, γ or the degree" }[scene.kernel];
  const cure = scene.scaling ? `Lower ${lower}.` : `Tick Standardise, or lower ${lower}.`;
  if (state === "stalled") {
    return `Unfinished: the solver gave up, so this is not the answer. ${cure}`;
  }
  if (state === "solved" && machines.some((machine) => machine.isBlurred())) {
    return `Rounding error blurs this fit, so another solver may find other support vectors. ${cure}`;
  }
  return "";
}

/** @type {(scene: Scene) => string} */
export function scalingIn({ scaling, mode, kernel }) {
  if (!scaling) return "";
  const own = kernel === "linear" ? " The picture, w and b keep your units." : "";
  return mode === "regression"
    ? `The machine sees the feature standardised, but not the target.${own}`
    : `The machine sees both features standardised, and measures its margin so.${own}`;
}

/**
 * What the reader should know about an odd fit; nothing for an ordinary one.
 * @type {(fit: Fit) => string}
 */
export function troubleWith(fit) {
  const { scene, state, machines } = fit;
  if (scene.points.length === 0) return "";
  if (state === "empty") return "Only one class so far. Pick another class, and add a point of it.";
  if (state === "solving" || state === "stalled") return "";
  const flat = machines.length === 1 && machines[0].isFlat();
  const clash = (flat || state === "inseparable") && classifies(scene) && hasContradiction(scene);
  if (clash) return "Points of different classes coincide, and no decision boundary can part them.";
  if (state === "inseparable") {
    return "No hard margin exists, or it is too thin to find. Move a point, or turn off the hard margin.";
  }
  if (flat) {
    if (scene.mode === "regression") return "The best curve is flat here: w = 0.";
    if (classifies(scene))
      return "The best w is 0 here: the decision value is the same everywhere, so there is no boundary.";
    return "The best w is 0 here, so there is no boundary. Try the RBF kernel.";
  }
  const [x, y] = scene.points[0];
  if (scene.points.every((point) => point[0] === x && point[1] === y)) {
    return "All the points are in one place. Add another somewhere else.";
  }
  if (scene.mode === "multiclass" && machines.length === 1) {
    return "Two classes need only one machine. Pick a third class, and add a point of it.";
  }
  return "";
}
