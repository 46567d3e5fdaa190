// One formula that is asked for: its symbols, what is known of them, and the worlds that it is marked in.

import { allValues, refuel } from "./evaluate.js";
import { freeIn } from "./indices.js";
import { Reader, isConditions } from "./lines.js";
import { inOneSpelling, splitAt } from "./signs.js";
import { Scope, Unclear, isFunction } from "./symbols.js";
import { symbolsIn } from "./trees.js";
import { POINTS, SLACK, World, worldsWhere } from "./worlds.js";

/**
 * @typedef {import("./trees.js").Tree} Tree
 * @typedef {import("./worlds.js").Condition} Condition
 * @typedef {import("./lines.js").Expression} Expression
 *
 * @typedef {object} FormulaRule Every text is the author's, in TeX.
 * @property {string} key
 * @property {string} uses The symbols that an answer may have.
 * @property {string[]} [slips]
 * @property {string[]} [given] Definitions and conditions that hold in every world.
 * @property {Record<string, string>} [symbols] The kinds of the question's own symbols.
 * @property {string[]} [earlier] The keys of a derivation's earlier steps.
 * @property {string} [others] The symbols of those steps.
 */

const [FEWEST_WORLDS, MOST_WORLDS, MOST_DRAWS] = [12, 40, 400];

export class Problem {
  /** @type {Tree[]} Each max, min or test of the key that no world takes one side of. */
  oneSided = [];

  /** @param {FormulaRule} rule */
  constructor(rule) {
    refuel();
    this.scope = new Scope(rule.uses, rule.symbols, rule.others);
    this.asConditions = isConditions(rule.key);
    /** @type {import("./worlds.js").Laws} */
    this.laws = {
      scope: this.scope,
      definitions: new Map(),
      conditions: [],
      unsigned: new Set(),
      // A bound is tested only by values that would pass it.
      scales: this.asConditions ? [1, 0.15, 3, 0.5, 12, 1, 0.05] : [1, 0.4, 1.8],
    };
    for (const text of rule.given ?? []) {
      for (const condition of this.authors(text, true).conditions) this.assume(condition);
    }
    const earlier = (rule.earlier ?? [])
      .filter(isConditions)
      .flatMap((text) => this.authors(text, true).conditions.filter(({ op }) => op === "="));
    this.key = this.authors(rule.key, this.asConditions);
    this.slips = (rule.slips ?? []).map((text) => this.authors(text, this.asConditions));
    this.defineTheRest();
    this.scope.open = false;
    if (this.asConditions) this.assumeAllButTheKey(earlier);
    else for (const condition of earlier) this.assume(condition);
    /** For conditions, these are points at which the key holds. */
    this.worlds = this.asConditions ? this.pointsOf(this.key.conditions) : this.drawWorlds();
    if (this.worlds.length < FEWEST_WORLDS / 2) throw new Unclear("worlds", rule.key);

    /** Worlds in which no condition need hold. */
    this.anywhere = [0, 1, 2, 3].map((seed) => new World(this.laws, seed));

    const trees = this.asConditions ? this.key.conditions : this.key.sides;
    const used = trees.flatMap(({ tree }) => freeIn(tree));
    const [left, sign, , more] = splitAt(inOneSpelling(rule.key), "=≤≥<>,;");
    const isSolved = sign === "=" && !more && /^\p{L}\S{0,4}$/u.test(left);
    this.outline = {
      free: [...new Set(trees.flatMap(({ free }) => free))],
      rows: this.scope.rows.filter((one) => used.includes(one)),
      size: this.asConditions ? undefined : this.valuesOf(this.key.sides[0], this.worlds[0]).length,
      subject: isSolved ? left : undefined,
    };
  }

  /** @type {(text: string, asConditions: boolean) => import("./lines.js").Line} */
  authors(text, asConditions) {
    const lines = new Reader(new World(this.laws, 0)).lines(
      text.replaceAll("\n", " "),
      asConditions,
    );
    const [line] = lines;
    const fault = lines.length === 1 ? line.fault : new Unclear("unfinished");
    if (fault) throw Object.assign(fault, { within: text });
    return line;
  }

  /** @type {(node: Tree) => string[]} Its symbols, and those that they are defined by. */
  restsOn(node) {
    return symbolsIn(node).flatMap((name) => {
      const definition = this.laws.definitions.get(name);
      return [name, ...(definition ? this.restsOn(definition.right) : [])];
    });
  }

  /** @param {Condition} condition One that gives a symbol in terms of others defines it. */
  assume(condition) {
    const [left, right] = condition.tree.kids;
    const { symbol, kids } = left.type === "entry" ? left.kids[0] : left;
    const indices = left.indices ?? [];
    const isWhole =
      symbol?.axes === indices.length &&
      new Set(indices).size === condition.free.length &&
      condition.free.every((one) => indices.includes(one)) &&
      condition.free.length === indices.length &&
      (!isFunction(symbol) || kids.every((kid) => kid.symbol && !kid.symbol.axes));
    const isNew = isWhole && !this.laws.definitions.has(symbol.name);
    if (condition.op === "=" && isNew && !this.restsOn(right).includes(symbol.name)) {
      this.laws.definitions.set(symbol.name, { left, right });
    } else this.laws.conditions.push(condition);
  }

  /** K, k and f mean what they do in the book, unless the question says otherwise. */
  defineTheRest() {
    const { definitions } = this.laws;
    if (definitions.has("K_")) throw new Unclear("gram");
    const isOpen = (/** @type {string} */ name) =>
      this.scope.known.has(name) && !definitions.has(name);
    const define = (/** @type {string} */ text) =>
      this.assume(this.authors(text, true).conditions[0]);
    if (isOpen("K_")) this.scope.known.add("x_");
    if (isOpen("K_")) define("K_{qr} = k(x_q, x_r)");
    if (isOpen("k") && this.scope.get("k").kind === "kernel") define("k(x, z) = φ(x)·φ(z)");
    if (isOpen("f")) define(`f(x) = w·${this.scope.known.has("φ") ? "φ(x)" : "x"} + b`);
  }

  /**
   * A world must not grant what is asked for. So of the earlier steps, and of the signs of the
   * multipliers and slacks, it grants only those that the key does not imply.
   * @param {Condition[]} earlier
   */
  assumeAllButTheKey(earlier) {
    const signed = this.scope.inPlay.filter(({ kind }) => kind === "nonnegative");
    this.laws.unsigned = new Set(signed.map(({ name }) => name));
    const points = this.pointsOf(this.key.conditions, POINTS / 2);
    for (const { name } of signed.filter((one) => this.scope.allowed.has(one.name))) {
      const isOpen = points.some((world) =>
        (world.drawn.get(name) ?? [-1]).some((one) => one < -SLACK),
      );
      if (isOpen) this.laws.unsigned.delete(name);
    }
    for (const one of earlier) if (points.some((world) => world.breaks(one))) this.assume(one);
  }

  /** @type {(conditions: Condition[], count?: number) => World[]} */
  pointsOf(conditions, count = POINTS) {
    return [...worldsWhere(this.laws, conditions, count)];
  }

  /** @type {(expression: Expression, world: World) => number[]} */
  valuesOf({ tree, free }, world) {
    return allValues(tree, free, world);
  }

  /** Draw worlds in which the key is defined, until they fall on both sides of each of its kinks. */
  drawWorlds() {
    /** @type {Map<Tree, Set<number>>} */
    const sides = new Map();
    const worlds = [];
    for (const world of worldsWhere(this.laws, [], MOST_DRAWS, MOST_DRAWS)) {
      /** @type {[Tree, number][]} */
      const taken = [];
      world.took = (node, side) => taken.push([node, side]);
      world.values.clear();
      const isDefined = this.valuesOf(this.key.sides[0], world).every((one) => Math.abs(one) < 1e6);
      world.took = undefined;
      const isNews = taken.some(([node, side]) => !sides.get(node)?.has(side));
      if (!isDefined || (worlds.length >= FEWEST_WORLDS && !isNews)) continue;
      worlds.push(world);
      for (const [node, side] of taken) sides.set(node, (sides.get(node) ?? new Set()).add(side));
      this.oneSided = [...sides].flatMap(([node, met]) =>
        met.size < Math.max(node.kids.length, 2) ? [node] : [],
      );
      if (worlds.length >= (this.oneSided.length ? MOST_WORLDS : FEWEST_WORLDS)) break;
    }
    return worlds;
  }

  reader() {
    return new Reader(this.worlds[0], this.outline);
  }
}

/** @type {Map<string, Problem>} */
const problems = new Map();

/** @type {(rule: FormulaRule) => Problem} */
export function problemOf(rule) {
  const name = JSON.stringify(rule);
  const problem = problems.get(name) ?? new Problem(rule);
  if (problems.size > 50) problems.clear();
  problems.set(name, problem);
  refuel();
  return problem;
}
