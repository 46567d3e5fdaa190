// The three kernels, between rows and over a whole grid.

/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Kernel
 * @property {Scene["kernel"]} kind
 * @property {number} gamma
 * @property {number} degree
 * @property {[number, number]} centre Subtracted from every place before the kernel sees it.
 * @property {[number, number]} scale What the place is then divided by.
 * @property {boolean} planar False in regression, where height is the target, not a feature.
 *
 * @typedef {{across: Float64Array, up: Float64Array}} Features
 */

/** @type {(scene: Scene) => Kernel} */
export function kernelOf({ kernel, gamma, degree, mode, view, scaling }) {
  // Centring keeps the digits of rows far from the origin, but it would change a polynomial
  // machine or a linear one-class machine.
  const centred = kernel === "linear" && mode !== "one-class";
  const [across, up] = scaling ?? [0, 2].map((k) => [centred ? (view[k] + view[k + 1]) / 2 : 0, 1]);
  return {
    kind: kernel,
    gamma,
    degree,
    centre: [across[0], up[0]],
    scale: [across[1], up[1]],
    planar: mode !== "regression",
  };
}

/** @type {(kernel: Kernel, xs: ArrayLike<number>, ys: ArrayLike<number>) => Features} */
export function featuresOf({ centre, scale, planar }, xs, ys) {
  return {
    across: Float64Array.from(xs, (x) => (x - centre[0]) / scale[0]),
    up: Float64Array.from(ys, (y) => (planar ? (y - centre[1]) / scale[1] : 0)),
  };
}

/**
 * k between row i of `a` and row j of `b`. The polynomial is (γ x·z + 1)^degree.
 * @type {(kernel: Kernel, a: Features, i: number, b: Features, j: number) => number}
 */
export function kernelValue({ kind, gamma, degree }, a, i, b, j) {
  if (kind === "rbf") {
    const dx = a.across[i] - b.across[j];
    const dy = a.up[i] - b.up[j];
    return Math.exp(-gamma * (dx * dx + dy * dy));
  }
  const dot = a.across[i] * b.across[j] + a.up[i] * b.up[j];
  if (kind === "linear") return dot;
  let power = 1;
  for (let k = 0; k < degree; k++) power *= gamma * dot + 1;
  return power;
}

/**
 * The Gram matrix, row after row.
 * @type {(kernel: Kernel, rows: Features) => Float64Array}
 */
export function gram(kernel, rows) {
  const m = rows.across.length;
  const K = new Float64Array(m * m);
  for (let i = 0; i < m; i++) {
    for (let j = 0; j <= i; j++)
      K[i * m + j] = K[j * m + i] = kernelValue(kernel, rows, i, rows, j);
  }
  return K;
}

/** @type {(n: number) => number} */
const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));

/**
 * Σβᵢk(xᵢ, ·) as a sum of products u(across)·v(up), which is what makes a grid cheap: one product
 * for each RBF support vector, and one for each monomial otherwise.
 * @param {Kernel} kernel
 * @param {Features} rows
 * @param {Float64Array} beta
 * @param {Features} grid
 * @returns {Generator<[Float64Array, Float64Array]>}
 */
function* factors({ kind, gamma, degree }, rows, beta, grid) {
  if (kind === "rbf") {
    for (let i = 0; i < beta.length; i++) {
      if (beta[i] === 0) continue;
      yield [
        grid.across.map((x) => Math.exp(-gamma * (x - rows.across[i]) ** 2)),
        grid.up.map((y) => beta[i] * Math.exp(-gamma * (y - rows.up[i]) ** 2)),
      ];
    }
    return;
  }
  const p = kind === "linear" ? 1 : degree;
  for (let a = 0; a <= p; a++) {
    for (let c = 0; a + c <= p; c++) {
      const ways = factorial(p) / (factorial(a) * factorial(c) * factorial(p - a - c));
      const scale = kind === "linear" ? a + c : ways * gamma ** (a + c);
      const moment = beta.reduce((sum, b, i) => sum + b * rows.across[i] ** a * rows.up[i] ** c, 0);
      yield [grid.across.map((x) => x ** a), grid.up.map((y) => scale * moment * y ** c)];
    }
  }
}

/**
 * Σβᵢk(xᵢ, x) + b at every node of a grid, one line of constant height after another.
 * @type {(kernel: Kernel, rows: Features, beta: Float64Array, b: number, grid: Features) => Float64Array}
 */
export function expandOnGrid(kernel, rows, beta, b, grid) {
  const n = grid.across.length;
  const scores = new Float64Array(n * grid.up.length).fill(b);
  for (const [u, v] of factors(kernel, rows, beta, grid)) addOuterProduct(scores, u, v);
  return scores;
}

/** @type {(sum: Float64Array, u: Float64Array, v: Float64Array) => void} */
function addOuterProduct(sum, u, v) {
  const n = u.length;
  for (let line = 0; line < v.length; line++) {
    const weight = v[line];
    if (Math.abs(weight) < 1e-100) continue; // Subnormal products are slow, and change nothing.
    for (let k = 0, at = line * n; k < n; k++, at++) sum[at] += weight * u[k];
  }
}
