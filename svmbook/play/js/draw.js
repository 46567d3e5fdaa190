// Paint the picture: the grid, the fit's field, the rows, and whatever is being pointed at.

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./field.js" */
/** @import { Fit, Summary } from "./fit.js" */
/** @import { Palette } from "./marks.js" */
import { clamp, classifies, labelOf } from "./scene.js";
import { traceMarker } from "./marks.js";

/**
 * @typedef {{fit: Fit, field: Field, summary: Summary}} Result
 *
 * @typedef {object} Look
 * @property {Palette} palette
 * @property {number} side The square canvas's side, in CSS pixels.
 * @property {number} [ratio] Device pixels to one of those; by default the screen's.
 *
 * @typedef {object} Easel
 * @property {CanvasRenderingContext2D} pen
 * @property {Palette} palette
 * @property {number} side In CSS pixels.
 * @property {number} size The same in device pixels.
 * @property {number} unit The width of a fine line, which grows with the picture.
 * @property {(x: number, y: number) => [number, number]} toPixels
 */

/** @type {(low: number, high: number) => number[]} Round numbers, about seven of them. */
function ticksBetween(low, high) {
  const rough = (high - low) / 9;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / gap);
  const ticks = Array.from({ length: 10 }, (_, k) => Number(((first + k) * gap).toPrecision(14)));
  return ticks.filter((tick) => Math.abs(tick - (low + high) / 2) < 0.45 * (high - low));
}

/** @type {(easel: Easel, view: number[]) => void} */
export function paintAxes({ pen, palette, size, unit, toPixels }, [left, right, bottom, top]) {
  const label = (/** @type {number} */ tick) => String(tick).replace("-", "−");
  const hair = Math.max(1, Math.round(unit / 2));
  pen.font = `${11 * unit}px ${palette.font}`;
  pen.fillStyle = palette.muted;
  pen.textAlign = "center";
  pen.textBaseline = "bottom";
  for (const tick of ticksBetween(left, right)) {
    const [x] = toPixels(tick, 0);
    pen.globalAlpha = 0.16;
    pen.fillRect(Math.round(x), 0, hair, size - 18 * unit);
    pen.globalAlpha = 1;
    pen.fillText(label(tick), x, size - 4 * unit, size / 10);
  }
  pen.textAlign = "left";
  pen.textBaseline = "middle";
  for (const tick of ticksBetween(bottom, top)) {
    const [, y] = toPixels(0, tick);
    if (y < 23 * unit) continue; // The axis's name goes there.
    pen.globalAlpha = 0.16;
    pen.fillRect(9 * unit + pen.measureText(label(tick)).width, Math.round(y), size, hair);
    pen.globalAlpha = 1;
    pen.fillText(label(tick), 5 * unit, y);
  }
}

/** @type {(easel: Easel, field: Field) => void} */
export function paintRegions({ pen, palette, size }, field) {
  pen.save();
  pen.scale(size, size);
  for (const { path, label, strength } of field.regions) {
    // Mixed beforehand, because an opaque fill is much cheaper than a translucent one.
    pen.fillStyle = `color-mix(in srgb, ${palette.classes[label]} ${strength}%, ${palette.paper})`;
    pen.fill(path, "evenodd");
  }
  pen.restore();
}

/** @type {(easel: Easel, field: Field, finished: boolean) => void} */
export function paintLines({ pen, palette, size, unit }, field, finished) {
  const fine = unit / size;
  pen.save();
  pen.scale(size, size);
  pen.strokeStyle = palette.muted;
  pen.lineWidth = fine;
  if (field.contested) {
    pen.save();
    pen.clip(field.contested, "evenodd");
    pen.globalAlpha = 0.45;
    for (let x = 0; x < 2; x += 8 * fine) {
      pen.beginPath();
      pen.moveTo(x, 0);
      pen.lineTo(x - 1, 1);
      pen.stroke();
    }
    pen.restore();
  }
  pen.globalAlpha = 0.8;
  for (const path of field.duels) pen.stroke(path);
  pen.globalAlpha = finished ? 1 : 0.45;
  pen.strokeStyle = palette.ink;
  pen.lineWidth = 2.2 * fine;
  for (const path of field.boundaries) pen.stroke(path);
  pen.lineWidth = 1.2 * fine;
  pen.setLineDash([6 * fine, 4.5 * fine]);
  for (const path of field.edges) pen.stroke(path);
  pen.restore();
}

/**
 * Join each row with slack to its edge. Only an ε-tube and a linear margin have such a segment.
 * @type {(easel: Easel, fit: Fit, summary: Summary) => void}
 */
function paintSlack({ pen, palette, unit, toPixels }, fit, summary) {
  const { mode, kernel, points } = fit.scene;
  const straight = classifies(fit.scene) && kernel === "linear" && fit.machines.length === 1;
  if (!fit.drawable || !(mode === "regression" || (straight && !fit.machines[0].isFlat()))) return;
  const [wx, wy = 0] = fit.machines[0].weights().w;
  // The shortest way to the edge, as the machine measures distance.
  const [dx, dy] = [wx, wy].map((value, k) => value * fit.kernel.scale[k] ** 2);
  pen.strokeStyle = palette.accent;
  pen.lineWidth = 1.6 * unit;
  summary.rows.forEach(({ facts: [facts] }, row) => {
    if (!facts?.slack) return;
    const [x, y] = points[row];
    const along = (facts.target * facts.slack) / (wx * dx + wy * dy);
    const down = Math.sign(facts.target - facts.score) * facts.slack;
    pen.beginPath();
    pen.moveTo(...toPixels(x, y));
    pen.lineTo(...(straight ? toPixels(x + along * dx, y + along * dy) : toPixels(x, y - down)));
    pen.stroke();
  });
}

/** @type {(easel: Easel, count: number) => number} Marks shrink as they grow in number. */
const markRadius = ({ unit, side }, count) =>
  clamp(14 / count ** 0.25, 3.2, 5.6) * unit * Math.min(1, Math.sqrt(side / 450));

/** @type {(easel: Easel, marks: {x: number, y: number, label: number, kkt: number}[]) => void} */
export function paintMarks(easel, marks) {
  const { pen, palette, unit, toPixels } = easel;
  const radius = markRadius(easel, marks.length);
  pen.lineJoin = "miter";
  // Support vectors go on top, and the free ones, which are few, on top of all.
  for (const layer of [0, 2, 1]) {
    for (const { x, y, label, kkt } of marks) {
      if (kkt !== layer) continue;
      const at = toPixels(x, y);
      traceMarker(pen, palette.markers[label], ...at, radius + 0.7 * unit);
      pen.fillStyle = palette.paper;
      pen.fill();
      traceMarker(pen, palette.markers[label], ...at, radius);
      pen.fillStyle = palette.classes[label];
      pen.fill();
      if (kkt === 0) continue;
      traceMarker(pen, kkt === 1 ? "o" : "s", ...at, radius * (kkt === 1 ? 2 : 1.75));
      pen.strokeStyle = palette.ink;
      pen.lineWidth = (kkt === 1 ? 1.6 : 0.9) * unit;
      pen.stroke();
    }
  }
}

/** @type {(easel: Easel, names: string[]) => void} Inside the frame, each at its axis's far end. */
function paintAxisNames({ pen, palette, size, unit }, [across, up]) {
  pen.font = `600 ${13 * unit}px ${palette.font}`;
  pen.textBaseline = "middle";
  pen.fillStyle = palette.ink;
  pen.strokeStyle = palette.paper;
  pen.lineWidth = 3 * unit;
  /** @type {(text: string, align: CanvasTextAlign, x: number, y: number) => void} */
  const write = (text, align, x, y) => {
    pen.textAlign = align;
    pen.strokeText(text, x, y, 0.9 * size);
    pen.fillText(text, x, y, 0.9 * size);
  };
  write(`${across} →`, "right", size - 6 * unit, size - 27 * unit);
  write(`↑ ${up}`, "left", 5 * unit, 11 * unit);
}

/** @type {(easel: Easel, fit: Fit, editor: Editor) => void} */
function paintHighlights(easel, { scene, move }, editor) {
  const { pen, palette, unit, toPixels } = easel;
  const radius = markRadius(easel, scene.points.length);
  const pair = move ? [move.i, move.j].map((k) => move.machine.task.rows[k]) : [];
  const places = [...pair, editor.row]
    .filter((row) => row >= 0)
    .map((row) => toPixels(scene.points[row][0], scene.points[row][1]));
  pen.fillStyle = pen.strokeStyle = palette.accent;
  pen.lineWidth = 2 * unit;
  for (const at of places) {
    traceMarker(pen, "o", ...at, 2 * radius + 6 * unit);
    pen.globalAlpha = 0.2;
    pen.fill();
    pen.globalAlpha = 1;
    pen.stroke();
  }
  if (editor.cursor) {
    const [x, y] = toPixels(...editor.cursor);
    pen.fillRect(x - 12 * unit, y - unit, 24 * unit, 2 * unit);
    pen.fillRect(x - unit, y - 12 * unit, 2 * unit, 24 * unit);
  }
}

/**
 * Size and clear the canvas.
 * @type {(canvas: HTMLCanvasElement, look: Look, view: number[]) => Easel}
 */
export function easelOn(canvas, { palette, side, ratio = devicePixelRatio }, view) {
  const size = Math.round(side * ratio);
  if (canvas.width !== size || canvas.height !== size) canvas.width = canvas.height = size;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.lineJoin = "bevel";
  pen.fillStyle = palette.paper;
  pen.fillRect(0, 0, size, size);
  return {
    pen,
    palette,
    side,
    size,
    unit: ratio * Math.max(0.9, side / 500),
    toPixels: (x, y) => [
      (size * (x - view[0])) / (view[1] - view[0]),
      (size * (view[3] - y)) / (view[3] - view[2]),
    ],
  };
}

/** @type {(canvas: HTMLCanvasElement, look: Look, result: Result, editor?: Editor) => void} */
export function paint(canvas, look, { fit, field, summary }, editor) {
  const { scene } = fit;
  const easel = easelOn(canvas, look, scene.view);
  const marks = summary.rows.map(({ kkt, wrong }, row) => {
    const point = scene.points[row];
    const flagged = scene.mode === "one-class" && wrong;
    const label = classifies(scene) ? labelOf(scene, point) : Number(flagged);
    return { x: point[0], y: point[1], label, kkt };
  });
  paintRegions(easel, field);
  paintAxes(easel, scene.view);
  paintLines(easel, field, fit.state === "solved");
  if (scene.axes) paintAxisNames(easel, scene.axes);
  paintSlack(easel, fit, summary);
  paintMarks(easel, marks);
  if (editor) paintHighlights(easel, fit, editor);
}
