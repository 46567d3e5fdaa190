// One editable cell: its editor, its buttons and its runs.

/** @import { CodeEditor } from "./editor.js" */
import { button, make, setShown, setText } from "../../play/js/dom.js";
import { Notice, VersionMenu, ignoreSecondTaps } from "../../questions/js/controls.js";
import { noteSolution } from "../../questions/js/standing.js";
import { openEditor } from "./editor.js";
import { Output } from "./output.js";
import { Program } from "./program.js";
import { runInPython } from "./python.js";

const OUTDATED =
  "The book's code here has changed since you edited it. Reset shows the new code, and keeps yours.";

export class Cell {
  /** @type {CodeEditor | undefined} */
  editor;
  /** @type {AbortController | undefined} */
  running;

  /**
   * @param {HTMLElement} root
   * @param {Cell[]} earlier The editable cells above it.
   */
  constructor(root, earlier) {
    const bar = /** @type {HTMLElement} */ (root.querySelector(".svm-python-bar"));
    this.root = root;
    this.earlier = earlier;
    this.about = /** @type {Record<string, string>} */ ({ ...bar.dataset });
    this.input = /** @type {HTMLElement} */ (root.querySelector(".cell_input"));
    this.start = this.code = (this.input.querySelector("pre")?.textContent ?? "").trimEnd();
    /** @type {Program} */
    this.program = new Program(
      svmRecord,
      this.about.key,
      this.start,
      earlier[0]?.program.page ?? [],
    );
    const heading = root.closest("section")?.querySelector("h1, h2, h3, h4");
    this.title = heading?.textContent?.replace(/#$/, "") ?? "";
    this.output = new Output(/** @type {HTMLAnchorElement} */ (bar.querySelector("a")));
    this.runButton = button("Run", () => this.run());
    this.runButton.title = "Shift+Enter";
    this.stopButton = button("Stop", () => this.running?.abort(new Error("Stopped.")));
    this.resetButton = button("Reset", () => this.reset());
    this.meter = make("progress", { "aria-label": "Loading Python", hidden: "" });
    this.status = make("span", { class: "svm-python-status", role: "status" });
    this.notice = new Notice();
    this.versions = new VersionMenu("Your versions", (version) => {
      svmRecord.bringBack(version);
      this.restore();
    });
    ignoreSecondTaps(this.resetButton);
    const indents = [
      this.indentButton("⇤", "Indent less", -1),
      this.indentButton("⇥", "Indent more", 1),
    ];
    bar.replaceChildren(
      this.runButton,
      this.stopButton,
      this.resetButton,
      ...indents,
      this.meter,
      this.status,
      this.versions.element,
      this.notice.element,
    );
    bar.after(this.output.element);
    this.watchSolution();
  }

  /** @type {(sign: string, name: string, direction: 1 | -1) => HTMLButtonElement} */
  indentButton(sign, name, direction) {
    const element = button(sign, () => this.editor?.indent(direction));
    element.title = element.ariaLabel = name;
    // Taking the focus would put a phone's keyboard away.
    element.addEventListener("mousedown", (press) => press.preventDefault());
    return element;
  }

  watchSolution() {
    for (
      let next = this.root.nextElementSibling;
      this.about.check && next;
      next = next.nextElementSibling
    ) {
      if (!next.matches("details")) continue;
      next.querySelector("summary")?.addEventListener("click", () => {
        noteSolution(svmRecord, this.about.key, 0, "page");
      });
    }
  }

  /** Put the editor in the place of the listing. */
  async edit() {
    try {
      const editor = await openEditor({
        code: () => this.code,
        label: `Python code: ${this.title}`,
        changed: (code) => this.keep(code),
        refused: (sentence) => (this.status.textContent = sentence),
        run: () => this.run(),
      });
      this.editor ??= editor;
      this.input.replaceChildren(this.editor.element);
    } catch {
      this.status.textContent = "The editor could not be loaded. Touch the code to try again.";
      this.input.addEventListener("click", () => this.edit(), { once: true });
    }
  }

  /** @param {string} code */
  keep(code) {
    if (code === this.code) return;
    this.code = code;
    this.program.write(code);
    this.root.dataset.stale = "";
    this.refresh();
  }

  /** Show the code that the record has, which another tab or a loaded file may have changed. */
  restore() {
    this.program.read();
    const { code } = this.program;
    if (code !== this.code) {
      this.code = code;
      this.editor?.replace(code);
      this.output.clear();
    }
    this.refresh();
  }

  reset() {
    this.program.reset();
    if (this.program.code !== this.code) this.running?.abort(new Error("Stopped."));
    this.restore();
  }

  /** An edit of an example that the book has since changed, which later cells cannot rely on. */
  get outdated() {
    return !this.about.check && this.program.outdated;
  }

  refresh() {
    const busy = Boolean(this.running);
    if (!busy && document.activeElement === this.stopButton) this.runButton.focus();
    this.runButton.ariaDisabled = String(busy);
    this.stopButton.disabled = !busy;
    this.resetButton.textContent = this.program.setAside ? "Undo reset" : "Reset";
    this.versions.show(this.program.choices);
    this.notice.show(this.code !== this.start && !svmRecord.kept ? svmRecord.notice : "");
    // The book's own output belongs to the book's own code.
    const superseded = this.code !== this.start || this.output.element.textContent !== "" || busy;
    this.root.toggleAttribute(
      "data-superseded",
      superseded || Boolean(this.root.querySelector("figure.svm-palette")),
    );
    if (busy) return;
    setShown(this.meter, false);
    setText(this.status, this.outdated ? OUTDATED : this.program.status);
  }

  async run() {
    if (this.running) return;
    this.running = new AbortController();
    this.output.clear();
    delete this.root.dataset.stale;
    this.refresh();
    const { cells, index, check, call } = this.about;
    const edited = this.earlier.filter((cell) => cell.code !== cell.start && !cell.outdated);
    const edits = edited.map(({ about, code, title }) => [about.index, { code, title }]);
    const { code } = this;
    /** @type {SvmState | undefined} */
    let verdict;
    try {
      await runInPython({
        cells,
        request: {
          index: Number(index),
          code,
          check,
          call,
          edits: Object.fromEntries(edits),
        },
        signal: this.running.signal,
        hear: (message) => {
          this.output.show(message);
          if (message.kind === "verdict") verdict = message.state ?? undefined;
        },
        progress: (text, share) => {
          if (this.status.textContent !== text) this.status.textContent = text;
          setShown(this.meter, share !== undefined);
          this.meter.value = share ?? 0;
        },
      });
      if (check) this.program.ran(code, verdict);
      if (!this.output.element.querySelector("pre, figure, .svm-python-verdict")) {
        this.output.conclude("ran", "It ran, and printed nothing.");
      }
    } catch (error) {
      this.output.conclude("stopped", /** @type {Error} */ (error).message);
    }
    this.running = undefined;
    this.refresh();
  }
}
