// One playground: it joins the parts, and refits and redraws once a frame while anything changes.

/** @import { Scene, Setup } from "./scene.js" */
/** @import { Address } from "./share.js" */
/** @import { Result } from "./draw.js" */
import { box, freshName, make, setAttribute } from "./dom.js";
import { Fit } from "./fit.js";
import { Editor } from "./editor.js";
import { Stepper } from "./stepper.js";
import { fieldOf } from "./field.js";
import { readPalette } from "./marks.js";
import { paint } from "./draw.js";
import { listenToPointer } from "./pointer.js";
import { KEYS, listenToKeyboard } from "./keyboard.js";
import { buildControls } from "./controls.js";
import { buildLegend, buildToolbar } from "./toolbar.js";
import { buildReadout } from "./readout.js";
import { buildSharing } from "./share.js";
import { buildImporter } from "./importer.js";
import { buildWorkButton } from "./work.js";

/** In milliseconds: the solver's share of a frame, and the pause that counts as a hand at rest. */
const SOLVING_TIME = 8;
const REST = 120;
/** The side of a saved picture, in pixels. */
const PICTURE_SIDE = 1600;

export class Playground {
  /**
   * Lay out the controls, so that the playground has its final size. Nothing is solved or drawn
   * until it comes near the screen.
   * @param {HTMLElement} root
   * @param {Setup} setup
   * @param {Address | null} address
   * @param {(scene: Scene) => void} edited Told of each new scene.
   */
  constructor(root, setup, address, edited) {
    this.root = root;
    this.edited = edited;
    this.editor = new Editor(setup, () => this.requestFrame());
    this.stepper = new Stepper(
      () => this.editor.scene,
      () => {
        this.display(this.stepper.fit ?? new Fit(this.editor.scene));
        this.editor.tell("");
      },
    );
    /** @type {Result | null} What is on show. */
    this.result = null;
    /**
     * @type {Fit | null} A draft depends on the edits that led to it. So when the hand rests the
     * scene is solved afresh, as its link would be, and that answer replaces the draft.
     */
    this.answer = null;
    this.awake = false;
    this.sharp = false;
    this.frame = 0;
    this.rest = 0;
    /** @type {{palette: ReturnType<typeof readPalette>, side: number} | null} */
    this.look = null;

    this.canvas = make("canvas", { tabindex: "0", role: "application" });
    this.toolbar = buildToolbar(this.editor);
    this.legend = buildLegend(this.editor);
    this.readout = buildReadout(this.editor);
    this.controls = buildControls(this.editor, box("pg-buttons", this.stepper.start));
    this.importer = buildImporter(root, this.editor);
    this.work = buildWorkButton(this.editor, root.dataset.work);
    this.layOut(address);
    this.syncControls();
    this.listen();

    this.resizes = new ResizeObserver(([{ contentRect }]) => this.restyle(contentRect.width));
    // JupyterLab hides the page while it changes theme, so that is no time to measure the canvas.
    this.themes = new MutationObserver(() => this.restyle(this.look?.side ?? 0));
    this.nearness = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.wake(),
      { rootMargin: "50%" },
    );
    this.nearness.observe(root);
  }

  wake() {
    this.awake = true;
    this.nearness.disconnect();
    this.resizes.observe(this.canvas);
    this.themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    this.themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
    this.requestFrame();
  }

  /** @param {number} side */
  restyle(side) {
    this.look = { palette: readPalette(this.root, this.editor.setup.markers), side };
    this.requestFrame();
  }

  /** @param {Address | null} address */
  layOut(address) {
    const { root, editor, canvas, readout, controls, toolbar } = this;
    const keys = make("ul", { id: freshName() });
    for (const [key, use] of KEYS) keys.append(make("li", {}, make("b", {}, key), ` ${use}.`));
    canvas.setAttribute("aria-label", "The points, and the machine fitted to them");
    canvas.setAttribute("aria-describedby", keys.id);
    const picture = box("pg-picture", canvas, readout.card);
    const beneath = box("pg-beneath", this.legend.element, toolbar.buttons);
    const stage = box(
      "pg-stage",
      toolbar.tools,
      picture,
      this.stepper.bar,
      beneath,
      readout.remarks,
    );
    const panel = box(
      "pg-panel",
      controls.open,
      readout.totals,
      this.work.element,
      controls.more,
      this.importer.element,
      make("details", {}, make("summary", {}, "Keyboard"), keys),
    );
    const fitted = () => this.result?.fit.drawable ?? false;
    const sharing = buildSharing(root, editor, address, fitted, () => this.portrait());
    const live = box("pg-live", stage, panel, sharing, readout.voice);
    const { challenge } = editor.setup;
    if (challenge) live.prepend(box("pg-challenge", make("b", {}, "Challenge "), challenge));
    root.append(live);
    root.classList.add("pg-ready");
  }

  listen() {
    const { root, canvas, editor } = this;
    listenToPointer(canvas, editor);
    listenToKeyboard(canvas, editor, (row) => Boolean(this.result?.summary.rows[row]?.kkt));
    // Keys pressed here are not the notebook's shortcuts, nor the book's page turns.
    root.dataset.lmSuppressShortcuts = "true";
    root.addEventListener("keydown", (event) => {
      const command = event.ctrlKey || event.metaKey;
      if (command && event.key === "z" && !(event.target instanceof HTMLTextAreaElement)) {
        event.preventDefault();
        editor.undo();
      }
      // Page Up and Page Down are what a clicker sends to the slides.
      if (command ? event.key === "z" : !event.key.startsWith("Page")) event.stopPropagation();
    });
  }

  /** The picture at a size fit for a slide, without the pointer's marks. */
  portrait() {
    const canvas = make("canvas");
    if (this.look && this.result) {
      paint(canvas, { ...this.look, side: 500, ratio: PICTURE_SIDE / 500 }, this.result);
    }
    return canvas;
  }

  requestFrame() {
    if (!this.awake) return;
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.solve();
      if (this.result) this.show(this.result);
    });
  }

  /** @type {(fit: Fit, sharp?: boolean) => void} */
  display(fit, sharp = false) {
    this.result = { fit, field: fieldOf(fit, sharp), summary: fit.summary() };
    this.sharp = sharp;
    this.answer = null;
  }

  solve() {
    const { scene } = this.editor;
    const shown = this.result?.fit;
    const fit = shown?.scene === scene ? shown : new Fit(scene, shown);
    if (fit !== shown) {
      this.stepper.leave();
      this.edited(scene);
    }
    if (fit !== shown || (fit.state === "solving" && !this.stepper.midway)) {
      fit.advance(SOLVING_TIME);
      this.display(fit);
      if (fit.state === "solving") this.requestFrame();
    } else if (this.answer) {
      this.answer.advance(SOLVING_TIME);
      if (this.answer.state === "solving") this.requestFrame();
      else this.display(this.answer, true);
    }
  }

  syncControls() {
    const { toolbar, controls, legend, stepper, importer, work } = this;
    for (const part of [toolbar, controls, legend, stepper, importer, work]) part.sync();
    this.readout.prepare();
  }

  /** @param {Result} result */
  show(result) {
    const { root, stepper } = this;
    const { fit, summary } = result;
    this.syncControls();
    this.readout.sync(fit, summary, stepper.fit, this.sharp);
    setAttribute(root, "data-state", stepper.midway ? "stepping" : fit.state);
    if (this.sharp && root.dataset.sharp !== "true") this.speak();
    setAttribute(root, "data-sharp", this.sharp);
    if (this.look?.side) paint(this.canvas, this.look, result, this.editor);

    clearTimeout(this.rest);
    if (this.answer || stepper.timer || (fit.state === "solving" && !stepper.midway)) return;
    this.rest = setTimeout(() => {
      if (this.result !== result) return;
      if (this.sharp) return this.speak();
      if (fit.draft && !stepper.midway) this.answer = new Fit(fit.scene);
      else this.display(fit, true);
      this.requestFrame();
    }, REST);
  }

  speak() {
    if (this.root.matches(":focus-within") || this.editor.notice) this.readout.speak();
  }

  close() {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.rest);
    this.stepper.leave();
    for (const observer of [this.resizes, this.themes, this.nearness]) observer.disconnect();
  }
}
