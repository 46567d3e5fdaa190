// The tools above the picture, and the buttons and legend beneath it.

/** @import { Editor } from "./editor.js" */
import { className, classesOnOffer, classifies, hasSeveralMachines } from "./scene.js";
import { box, button, make, setAttribute, setShown, setText } from "./dom.js";
import { segments } from "./controls.js";
import { markerIcon } from "./marks.js";

/** @param {Editor} editor */
export function buildToolbar(editor) {
  const { markers, limits } = editor.setup;
  const labels = { ...markers.map(() => ""), move: "Move", relabel: "Relabel", erase: "Erase" };
  const tools = segments("Tool", /** @type {{}} */ (labels), (value) =>
    editor.pick(
      value === "move" || value === "relabel" || value === "erase" ? value : Number(value),
    ),
  );
  markers.forEach((marker, k) => tools.options[k].prepend(markerIcon(marker, k)));
  const undo = button("Undo", () => editor.undo());
  const reset = button("Reset", () => editor.reset());
  const clear = button("Clear", () => editor.edit({ ...editor.scene, points: [] }));
  return {
    tools: box("pg-toolbar", tools.element),
    buttons: box("pg-buttons", undo, clear, reset),
    sync() {
      const { scene } = editor;
      const offered = classesOnOffer(scene, limits);
      markers.forEach((_, k) => {
        const [, input, text] = tools.options[k].children;
        const name = classifies(scene) && k < offered ? className(scene, k) : "";
        setShown(tools.options[k], k < offered);
        setText(text, name || "Add");
        setAttribute(input, "aria-label", `Add ${name}`.trim());
      });
      setShown(tools.options[markers.length + 1], classifies(scene));
      tools.mark(String(editor.tool));
      // Not `disabled`, which would drop the keyboard's focus at the last undo.
      setAttribute(undo, "aria-disabled", editor.history.length === 0);
    },
  };
}

/** @param {Editor} editor */
export function buildLegend(editor) {
  /** @type {(mark: string | HTMLElement, text: string) => HTMLElement} */
  const entry = (mark, text) =>
    make(
      "span",
      {},
      typeof mark === "string" ? make("span", { class: `pg-key-${mark}` }) : mark,
      text,
    );
  const slack = entry("slack", "slack ξ");
  const flagged = entry(markerIcon(editor.setup.markers[1], 1), "outlier");
  const tie = entry("hatch", "tied vote");
  const unclaimed = entry("hatch", "gap or overlap");
  const supports = [entry("free", "free SV"), entry("bound", "bound SV")];
  return {
    element: box("pg-legend", ...supports, slack, flagged, tie, unclaimed),
    sync() {
      const { scene } = editor;
      const several = hasSeveralMachines(scene);
      const soft = !(scene.hard && classifies(scene));
      const straight = classifies(scene) && scene.kernel === "linear" && !several;
      setShown(supports[1], soft);
      setShown(slack, scene.mode === "regression" || (straight && soft));
      setShown(flagged, scene.mode === "one-class");
      setShown(tie, several && scene.multiclass === "ovo");
      setShown(unclaimed, several && scene.multiclass === "ovr");
    },
  };
}
