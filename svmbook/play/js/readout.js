// The numbers beside the picture, the hint beneath it, and the card over the row pointed at.

/** @import { Editor } from "./editor.js" */
/** @import { Fit, Summary } from "./fit.js" */
import { box, make, setShown, setText } from "./dom.js";
import { hasSeveralMachines } from "./scene.js";
import { buildSolution } from "./solution.js";
import {
  doubtAbout,
  factsOf,
  scalingIn,
  stepReport,
  tieIn,
  totalsOf,
  troubleWith,
} from "./words.js";

/** @type {(editor: Editor) => string} What a click or a drag would do now. */
function hintFor({ tool, scene, setup }) {
  const { length } = scene.points;
  if (length === 0) {
    const first = typeof tool === "number" ? "Click" : "Pick the first tool above, then click";
    return `No points yet. ${first} or tap the picture to add some.`;
  }
  if (tool === "relabel") return "Click or tap a point to change its class.";
  if (tool === "erase") return "Click or tap a point, or sweep over several, to erase them.";
  if (tool === "move") return "Drag a point to move it. Point at it, or tap it, for its numbers.";
  if (length >= setup.limits.points) return "Drag a point to move it. There is no room for more.";
  return "Drag a point to move it. Click or tap an empty spot to add one.";
}

/** @param {Editor} editor */
export function buildReadout(editor) {
  const cells = Array.from({ length: 6 }, () => [make("dt", {}, "\u00a0"), make("dd")]);
  const entries = cells.map((cell) => box("", ...cell));
  const totals = make("dl", { class: "pg-totals" });
  const doubt = box("pg-doubt pg-news");
  const hint = box("pg-hint", hintFor(editor));
  const tie = box("pg-tie");
  const scaling = box("pg-scaling");
  const solution = buildSolution(editor.changed);
  const card = box("pg-card");
  const voice = make("div", { class: "pg-voice", role: "status" });
  setShown(card, false);
  let speech = "";
  return {
    totals,
    remarks: box("pg-findings", box("pg-remarks", doubt, hint, tie), scaling, solution.element),
    card,
    voice,

    /** Make room for what the scene's fit will show. */
    prepare() {
      const { scene } = editor;
      const count = scene.kernel === "linear" && !hasSeveralMachines(scene) ? 6 : 4;
      if (totals.childElementCount !== count) totals.replaceChildren(...entries.slice(0, count));
      setText(scaling, scalingIn(scene));
      solution.name(scene);
    },

    /**
     * @param {Fit} fit
     * @param {Summary} summary
     * @param {Fit | null} run The stepper's.
     * @param {boolean} resting
     */
    sync(fit, summary, run, resting) {
      solution.sync(fit, summary, resting);
      const lines = totalsOf(fit, summary);
      lines.forEach((line, k) => line.forEach((text, part) => setText(cells[k][part], text)));
      totals.classList.toggle("pg-unfinished", fit.state !== "solved");

      const stepped = run && (run.state === "solving" || fit.state === "solved");
      const state = stepped ? stepReport(run) : troubleWith(fit);
      const news = [state, editor.notice].filter(Boolean).join(" ");
      setText(doubt, run?.state === "solving" ? "" : doubtAbout(fit));
      setText(hint, news || hintFor(editor));
      setText(tie, tieIn(fit));
      hint.classList.toggle("pg-news", news !== "");

      const facts = editor.row < 0 ? [] : factsOf(fit, summary, editor.row);
      if (editor.cursor) facts.unshift(`Cursor at ${editor.cursor.join(", ")}`);
      const place = fit.scene.points[editor.row] ?? editor.cursor;
      setShown(card, Boolean(place));
      if (place) {
        setText(card, facts.join("\n"));
        // In the half of the picture away from the row, so that it hides neither row nor hand.
        const { view } = fit.scene;
        card.classList.toggle("pg-low", 2 * place[1] > view[2] + view[3]);
      }
      const remarks = [doubt.textContent, news, tie.textContent];
      const parts = [...remarks, ...facts, ...lines.map((line) => line.join(": "))];
      speech = parts.filter(Boolean).join(". ").replaceAll(".. ", ". ");
    },

    /** Tell a screen reader, once the reader's hand has come to rest. */
    speak: () => setText(voice, speech),
  };
}
