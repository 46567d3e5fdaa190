// The controls for the machine and its parameters. Each shows itself only where it applies.

/** @import { Editor } from "./editor.js" */
/** @import { Mode, Scene } from "./scene.js" */
import { classifies } from "./scene.js";
import { withScaling } from "./units.js";
import { box, figure, freshName, make, setAttribute, setShown, setText } from "./dom.js";

/**
 * @typedef {{element: HTMLElement, sync: (scene: Scene) => void}} Control
 *
 * @typedef {object} Track
 * @property {"C" | "gamma" | "degree" | "epsilon" | "nu"} key
 * @property {string} symbol
 * @property {string} meaning
 * @property {(scene: Scene) => [number, number]} ends
 * @property {number} stops
 * @property {boolean} [log]
 */

/** @type {(low: number, high: number) => number} The power of ten by which a view dwarfs a preset's. */
const magnitude = (low, high) => 10 ** Math.round(Math.log10((high - low) / 6));

/** @type {(scene: Scene) => [number, number]} */
function gammaEnds({ view, kernel, mode, scaling }) {
  const up = mode === "regression" ? 0 : magnitude(view[2], view[3]);
  const unit = scaling ? 1 : Math.max(magnitude(view[0], view[1]), up) ** -2;
  return [0.01 * unit, (kernel === "poly" ? 1 : 100) * unit];
}

/** @type {(scene: Scene) => [number, number]} In regression C has the target's units. */
function penaltyEnds({ view, mode }) {
  const unit = mode === "regression" ? magnitude(view[2], view[3]) : 1;
  return [0.01 * unit, 1000 * unit];
}

/** @type {(scene: Scene) => Scene} A γ that suits an RBF can be far too large for a polynomial. */
const withTamedGamma = (scene) =>
  scene.kernel === "poly" ? { ...scene, gamma: Math.min(scene.gamma, gammaEnds(scene)[1]) } : scene;

/** @type {Track[]} */
const TRACKS = [
  {
    key: "C",
    symbol: "C",
    meaning: "penalty on slack",
    ends: penaltyEnds,
    stops: 500,
    log: true,
  },
  {
    key: "gamma",
    symbol: "γ",
    meaning: "kernel scale",
    ends: gammaEnds,
    stops: 400,
    log: true,
  },
  { key: "degree", symbol: "p", meaning: "degree", ends: () => [1, 6], stops: 5 },
  {
    key: "epsilon",
    symbol: "ε",
    meaning: "half the ε-tube’s height",
    ends: ({ view }) => [0, Number((0.4 * (view[3] - view[2])).toPrecision(1))],
    stops: 400,
  },
  {
    key: "nu",
    symbol: "ν",
    meaning: "largest share of outliers",
    ends: () => [0.002, 1],
    stops: 499,
  },
];

/** @type {Record<string, (scene: Scene) => boolean>} */
const APPLIES = {
  mode: () => true,
  data: () => true,
  multiclass: (scene) => scene.mode === "multiclass",
  kernel: () => true,
  C: (scene) => scene.mode !== "one-class" && !(scene.hard && classifies(scene)),
  hard: classifies,
  standardise: () => true,
  gamma: (scene) => scene.kernel !== "linear",
  degree: (scene) => scene.kernel === "poly",
  epsilon: (scene) => scene.mode === "regression",
  nu: (scene) => scene.mode === "one-class",
  step: () => true,
};

/** @type {(editor: Editor, track: Track) => Control} */
function slider(editor, { key, symbol, meaning, ends, stops, log }) {
  const input = make("input", { type: "range", min: "0", max: String(stops), name: key });
  const value = make("b", { "aria-hidden": "true" });
  const [warp, unwarp] = log ? [Math.log, Math.exp] : [Number, Number];
  /** @type {number | null} The value that the thumb last gave; rounding must not move it back. */
  let given = null;
  input.addEventListener("input", () => {
    const [low, high] = ends(editor.scene).map((end) => warp(end));
    const [least, most] = editor.setup.limits.ranges[key];
    const exact = unwarp(low + (input.valueAsNumber / stops) * (high - low));
    given = Math.max(least, Math.min(most, Number(exact.toPrecision(3))));
    editor.edit({ ...editor.scene, [key]: given }, key);
  });
  for (const type of ["pointerup", "blur"]) input.addEventListener(type, () => editor.endGesture());
  const caption = make("span", {}, make("i", {}, symbol), " ", make("small", {}, meaning));
  return {
    element: make("label", { class: "pg-slider" }, caption, value, input),
    sync(scene) {
      const [low, high] = ends(scene).map((end) => warp(end));
      const stop = Math.round((stops * (warp(scene[key]) - low)) / (high - low));
      const near = scene[key] === given && Math.abs(stop - input.valueAsNumber) < 2;
      if (!near && stop !== input.valueAsNumber) input.valueAsNumber = stop;
      setText(value, figure(scene[key]));
      setAttribute(input, "aria-valuetext", figure(scene[key]));
    },
  };
}

/**
 * A row of radio buttons that looks like one switch.
 * @param {string} title
 * @param {Record<string, string>} labels By value.
 * @param {(value: string) => void} choose
 * @returns {{element: HTMLElement, options: HTMLLabelElement[], mark: (value: string) => void}}
 */
export function segments(title, labels, choose) {
  const name = freshName();
  const inputs = Object.keys(labels).map((value) => make("input", { type: "radio", name, value }));
  for (const input of inputs) input.addEventListener("change", () => choose(input.value));
  const options = inputs.map((input) =>
    make("label", {}, input, make("span", {}, labels[input.value])),
  );
  return {
    element: make(
      "div",
      { class: "pg-segments", role: "radiogroup", "aria-label": title },
      ...options,
    ),
    options,
    mark: (value) => inputs.forEach((input) => (input.checked = input.value === value)),
  };
}

/** @type {(editor: Editor, key: "mode" | "kernel" | "multiclass", title: string, labels: Record<string, string>) => Control} */
function switcher(editor, key, title, labels) {
  const { element, mark } = segments(title, labels, (value) => {
    if (key === "mode") editor.switchMode(/** @type {Mode} */ (value));
    else {
      const scene = { ...editor.scene, [key]: value };
      editor.edit(key === "kernel" ? withTamedGamma(scene) : scene);
    }
  });
  return { element, sync: (scene) => mark(scene[key]) };
}

/** @type {(editor: Editor, title: string, holds: (scene: Scene) => boolean, set: (on: boolean) => Scene) => Control} */
function tickBox(editor, title, holds, set) {
  const input = make("input", { type: "checkbox" });
  input.addEventListener("change", () => editor.edit(set(input.checked)));
  return {
    element: make("label", { class: "pg-check" }, input, title),
    sync: (scene) => (input.checked = holds(scene)),
  };
}

/** @type {(editor: Editor) => Control} */
function dataMenu(editor) {
  const { presets } = editor.setup;
  const select = make(
    "select",
    {},
    make("option", { value: "-1", disabled: "" }, "Your own"),
    ...presets.map(({ title }, k) => make("option", { value: String(k) }, title)),
  );
  select.addEventListener("change", () => editor.edit(presets[Number(select.value)].scene));
  return {
    element: make("label", { class: "pg-menu" }, make("span", {}, "Data"), select),
    sync() {
      if (select.value !== String(editor.preset())) select.value = String(editor.preset());
    },
  };
}

/**
 * The controls that the author asked for are on display; the others are folded away.
 * @param {Editor} editor
 * @param {HTMLElement} stepper
 */
export function buildControls(editor, stepper) {
  const [C, ...others] = TRACKS.map((track) => [track.key, slider(editor, track)]);
  const hard = tickBox(
    editor,
    "Hard margin (C = ∞)",
    (scene) => scene.hard,
    (on) => ({ ...editor.scene, hard: on }),
  );
  const standardise = tickBox(
    editor,
    "Standardise",
    (scene) => Boolean(scene.scaling),
    (on) => withScaling(editor.scene, on, editor.setup.limits),
  );
  /** @type {[string, Control][]} */
  const controls = /** @type {[string, Control][]} */ ([
    [
      "mode",
      switcher(editor, "mode", "Machine", {
        binary: "Two classes",
        multiclass: "Many classes",
        regression: "Regression",
        "one-class": "One class",
      }),
    ],
    ["data", dataMenu(editor)],
    ["standardise", standardise],
    [
      "multiclass",
      switcher(editor, "multiclass", "Scheme", { ovo: "One-vs-one", ovr: "One-vs-rest" }),
    ],
    [
      "kernel",
      switcher(editor, "kernel", "Kernel", { linear: "Linear", poly: "Polynomial", rbf: "RBF" }),
    ],
    ["hard", hard],
    C,
    ...others,
    ["step", { element: stepper, sync() {} }],
  ]);
  const open = box("pg-controls");
  const folded = box("pg-controls");
  for (const [key, { element }] of controls) {
    element.dataset.control = key;
    ((editor.setup.controls?.includes(key) ?? true) ? open : folded).append(element);
  }
  const more = make("details", {}, make("summary", {}, "More controls"), folded);
  setShown(more, folded.childElementCount > 0);
  return {
    open,
    more,
    sync() {
      for (const [key, { element, sync }] of controls) {
        setShown(element, APPLIES[key](editor.scene));
        sync(editor.scene);
      }
    },
  };
}
