// The fold after a prediction's lab, which shows what was predicted and whether it was right.

import { make } from "../../play/js/dom.js";
import { Draft } from "./draft.js";
import { all, copyOf, fillIn, lockParts, showVerdicts, verdictsOf } from "./parts.js";
import { noteSolution } from "./standing.js";

export class Outcome {
  /**
   * @param {HTMLElement} root
   * @param {SvmLog} log
   */
  constructor(root, log) {
    const key = root.dataset.key ?? "";
    this.root = root;
    this.draft = new Draft(log, key);
    this.shown = "";
    all(root, "summary")[0].addEventListener("click", () => noteSolution(log, key, 0, "page"));
    this.show();
  }

  show() {
    this.draft.read();
    const { checked, given } = this.draft;
    const committed = checked ? JSON.stringify(given) : "";
    if (committed === this.shown) return;
    this.shown = committed;
    const [form] = all(this.root, ".svm-marked");
    if (!checked) return form.replaceChildren();
    const parts = copyOf(all(this.root, ":scope > template")[0]);
    form.replaceChildren(make("p", { class: "svm-heading" }, "Your prediction"), parts);
    fillIn(form, given);
    showVerdicts(form, verdictsOf(form));
    lockParts(form, true);
  }
}
