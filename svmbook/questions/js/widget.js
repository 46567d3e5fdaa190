// The entry point in Jupyter: an anywidget that shows the markup which Python gives it.

import { Log } from "./log.js";
import { Outcome } from "./outcome.js";
import { all } from "./parts.js";
import { Asked } from "./question.js";

/**
 * @typedef {object} Model The part of anywidget's model that is used here.
 * @property {(name: string) => any} get
 * @property {(message: unknown) => void} send
 * @property {(event: string, callback: () => void) => void} on
 * @property {(event: string, callback: () => void) => void} off
 */

// Each widget is a module of its own, yet a prediction and its outcome must share what they know.
const notebookLog = (window.svmNotebookLog ??= new Log());

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    /** @type {Asked | Outcome} */
    let piece;
    const draw = () => {
      const focused = el.contains(document.activeElement);
      el.replaceChildren(document.createRange().createContextualFragment(model.get("markup")));
      const [root] = all(el, ".svm-question, .svm-outcome");
      if (root.matches(".svm-outcome")) piece = new Outcome(root, notebookLog);
      else piece = new Asked(root, notebookLog, () => model.send("another"));
      if (focused && piece instanceof Asked) piece.focus();
    };
    const show = () => piece.show();
    el.classList.add("svm-in-jupyter");
    // Or the notebook would take Enter and the letters for its own shortcuts.
    el.dataset.lmSuppressShortcuts = "true";
    // The notebook cancels what Enter would do in an output, so it is done here.
    el.addEventListener("keydown", (press) => {
      const { key, shiftKey, target } = press;
      if (key !== "Enter" || shiftKey || target instanceof HTMLTextAreaElement) return;
      press.preventDefault();
      press.stopPropagation();
      if (target instanceof HTMLInputElement) target.form?.requestSubmit();
      else if (target instanceof HTMLElement) target.click();
    });
    draw();
    model.on("change:markup", draw);
    document.addEventListener("svm-record", show);
    return () => {
      model.off("change:markup", draw);
      document.removeEventListener("svm-record", show);
    };
  },
};
