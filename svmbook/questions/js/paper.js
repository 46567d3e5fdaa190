// An exam's paper: which questions it has, and each of them as a card.

import { make, setShown, setText } from "../../play/js/dom.js";
import { borrow } from "./bank.js";
import { splitKey } from "./log.js";
import { CHANGED, all, answerTo, fillIn, ifUnread, isBlank, lockParts } from "./parts.js";
import { showVerdicts, verdictsOf } from "./parts.js";
import { noteSolution } from "./standing.js";
import { counted } from "./words.js";

const SITE_VARIANTS = 12; // As in ../model.py.

/** @type {<T>(items: T[]) => T[]} */
const shuffled = (items) =>
  items
    .map((item) => ({ item, place: Math.random() }))
    .sort((one, other) => one.place - other.place)
    .map(({ item }) => item);

/**
 * A variant of a drill that the reader has not met, or else any but the one in its chapter.
 * @type {(key: string) => number}
 */
function unseenVariant(key) {
  const drafts = svmRecord.versions(key).map(({ holds }) => holds.variant);
  const met = [0, ...drafts, ...svmRecord.events(key).map(({ variant }) => variant)];
  const others = shuffled([...Array(SITE_VARIANTS).keys()].filter((one) => one !== drafts[0]));
  return others.find((one) => !met.includes(one)) ?? others[0];
}

/**
 * Take the chapters in turn, and from each a drill and a self-test in turn.
 * @type {(chapters: HTMLElement[], length: number) => SvmPick[]}
 */
export function drawPaper(chapters, length) {
  const turns = shuffled(chapters).flatMap((chapter, place) =>
    ["[data-kind=drill]", ":not([data-kind=drill])"].flatMap((kind, parity) =>
      shuffled(all(chapter, `li[data-exam]${kind}`)).map((item, round) => ({
        item,
        turn: 2 * round + ((parity + place) % 2),
      })),
    ),
  );
  const chosen = turns.sort((one, other) => one.turn - other.turn).slice(0, length);
  return shuffled(chosen).map(({ item }) => {
    const { key, kind } = item.dataset;
    return { key, variant: kind === "drill" ? unseenVariant(key) : 0, given: [] };
  });
}

/**
 * Point a link at one variant of its drill, or at whichever is on show (see page.js).
 * @type {(link: HTMLAnchorElement, item: HTMLElement, variant?: number) => HTMLAnchorElement}
 */
export function aimed(link, item, variant) {
  if (item.dataset.kind === "drill")
    link.search = variant === undefined ? "" : `variant=${variant}`;
  return link;
}

/** @type {(marks: number, outOf: number) => string} */
export const scored = (marks, outOf) => `${Number(marks.toFixed(2))} of ${counted(outOf, "mark")}`;

export class Card {
  /** @type {HTMLFormElement} */
  form = make("form");
  outOf = 0;
  note = make("p", { class: "svm-notice" });
  heading = make("p", { class: "svm-heading" });
  element = make("div", { class: "svm-question", role: "group" }, this.heading, this.note);

  /**
   * @param {SvmPick} pick
   * @param {number} number
   */
  constructor(pick, number) {
    const { name } = splitKey(pick.key);
    this.pick = pick;
    this.number = number;
    /** @type {HTMLElement | undefined} Its line in the list of its chapter. */
    this.item = all(document, ".svm-chapter li[data-exam]").find(
      ({ dataset }) => splitKey(dataset.key).name === name,
    );
    this.key = this.item?.dataset.key ?? pick.key;
  }

  /** @param {string} marks */
  entitle(marks) {
    setText(this.heading, `Question ${this.number} (${marks})`);
    this.element.setAttribute("aria-label", this.heading.textContent ?? "");
  }

  async load() {
    if (!this.item) {
      this.entitle("no marks");
      setText(this.note, "This question is no longer in the book.");
      return this;
    }
    const { variant, given, key } = this.pick;
    const { form, outOf } = await borrow(this.item, variant);
    [this.form, this.outOf] = [form, outOf];
    for (const extra of all(form, ".svm-actions, .svm-verdict, .svm-hints")) extra.remove();
    for (const fold of all(form, ".svm-solution")) setShown(fold, false);
    const number = form.querySelector(".svm-prompt > p > strong");
    if (/^\d+\.$/.test(number?.textContent ?? "")) number?.remove();
    fillIn(form, given, key !== this.key);
    if (key !== this.key && !isBlank(given)) setText(this.note, CHANGED);
    this.entitle(counted(outOf, "mark"));
    this.element.append(form);
    return this;
  }

  /** Show how it was marked, and give its marks. An edited question cannot be marked again. */
  showMarks() {
    const { form, item, pick } = this;
    const isSame = item && pick.key === this.key;
    const fresh = isSame ? answerTo(form, this.outOf) : undefined;
    const { marks = fresh?.marks ?? 0, outOf = fresh?.outOf ?? 0 } = pick;
    this.entitle(outOf ? scored(marks, outOf) : "left out of the score");
    if (!item) return { marks, outOf };
    setText(this.note, isSame ? "" : "This question has changed since the exam was marked.");
    /** @type {import("./kinds.js").Marked} */
    const forfeit = { state: "wrong", reply: "forfeit" };
    showVerdicts(
      form,
      isSame ? verdictsOf(form).map((one) => (ifUnread(one) ? forfeit : one)) : [],
    );
    lockParts(form, true);
    for (const fold of all(form, ".svm-solution")) {
      setShown(fold, true);
      fold.firstElementChild.onclick = () =>
        noteSolution(svmRecord, this.key, pick.variant, "exam");
    }
    const chapter = /** @type {HTMLElement} */ (item.closest(".svm-chapter")).dataset.title;
    const link = aimed(all(item, "a")[0].cloneNode(true), item, pick.variant);
    form.append(make("p", {}, `From ${chapter}: `, link));
    return { marks, outOf };
  }
}
