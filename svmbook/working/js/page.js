// The form of "Work my problem". It reads no number itself: page.py does, in the page's Python.

/** @import { Fields } from "./address.js" */
import { runInPython } from "../../coding/js/python.js";
import { make, setShown } from "../../play/js/dom.js";
import { problemAddress, problemIn } from "./address.js";
import { showSteps, workedMarkup } from "./steps.js";

/** In milliseconds. Safari allows 100 changes to the history in 30 seconds. */
const PAUSE = 350;

const work = /** @type {HTMLElement} */ (document.querySelector(".svm-work"));
const [problemForm, answerForm] = work.querySelectorAll("form");
const stepsHolder = /** @type {Element} */ (work.querySelector(".svm-work-steps"));
/** Counts the requests and the edits, so that no reply outlives what it was for. */
let turn = 0;
let remembering = 0;

/** @param {HTMLFormElement} form */
const controlsOf = (form) =>
  /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select, textarea")]);

/** @type {(controls: HTMLInputElement[]) => Fields} */
const valuesOf = (controls) => Object.fromEntries(controls.map((one) => [one.name, one.value]));

/** @type {(form: HTMLFormElement, kind?: string, ...content: (Node | string)[]) => void} */
function tell(form, kind = "", ...content) {
  const status = /** @type {HTMLElement} */ (form.querySelector(".svm-work-status"));
  status.dataset.kind = kind;
  status.replaceChildren(...content);
}

/** Take down whatever was said of the last problem, and show the fields that this one needs. */
function startAfresh() {
  turn++;
  tell(problemForm);
  tell(answerForm);
  stepsHolder.replaceChildren();
  const fields = valuesOf(controlsOf(problemForm));
  for (const part of work.querySelectorAll("[data-when]")) {
    const [name, ...values] = (part.getAttribute("data-when") ?? "").split(" ");
    setShown(/** @type {HTMLElement} */ (part), values.includes(fields[name]));
  }
}

/** What was typed stays with this entry of the tab's history, so that it outlasts a reload. */
function remember(address = location.hash) {
  clearTimeout(remembering);
  const svmTyped = valuesOf([problemForm, answerForm].flatMap(controlsOf));
  history.replaceState({ ...history.state, svmTyped }, "", address || location.href.split("#")[0]);
}

/** @type {(form: HTMLFormElement, answer?: Fields) => Promise<any>} Gives nothing on a failure. */
async function consult(form, answer) {
  const mine = ++turn;
  /** @type {any} */
  let reply;
  tell(form === answerForm ? problemForm : answerForm);
  await runInPython({
    module: "svmbook.working.page",
    request: { problem: valuesOf(controlsOf(problemForm)), answer },
    signal: new AbortController().signal,
    hear: (message) => (reply = message),
    progress(text, share) {
      const meter = share ? [make("progress", { value: `${share}`, "aria-label": text })] : [];
      if (mine === turn) tell(form, "", share === undefined ? "Working…" : text, ...meter);
    },
  }).catch((error) => (reply = { error: error.message }));
  if (mine !== turn) return;
  if (reply.error) return tell(form, "wrong", reply.error);
  tell(form);
  remember(problemAddress(reply.address));
  return reply;
}

async function workItOut() {
  const reply = await consult(problemForm);
  if (reply) showSteps(stepsHolder, reply.steps, reply.notes);
}

async function checkAnswer() {
  const shown = controlsOf(answerForm).filter((control) => !control.closest("[hidden]"));
  const reply = await consult(answerForm, valuesOf(shown));
  if (!reply) return;
  const notes = reply.notes ? [make("p", {}, reply.notes)] : [];
  tell(answerForm, reply.is_right ? "right" : "wrong", workedMarkup(reply.reply), ...notes);
}

async function copyLink() {
  if (!(await consult(problemForm))) return;
  const reach =
    location.protocol === "file:" ? " It works only where the book is in this folder." : "";
  try {
    await navigator.clipboard.writeText(location.href);
    tell(problemForm, "", `Link copied.${reach}`);
  } catch {
    tell(problemForm, "", `Copy this page's address, which now holds the problem.${reach}`);
  }
}

/** Fill the forms from this entry of the history, or else from the address. */
function arrive() {
  const typed = history.state?.svmTyped;
  /** @type {Fields | null} */
  let linked;
  try {
    linked = problemIn(location.hash);
  } catch (error) {
    if (!typed) {
      startAfresh();
      return tell(problemForm, "wrong", /** @type {Error} */ (error).message);
    }
    linked = null;
  }
  if (typed || linked) {
    for (const form of [problemForm, answerForm]) {
      form.reset();
      for (const one of controlsOf(form)) one.value = (typed ?? linked)[one.name] ?? one.value;
    }
  }
  startAfresh();
  if (linked) workItOut();
}

for (const [form, action] of /** @type {const} */ ([
  [problemForm, workItOut],
  [answerForm, checkAnswer],
])) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
problemForm.addEventListener("input", startAfresh);
work.addEventListener("input", ({ target }) => {
  // An edit to the problem leaves the address out of date.
  const address = problemForm.contains(/** @type {Node} */ (target)) ? "" : location.hash;
  clearTimeout(remembering);
  remembering = setTimeout(() => remember(address), PAUSE);
});
answerForm.addEventListener("input", () => tell(answerForm));
problemForm.link.addEventListener("click", copyLink);
problemForm.unfold.addEventListener("click", () => {
  setShown(answerForm, true);
  problemForm.unfold.ariaExpanded = "true";
  answerForm.alpha.focus();
});
addEventListener("hashchange", () => location.hash.startsWith("#work") && arrive());
work.querySelector(".svm-work-elsewhere")?.remove();
setShown(problemForm, true);
arrive();
