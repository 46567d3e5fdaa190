// Say whether two formulas are the same: expressions by their values, conditions by where they hold.

import { inner } from "./algebra.js";
import { faultFrom, faultIn } from "./faults.js";
import { Unclear } from "./symbols.js";
import { POINTS, SLACK, worldsWhere } from "./worlds.js";

/**
 * @typedef {import("./problem.js").Problem} Problem
 * @typedef {import("./lines.js").Expression} Expression
 * @typedef {import("./worlds.js").Condition} Condition
 * @typedef {import("./worlds.js").World} World
 * @typedef {import("./faults.js").Fault} Fault
 */

/** How many worlds must give a formula a value. The rest are passed over, as for log(a) + log(b). */
const ENOUGH = 3;

/** @type {(problem: Problem, one: Expression, other: Expression) => boolean} */
export function isEqual(problem, one, other) {
  let defined = 0;
  for (const world of problem.worlds) {
    const [these, those] = [problem.valuesOf(one, world), problem.valuesOf(other, world)];
    const isZero = one.tree.value === 0 || other.tree.value === 0;
    if (these.length !== those.length && !isZero) return false;
    if (![...these, ...those].every(Number.isFinite)) continue;
    const differs = (/** @type {number} */ _, /** @type {number} */ at) => {
      const [a = 0, b = 0] = [these[at], those[at]];
      return Math.abs(a - b) > 1e-7 * (1 + Math.abs(a) + Math.abs(b));
    };
    if (these.some(differs) || those.some(differs)) return false;
    defined++;
  }
  if (defined < ENOUGH) throw new Unclear("undefined");
  return true;
}

/** @type {(problem: Problem, given: Expression) => Fault} */
export function expressionFault(problem, given) {
  const [key] = problem.key.sides;
  if (given.free.length > key.free.length)
    return { reply: "stray", shown: [given.free.join(", ")] };
  const worlds = problem.worlds.slice(0, 5);
  const values = (/** @type {Expression} */ one) =>
    worlds.flatMap((world) => problem.valuesOf(one, world));
  const [right, wrong] = [values(key), values(given)];
  if (right.length !== wrong.length) return { reply: "shape" };
  return (
    faultIn(given.tree, (tree) => values({ ...given, tree }).map((one, at) => one - right[at])) ??
    faultFrom(key.tree, (tree) => values({ ...key, tree }).map((one, at) => one - wrong[at])) ?? {
      reply: "unequal",
    }
  );
}

/** @type {(conditions: Condition[], points: World[]) => Condition | undefined} */
export const firstBroken = (conditions, points) =>
  conditions.find((one) => points.some((world) => world.breaks(one)));

/** @type {(conditions: Condition[], world: World) => boolean} Whether it is on a boundary that they shut out. */
const isShutOut = (conditions, world) =>
  conditions.some((one) => one.op === ">" && world.gaps(one).some((gap) => Math.abs(gap) < SLACK));

/** @type {(problem: Problem, one: Condition, other: Condition) => boolean} */
function isMultiple(problem, one, other) {
  const [these, those] = [one, other].map((it) =>
    problem.anywhere.flatMap((world) => world.gaps(it)),
  );
  if (these.length !== those.length || (one.op === "=") !== (other.op === "=")) return false;
  const factor = inner(these, those) / inner(those, those);
  const isOfSign = (one.op === "=" ? Math.abs(factor) : factor) > SLACK;
  return isOfSign && these.every((gap, at) => Math.abs(gap - factor * those[at]) < 1e-8);
}

/** @type {(problem: Problem, these: Condition[], those: Condition[]) => boolean} */
export function isRewriting(problem, these, those) {
  /** @type {(some: Condition[], others: Condition[]) => boolean} */
  const isAmong = (some, others) =>
    some.every((one) =>
      others.some((other) => one.op === other.op && isMultiple(problem, one, other)),
    );
  return isAmong(these, those) && isAmong(those, these);
}

/**
 * Two sets of conditions are the same if each holds wherever the other does. So order, scaling,
 * substitution and a condition that follows from the rest make no difference.
 * @type {(problem: Problem, given: Condition[]) => string} How they differ from the key.
 */
export function difference(problem, given) {
  const [aim, points] = [problem.key.conditions, problem.worlds];
  if (firstBroken(given, points)) return "excess";
  const unmatched = aim.filter((one) => !given.some((other) => isMultiple(problem, one, other)));
  let tried = 0;
  for (const world of unmatched.length ? worldsWhere(problem.laws, given, POINTS) : []) {
    if (firstBroken(unmatched, [world])) return "lacking";
    tried++;
  }
  if (unmatched.length && tried < ENOUGH) throw new Unclear("unsolved");
  return points.some((world) => isShutOut(given, world) !== isShutOut(aim, world)) ? "strict" : "";
}

/** @type {(problem: Problem, broken: Condition) => Fault} */
export function conditionFault(problem, broken) {
  const { shown, op, tree } = broken;
  if (op !== "=") {
    const reversed = { ...broken, tree: { ...tree, kids: [...tree.kids].reverse() } };
    return { reply: firstBroken([reversed], problem.worlds) ? "excess" : "reversed", shown };
  }
  /** @type {(one: Condition, points: World[]) => import("./faults.js").Errors} */
  const errors = (one, points) => (node) =>
    points.slice(0, 8).flatMap((world) => world.gaps({ ...one, tree: node }));
  let fault = faultIn(tree, errors(broken, problem.worlds));
  const [key, ...more] = problem.key.conditions;
  if (!fault && !more.length)
    fault = faultFrom(key.tree, errors(key, problem.pointsOf([broken], 6)));
  return fault ? { shown: more.length ? shown : undefined, ...fault } : { reply: "excess", shown };
}
