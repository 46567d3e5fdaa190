// Name what is amiss with a wrong formula: a sign, a factor, or a term too many or too few.

import { inner } from "./algebra.js";
import { Unclear } from "./symbols.js";
import { tree } from "./trees.js";

/**
 * @typedef {import("./trees.js").Tree} Tree
 * @typedef {{reply: string, shown?: (Tree | string)[]}} Fault
 * @typedef {(node: Tree) => number[]} Errors What would all be 0 if this formula were right.
 */

/** @type {(node: Tree, factor: number) => Tree} */
const scaled = (node, factor) =>
  tree("product", [tree("number", [], { value: factor }), node], { signs: ["", ""] });

/**
 * Each term of a formula, however deep, with a way to make the formula with that term scaled.
 * @type {(node: Tree) => {term: Tree, within: string, by: (factor: number) => Tree}[]}
 */
function termsOf(node) {
  /** @type {(at: number, kid: Tree) => Tree} */
  const withKid = (at, kid) => ({
    ...node,
    kids: node.kids.map((one, k) => (k === at ? kid : one)),
  });
  const own = /sum|gap/.test(node.type) ? node.kids : [];
  return [
    ...own.map((term, at) => ({
      term,
      within: node.type,
      by: (/** @type {number} */ factor) => withKid(at, scaled(term, factor)),
    })),
    ...node.kids.flatMap((kid, at) =>
      termsOf(kid).map((one) => ({
        ...one,
        by: (/** @type {number} */ k) => withKid(at, one.by(k)),
      })),
    ),
  ];
}

/** @type {(errors: number[]) => boolean} */
const vanish = (errors) => errors.length > 0 && errors.every((one) => Math.abs(one) < 1e-5);

/** @type {(by: (factor: number) => Tree, errors: Errors) => number | undefined} */
function mendingFactor(by, errorsOf) {
  /** @type {Errors} A term that is scaled may no longer make sense, as the −1 of an inverse. */
  const errors = (node) => {
    try {
      return errorsOf(node);
    } catch (error) {
      if (error instanceof Unclear) return [];
      throw error;
    }
  };
  const [without, whole] = [errors(by(0)), errors(by(1))];
  if (vanish(without)) return 0;
  if (without.length !== whole.length) return undefined;
  const share = whole.map((one, at) => one - without[at]);
  return [-1, -inner(without, share) / inner(share, share)].find((one) => vanish(errors(by(one))));
}

/** @type {(given: Tree, errors: Errors) => Fault | undefined} The one term of an answer that is off. */
export function faultIn(given, errors) {
  const whole = given.type === "gap" ? 0 : mendingFactor((factor) => scaled(given, factor), errors);
  if (whole) return { reply: whole === -1 ? "negated" : "scaled" };
  for (const { term, within, by } of termsOf(given)) {
    const factor = mendingFactor(by, errors);
    if (factor === undefined) continue;
    if (within === "gap" && factor) return { reply: factor === -1 ? "signed" : "weighted" };
    if (within === "gap") continue;
    return {
      reply: factor === -1 ? "termSign" : factor ? "termFactor" : "termExtra",
      shown: [term],
    };
  }
  return undefined;
}

/** @type {(key: Tree, errors: Errors) => Fault | undefined} How the key must be spoilt to give an answer. */
export function faultFrom(key, errors) {
  for (const { within, by } of termsOf(key)) {
    const factor = within === "sum" ? mendingFactor(by, errors) : undefined;
    if (factor !== undefined)
      return { reply: factor === -1 ? "signed" : factor ? "weighted" : "termMissing" };
  }
  return undefined;
}
