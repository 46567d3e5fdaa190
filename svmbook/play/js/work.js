// The button that opens a small scene in "Work my problem".

/** @import { Editor } from "./editor.js" */
/** @import { Scene } from "./scene.js" */
import { problemAddress } from "../../working/js/address.js";
import { box, button, setShown } from "./dom.js";
import { labelOf } from "./scene.js";

/** As in svmbook/working/problem.py. */
const MOST_WORKED = 12;

/** @param {Scene} scene That page does not standardise, so it would solve another problem. */
const canBeWorked = ({ mode, scaling, points }) =>
  mode === "binary" && !scaling && points.length > 0 && points.length <= MOST_WORKED;

/** @param {Scene} scene */
export function workAddress(scene) {
  const { kernel, hard, C, degree, gamma, points } = scene;
  return problemAddress({
    kernel: `${["linear", "poly", "rbf"].indexOf(kernel)}`,
    soft: `${Number(!hard)}`,
    ...(hard ? {} : { C: `${C}` }),
    ...(kernel === "poly" ? { degree: `${degree}`, coef0: "1" } : {}),
    ...(kernel === "linear" ? {} : { gamma: `${gamma}` }),
    rows: points.map((point) => [point[0], point[1], labelOf(scene, point) ? 1 : -1]).join(";"),
  });
}

/** @type {(editor: Editor, page?: string) => {element: HTMLElement, sync: () => void}} */
export function buildWorkButton(editor, page) {
  const opens = () => window.open(page + workAddress(editor.scene), "_blank");
  const element = box("pg-buttons", button("Work it out by hand", opens));
  return { element, sync: () => setShown(element, Boolean(page) && canBeWorked(editor.scene)) };
}
