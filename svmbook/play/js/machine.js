// One kernel machine: its reduction to the solver's problem, and what its answer means.

/** @import { Scene } from "./scene.js" */
/** @import { Features, Kernel } from "./kernel.js" */
/** @import { Problem } from "./smo.js" */
import { penaltyOf, scoreUnit } from "./scene.js";
import { expandOnGrid, featuresOf, gram, kernelValue } from "./kernel.js";
import { Solver } from "./smo.js";
import { accelerate } from "./newton.js";
import { shareTies } from "./ties.js";

/**
 * @typedef {"solving" | "solved" | "stalled" | "inseparable"} State
 *
 * @typedef {object} Task One two-way question, or the only question in regression or with one class.
 * @property {number[]} rows The scene's rows that take part.
 * @property {number[]} targets Their y: ±1, a height, or 0 with one class.
 * @property {number} positive The class that a positive score stands for.
 * @property {number} negative The other class, or −1 for all the rest.
 *
 * @typedef {{beta: number, alpha: number, slack: number, score: number, target: number, kkt: number}} RowFacts
 * `kkt` is 0 for α = 0, 1 for a free support vector and 2 for a bound one.
 */

/** For a fit that follows a moving hand or takes single steps, and for the answer. */
const DRAFT_TOLERANCE = 1e-6;
const TOLERANCE = 1e-9;
/** Rounding error beyond the first can change which rows tie; beyond the second it swamps all. */
const BLUR = 2e-6;
const COARSEST = 1e-3;
/** A feature whose range is under this share of the other's hardly shows in the kernel's digits. */
const FAINTEST = 1e-4;
const MOST_STEPS = 200_000;
const STEPS_A_ROUND = 100;
/** A hard margin is refused once it must be narrower than this share of the data's radius. */
const NARROWEST_ROAD = 2e-3;

/** @type {(values: Float64Array) => number} */
const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export class Machine {
  /**
   * @param {Scene} scene
   * @param {Kernel} kernel
   * @param {Task} task
   * @param {boolean} draft
   * @param {Machine} [previous] A machine to start from, if its β is still feasible.
   */
  constructor(scene, kernel, task, draft, previous) {
    const m = task.rows.length;
    const column = (/** @type {number} */ axis) => task.rows.map((row) => scene.points[row][axis]);
    this.mode = scene.mode;
    this.kernel = kernel;
    this.task = task;
    this.features = featuresOf(kernel, column(0), column(1));
    /** The largest α allowed. */
    this.cap = scene.mode === "one-class" ? 1 / (scene.nu * m) : penaltyOf(scene);
    const problem = this.reduce(scene);
    /** The size of a score: the target's in regression, the kernel's with one class. */
    this.unit = scoreUnit(scene);
    if (scene.mode === "one-class") {
      this.unit = meanOf(problem.p.map((_, i) => problem.K[i * m + i])) / 1000;
    }
    const tol = (draft ? DRAFT_TOLERANCE : TOLERANCE) * this.unit;
    /** @type {Solver} */
    this.solver = new Solver({ ...problem, tol }, this.start(previous));
    /** @type {State} */
    this.state = "solving";
    /** Whether other α are optimal too. */
    this.shared = false;
    this.narrowest = this.cap === Infinity ? NARROWEST_ROAD * this.radius() + 1e-5 : 0;
  }

  /** @type {(scene: Scene) => Omit<Problem, "tol">} */
  reduce({ mode, epsilon }) {
    const K = gram(this.kernel, this.features);
    const p = Float64Array.from(this.task.targets);
    const tube = mode === "regression";
    return {
      K,
      p,
      epsilon: tube ? epsilon : 0,
      lo: p.map((y) => (tube || y < 0 ? -this.cap : 0)),
      hi: p.map((y) => (tube || y >= 0 ? this.cap : 0)),
    };
  }

  /** @type {(previous?: Machine) => Float64Array} */
  start(previous) {
    const { targets } = this.task;
    const alike =
      previous?.state !== "inseparable" &&
      previous?.state !== "stalled" &&
      previous?.mode === this.mode &&
      previous.kernel.kind === this.kernel.kind &&
      previous.task.targets.length === targets.length &&
      (this.mode === "regression" || previous.task.targets.every((y, i) => y === targets[i]));
    if (alike && previous.cap === this.cap) return previous.solver.beta.slice();
    if (this.mode === "one-class") {
      const full = 1 / this.cap + 1e-9; // Σβ = 1 fills νm rows to the brim, and part of one more.
      return Float64Array.from(targets, (_, i) => {
        if (i + 1 <= full) return this.cap;
        return full - i > 2e-9 ? 1 - i * this.cap : 0;
      });
    }
    if (alike && previous.cap + this.cap < Infinity) {
      return previous.solver.beta.map((value) => (value / previous.cap) * this.cap);
    }
    return new Float64Array(targets.length);
  }

  /** One SMO step; null if there was none left to take. */
  step() {
    const move = this.solver.step();
    this.judge();
    return move;
  }

  /** A fraction of a frame's work. */
  round() {
    let taken = 0;
    while (taken < STEPS_A_ROUND && this.solver.step()) taken++;
    if (taken > 0) accelerate(this.solver);
    this.judge();
    if (this.state === "solved") this.shared = shareTies(this.solver, this.kernel, this.features);
  }

  /** Decide whether to go on. */
  judge() {
    const { solver } = this;
    solver.allowForRounding();
    const tol = solver.tolerance;
    const settled = solver.violation() <= tol;
    if (settled) solver.recompute();
    const overflowed = !solver.residual.every(isFinite);
    // Any dual value is at most ½‖w‖², so it puts a ceiling on a hard margin's width.
    if (Math.sqrt(2 / solver.dual()) < this.narrowest) this.state = "inseparable";
    else if (overflowed || solver.steps >= MOST_STEPS) this.state = "stalled";
    else if (settled && solver.violation() <= 4 * tol) {
      this.state = tol > COARSEST * this.unit ? "stalled" : "solved";
    }
  }

  /** Scores that differ by less than this count as equal. */
  get allowance() {
    return Math.max(100 * this.solver.problem.tol, 4 * this.solver.tolerance);
  }

  /** Whether α is in doubt: rounding is coarse, or one feature is lost beside the other. */
  isBlurred() {
    const { across, up } = this.features;
    const spans = [across, up].map((column) => Math.max(...column) - Math.min(...column));
    const [least, most] = [Math.min(...spans), Math.max(...spans)];
    return this.solver.tolerance > BLUR * this.unit || (least > 0 && least < FAINTEST * most);
  }

  /** Whether every b of an interval is optimal, as can happen with no free support vector. */
  hasLooseBias() {
    const { floor, ceiling } = this.solver.bracket();
    return ceiling - floor > this.allowance;
  }

  /** The greatest distance of a row from the rows' mean, in feature space. */
  radius() {
    const { diagonal, problem } = this.solver;
    const m = diagonal.length;
    const means = diagonal.map((_, i) => meanOf(problem.K.subarray(i * m, (i + 1) * m)));
    const farthest = Math.max(...diagonal.map((k, i) => k - 2 * means[i])) + meanOf(means);
    return Math.sqrt(Math.max(0, farthest));
  }

  /** Whether w = 0, so that the score is the same everywhere. */
  isFlat() {
    const { residual, problem, tolerance } = this.solver;
    return residual.every((value, i) => Math.abs(problem.p[i] - value) <= 10 * tolerance);
  }

  /** A linear machine's w and b in the scene's own units, with rounding error shown as 0. */
  weights() {
    const { features, kernel, solver, allowance } = this;
    const w = [features.across, features.up].slice(0, kernel.planar ? 2 : 1).map((column, k) => {
      const seen = column.reduce((sum, value, i) => sum + value * solver.beta[i], 0);
      const reach = Math.max(...column.map(Math.abs));
      return Math.abs(seen) * reach > allowance ? seen / kernel.scale[k] : 0;
    });
    const b = w.reduce((sum, value, k) => sum - value * kernel.centre[k], solver.bias());
    return { w, b: Math.abs(b) > allowance ? b : 0 };
  }

  /** @type {(places: Features) => Float64Array} */
  scoresAt(places) {
    const { beta } = this.solver;
    const scores = new Float64Array(places.across.length).fill(this.solver.bias());
    for (let i = 0; i < beta.length; i++) {
      if (beta[i] === 0) continue;
      for (let k = 0; k < scores.length; k++) {
        scores[k] += beta[i] * kernelValue(this.kernel, this.features, i, places, k);
      }
    }
    return scores;
  }

  /** @type {(grid: Features) => Float64Array} */
  scoresOn(grid) {
    const { beta, tolerance } = this.solver;
    const b = this.solver.bias();
    if (!this.isFlat()) return expandOnGrid(this.kernel, this.features, beta, b, grid);
    // What is left of w is rounding, whose contours would be a picture of noise.
    const level = Math.abs(b) <= 10 * tolerance ? 0 : b;
    return new Float64Array(grid.across.length * grid.up.length).fill(level);
  }

  /** @returns {{rows: RowFacts[], width: number, gap: number}} */
  report() {
    const { beta, residual, problem } = this.solver;
    const b = this.solver.bias();
    const oneClass = this.mode === "one-class";
    const { allowance } = this;
    let totalSlack = 0;
    const rows = this.task.targets.map((target, i) => {
      const score = target - residual[i] + b;
      let slack = oneClass ? -score : 1 - target * score;
      if (this.mode === "regression") slack = Math.abs(target - score) - problem.epsilon;
      totalSlack += Math.max(0, slack);
      const alpha = Math.abs(beta[i]);
      return {
        beta: beta[i],
        alpha,
        slack: slack > allowance ? slack : 0,
        score: Math.abs(score) > allowance ? score : 0,
        target,
        kkt: alpha === 0 ? 0 : alpha < this.cap ? 1 : 2,
      };
    });
    const squaredNorm = this.isFlat() ? 0 : Math.max(0, this.solver.squaredNorm());
    // Under a hard margin, any slack makes the primal infeasible.
    let penalty = this.cap * totalSlack;
    if (this.cap === Infinity) penalty = rows.some((row) => row.slack > 0) ? Infinity : 0;
    const primal = squaredNorm / 2 + penalty + (oneClass ? b : 0);
    return { rows, width: 2 / Math.sqrt(squaredNorm), gap: Math.abs(primal - this.solver.dual()) };
  }
}
