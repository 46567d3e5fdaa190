// Settings that suit the units of a reader's own rows, as svmbook/play/units.py chooses them. The
// rows stay in those units: standardising changes only what the kernel sees.

/** @import { Limits, Scene } from "./scene.js" */
import { clamp } from "./scene.js";

/** @type {(values: number[]) => [number, number]} The mean and the standard deviation. */
function momentsOf(values) {
  const mean =
    values.reduce((sum, value) => sum + (value - values[0]), 0) / values.length + values[0];
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return [mean || 0, Math.sqrt(squares / values.length) || 0];
}

/** @type {(scene: Scene) => number[][]} Across, then up. */
export const columnsOf = ({ points }) => [0, 1].map((k) => points.map((point) => point[k]));

/** @type {(scene: Scene) => number[][]} */
const featureColumns = (scene) => columnsOf(scene).slice(0, scene.mode === "regression" ? 1 : 2);

/**
 * Whether the features are far from 0, far from a spread of 1, or unlike each other. A few small
 * numbers never are: they are a pencil problem, whose answer standardising would change.
 * @type {(scene: Scene, limits: Limits) => boolean}
 */
export function isAwkward(scene, { plain }) {
  const columns = featureColumns(scene);
  const largest = Math.max(...columns.flat().map(Math.abs));
  const pencil = scene.points.length <= plain.rows && largest >= 1 && largest <= plain.size;
  const moments = columns.map(momentsOf).filter(([, sd]) => sd > 0);
  if (pencil || moments.length === 0) return false;
  const spreads = moments.map(([, sd]) => sd);
  const [least, most] = [Math.min(...spreads), Math.max(...spreads)];
  const far = columns.map(momentsOf).some(([mean]) => Math.abs(mean) > plain.offset * most);
  return far || Math.max(most, 1 / least, most / least) > plain.ratio;
}

/**
 * The scene standardised or not, with a γ to match.
 * @type {(scene: Scene, standardise: boolean, limits: Limits) => Scene}
 */
export function withScaling(scene, standardise, limits) {
  const variances = featureColumns(scene).map((values) => {
    const [, sd] = momentsOf(values);
    return standardise ? Math.sign(sd) : sd ** 2;
  });
  const gamma = 1 / (variances.reduce((sum, value) => sum + value) || 1);
  const changed = { ...scene, gamma: clamp(Number(gamma.toPrecision(2)), ...limits.ranges.gamma) };
  delete changed.scaling;
  if (!standardise) return changed;
  const moments = columnsOf(scene).map(momentsOf);
  return { ...changed, scaling: moments.map(([mean, sd]) => [mean, sd || 1]) };
}

/**
 * The scene with the settings that a first fit of its rows should have. In regression C and ε are
 * in the target's units.
 * @type {(scene: Scene, limits: Limits) => Scene}
 */
export function suited(scene, limits) {
  const spread = (scene.mode === "regression" && momentsOf(columnsOf(scene)[1])[1]) || 1;
  const power = Math.round(Math.log10(spread));
  return {
    ...withScaling(scene, isAwkward(scene, limits), limits),
    C: clamp(Number(`1e${power}`), ...limits.ranges.C),
    epsilon: Number((0.1 * spread).toPrecision(1)),
  };
}
