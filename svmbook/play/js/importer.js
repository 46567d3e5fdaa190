// "Your own table": cells pasted or a file dropped, and the choice of columns. It stays in the page.

/** @import { Editor } from "./editor.js" */
/** @import { Choice, Outcome } from "./choice.js" */
import { box, button, make, setShown } from "./dom.js";
import { MAX_BYTES } from "./table.js";
import { firstChoice, hasHeadings, outcomeOf } from "./choice.js";

/** @typedef {Outcome & {choice: Choice}} Attempt */

/** A text box is slow with more characters than this. */
const LONGEST_IN_BOX = 100_000;
const ENCODINGS = [
  ["UTF-8", "UTF-8"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["shift_jis", "Japanese"],
  ["gbk", "Chinese"],
  ["euc-kr", "Korean"],
  ["utf-16le", "UTF-16"],
];

/** @type {(text: string) => string} */
const asInBox = (text) => text.replace(/\r\n?/g, "\n");

/** @type {(title: string, select: HTMLSelectElement) => HTMLElement} */
const menuRow = (title, select) =>
  make("label", { class: "pg-menu" }, make("span", {}, title), select);

/** @type {(select: HTMLSelectElement, options: string[][]) => void} Each is a value and its text. */
const offer = (select, options) =>
  select.replaceChildren(...options.map(([value, text]) => make("option", { value }, text)));

/** @type {(root: HTMLElement, editor: Editor) => {element: HTMLElement, sync: () => void}} */
export function buildImporter(root, editor) {
  const { limits } = editor.setup;
  const cells = make("textarea", {
    rows: "5",
    wrap: "off",
    "aria-label": "Cells of a table",
    placeholder: "Paste cells, with headings",
  });
  const file = make("input", { type: "file", hidden: "" });
  const [across, up, label, decimal, encoding] = Array.from({ length: 5 }, () => make("select"));
  offer(encoding, ENCODINGS);
  const encodingRow = menuRow("Encoding", encoding);
  offer(decimal, [
    ["", "Choose…"],
    [".", "Point: 1,234.5"],
    [",", "Comma: 1.234,5"],
  ]);
  const decimalRow = menuRow("Decimals", decimal);
  const resample = button("Another sample", () => revise(({ seed }) => ({ seed: seed + 1 }), true));
  const menus = [menuRow("Across", across), menuRow("Up", up), menuRow("Label", label)];
  const choices = box("pg-controls", ...menus, decimalRow, resample);
  const report = make("div", { class: "pg-report", "aria-live": "polite" });
  const choose = button("Choose or drop a CSV file", () => file.click());
  const show = button("Show these cells", () => take(cells.value));
  const again = button("Show your last table", () => latest && attempt(latest.choice));
  const body = box("pg-controls", cells, show, choose, file, again, encodingRow, choices, report);
  const summary = make("summary", {}, "Your own table");
  const element = make("details", { class: "pg-table" }, summary, body);

  /** @type {WeakMap<string[], Attempt>} By the scene's `axes`, which every edit of it keeps. */
  const origins = new WeakMap();
  /** @type {Attempt | undefined} What the menus describe. */
  let described;
  /** @type {Attempt | undefined} */
  let latest;
  let seen = editor.scene;
  /** The box's text while the reader has not changed it, and so has nothing there to lose. */
  let lent = "";
  let pasted = "";
  let said = "";

  /** @param {Attempt | undefined} one */
  function describe(one) {
    const { table, source = "" } = one?.choice ?? {};
    const columns = table && "columns" in table ? table.columns : [];
    if (table !== described?.choice.table) {
      const names = columns.map(({ name }, k) => [String(k), name]);
      for (const select of [across, up]) offer(select, names);
      const none = { regression: "None: regression", "one-class": "None: one class" };
      offer(label, [...names, ...Object.entries(none)]);
      const text = typeof source === "string" && source.length < LONGEST_IN_BOX ? source : "";
      if (cells.value === lent) [cells.value, lent] = [text, asInBox(text)];
    }
    [described, seen] = [one, editor.scene];
    if (one) {
      const { choice, scene } = one;
      [across.value, up.value, label.value] = [choice.across, choice.up, choice.label];
      [decimal.value, encoding.value] = [choice.decimal, choice.encoding];
      const unlabelled = seen.mode === "regression" || seen.mode === "one-class";
      if (scene && (unlabelled || isNaN(Number(choice.label)))) label.value = seen.mode;
      const ambiguous = [choice.across, choice.up].some((k) => columns[Number(k)]?.ambiguous);
      setShown(decimalRow, choice.decimal !== "" || ambiguous);
      setShown(resample, Boolean(scene) && Number(columns[0]?.cells.length) > limits.points);
    }
    const unread = table && "option" in table && table.option === "encoding";
    setShown(encodingRow, Boolean(one && (unread || encoding.selectedIndex > 0)));
    setShown(choices, columns.length > 0);
    setShown(show, cells.value !== "" && (cells.value !== lent || !one));
    setShown(again, latest !== undefined && latest !== one);
    const edited = one?.scene && one.scene.points !== seen.points;
    const notes = one?.notes ?? ["Nothing leaves this device."];
    say(edited ? [...notes, "You have edited them since."] : notes, Boolean(one && !one.scene));
  }

  /** @type {(sentences: string[], fault: boolean) => void} */
  function say(sentences, fault) {
    if (said !== String(sentences)) report.replaceChildren(...sentences.map((one) => box("", one)));
    said = String(sentences);
    report.classList.toggle("pg-news", fault);
  }

  /** @type {(choice: Choice, keepSettings?: boolean) => void} */
  function attempt(choice, keepSettings = false) {
    const { scene, notes } = outcomeOf(choice, editor.scene, limits);
    latest = { choice, scene, notes };
    if (scene?.axes) {
      const { points, view, axes } = scene;
      origins.set(axes, latest);
      editor.edit(keepSettings ? { ...editor.scene, points, view, axes } : scene);
    }
    describe(latest);
    element.open = true;
    editor.tell(scene ? notes[0] : `Your table is not shown. ${notes[0]}`);
  }

  /** @type {(change: (choice: Choice) => Partial<Choice>, keepSettings?: boolean) => void} */
  function revise(change, keepSettings) {
    if (!described) return;
    const { choice } = described;
    attempt({ ...choice, label: label.value || choice.label, ...change(choice) }, keepSettings);
  }

  /** @param {Choice["source"]} source */
  function take(source) {
    attempt(firstChoice(source, limits));
  }

  /** @param {File} chosen */
  async function takeFile(chosen) {
    try {
      // One byte too many is enough for the reader to refuse it.
      take(new Uint8Array(await chosen.slice(0, MAX_BYTES + 1).arrayBuffer()));
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      const message = `“${chosen.name}” cannot be read as a file.`;
      attempt({ ...firstChoice("", limits), table: { message } });
    }
    file.value = "";
  }

  /** @type {(event: Event, carried: DataTransfer | null) => void} */
  function receive(event, carried) {
    // A spreadsheet copies its cells as a picture too, so pasted text comes before a file.
    const text = carried?.getData("text/plain") ?? "";
    const [first] = carried?.files ?? [];
    const isFile = first && (event.type === "drop" || !text);
    if (!isFile && !text) return;
    // In the box the browser inserts text itself, and can undo that. A second table replaces the first.
    if (!isFile && event.target === cells && text.length < LONGEST_IN_BOX) {
      pasted = asInBox(text);
      if (cells.value === lent && hasHeadings(text)) cells.select();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (isFile) takeFile(first);
    else take(text);
  }

  for (const select of [across, up, label]) {
    select.addEventListener("change", () => revise(() => ({ across: across.value, up: up.value })));
  }
  decimal.addEventListener("change", () =>
    revise(({ source }) => {
      const { table } = firstChoice(source, limits, encoding.value, decimal.value);
      return { table, decimal: decimal.value };
    }),
  );
  encoding.addEventListener("change", () =>
    revise(({ source }) => firstChoice(source, limits, encoding.value, decimal.value)),
  );
  cells.addEventListener("input", (event) => {
    setShown(show, cells.value !== "");
    if (/^insertFrom(Paste|Drop)/.test(/** @type {InputEvent} */ (event).inputType)) {
      if (cells.value === pasted) lent = pasted;
      take(cells.value);
    }
  });
  file.addEventListener("change", () => file.files?.length && takeFile(file.files[0]));
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  // With no text box in focus, browsers differ over which element is told of a paste.
  document.addEventListener(
    "paste",
    (event) => root.matches(":focus-within") && receive(event, event.clipboardData),
    true,
  );
  describe(undefined);
  return {
    element,
    sync() {
      const { axes, points, mode } = editor.scene;
      if (points === seen.points && mode === seen.mode) return;
      describe(axes && points.length ? origins.get(axes) : undefined);
    },
  };
}
