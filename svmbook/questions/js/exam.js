// A practice exam, drawn from the chapters' drills and self-tests, and marked only at the end.
// Every paper is a version of one document, so a new paper or a loaded file takes none away.

import { box, button, make, setShown, setText } from "../../play/js/dom.js";
import { Notice, VersionMenu, dated } from "./controls.js";
import { Card, drawPaper, scored } from "./paper.js";
import { all, answerTo, answersIn, ifUnread, isBlank, pickNearestRow } from "./parts.js";
import { ringPickedRows, say, showVerdicts, verdictsOf } from "./parts.js";
import { attemptAt } from "./standing.js";
import { counted } from "./words.js";

const EXAM = "exam";
const LENGTHS = [5, 10, 20];

/** @type {(key: string) => string} */
const pageIn = (key) => key.split("#")[0];

/** @type {(chapter: HTMLElement) => string} */
const pageOf = (chapter) => pageIn(all(chapter, "li")[0].dataset.key);

/** @type {(paper: SvmVersion) => string} */
function describePaper({ time, holds: { picks = [], marked, set = time } }) {
  const answered = picks.filter(({ given }) => !isBlank(given)).length;
  return `${marked ? "marked" : `${answered} of ${picks.length} answered`}, ${dated(set)}`;
}

export class Exam {
  /** @type {Card[]} */
  cards = [];
  /** @type {SvmVersion | undefined} The paper on show. */
  version;
  /** @type {string | undefined} Which version is on show, or is on its way. */
  wanted;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.chapters = all(document, ".svm-chapter:has([data-exam])");
    this.ticks = this.chapters.map(() => make("input", { type: "checkbox" }));
    this.length = make("select", {}, ...LENGTHS.map((count) => make("option", {}, String(count))));
    this.length.selectedIndex = 1;
    const choose = (/** @type {SvmVersion} */ version) => {
      svmRecord.bringBack(version);
      this.show();
    };
    this.papers = new VersionMenu("Your papers", choose, describePaper);
    this.notice = new Notice();
    this.status = make("p", { role: "status", tabindex: "-1" });
    this.paper = box("svm-paper");
    this.result = make("p", { role: "status", tabindex: "-1", class: "svm-heading" });
    this.finish = button("Mark the exam", () => this.handIn());
    this.anyway = button("Mark it as it is", () => this.mark());
    this.ending = make("div", {}, this.result, box("svm-actions", this.finish, this.anyway));

    const labels = this.chapters.map(({ dataset }, at) =>
      make("label", {}, this.ticks[at], make("span", {}, dataset.title)),
    );
    const tickAll = button("Tick all", () => this.ticks.forEach((tick) => (tick.checked = true)));
    const set = button("Set a new exam", () => this.set());
    root.replaceChildren(
      make("fieldset", { class: "svm-ticks" }, make("legend", {}, "Chapters"), ...labels),
      box("svm-actions", tickAll, make("label", {}, "Questions ", this.length), set),
      this.papers.element,
      this.status,
      this.paper,
      this.notice.element,
      this.ending,
    );
    this.paper.addEventListener("submit", (event) => event.preventDefault());
    this.paper.addEventListener("click", pickNearestRow);
    this.paper.addEventListener("input", ({ target }) => {
      this.edited(/** @type {Element} */ (target));
    });
    document.addEventListener("svm-record", () => this.show());
    this.conclude("");
    this.show();
  }

  async set() {
    const ticked = this.chapters.filter((_, at) => this.ticks[at].checked);
    if (!ticked.length) return setText(this.status, "Tick at least one chapter first.");
    const [length, earlier] = [Number(this.length.value), this.version];
    const picks = drawPaper(ticked, length);
    svmRecord.write(EXAM, { picks, set: Date.now(), pages: ticked.map(pageOf), length });
    await this.show();
    if (picks.length < length) {
      this.status.append(" That is all that these chapters have for an exam.");
    }
    if (earlier) this.status.append(" The last one is kept under “Your papers”.");
    this.status.focus();
  }

  /** @param {boolean} marked */
  save(marked) {
    const holds = { ...this.version?.holds, picks: this.cards.map(({ pick }) => pick), marked };
    this.version = svmRecord.write(EXAM, holds, this.version);
    this.wanted = `${this.version.id}.${this.version.edit}`;
    this.papers.show(svmRecord.versions(EXAM));
  }

  /** @param {Element} input */
  edited(input) {
    const [card] = this.cards.filter(({ form }) => form.contains(input));
    say(/** @type {Element} */ (input.closest("fieldset")));
    ringPickedRows(card.form);
    card.pick = { ...card.pick, key: card.key, given: answersIn(card.form) };
    this.save(false);
    this.conclude("");
  }

  /** @type {(words: string, warning?: boolean) => void} */
  conclude(words, warning = false) {
    setText(this.result, words);
    setShown(this.finish, this.cards.length > 0 && !this.version?.holds.marked);
    setShown(this.anyway, warning);
  }

  turnToResult() {
    this.result.focus({ preventScroll: true });
    this.ending.scrollIntoView({ block: "center", behavior: "instant" });
  }

  handIn() {
    const open = this.cards.filter(({ form }) => verdictsOf(form).some(ifUnread));
    if (!open.length) return this.mark();
    for (const { form } of open) showVerdicts(form, verdictsOf(form).map(ifUnread));
    const numbers = open.map(({ number }) => number).join(", ");
    const advice = "Go back to them, or mark the exam as it is.";
    this.conclude(`These have a part that is blank or cannot be read: ${numbers}. ${advice}`, true);
    this.turnToResult();
  }

  mark() {
    const paper = this.version?.holds.set;
    for (const card of this.cards.filter(({ item }) => item)) {
      const { key, form, outOf } = card;
      const { variant } = card.pick;
      const [answer, { help }] = [answerTo(form, outOf), attemptAt(svmRecord, key, variant)];
      svmRecord.note(key, { ...answer, place: "exam", paper, variant, help });
      card.pick = { key, variant, given: answersIn(form), marks: answer.marks, outOf };
    }
    this.save(true);
    document.dispatchEvent(new Event("svm-record"));
    this.showMarks();
    this.turnToResult();
  }

  showMarks() {
    const scores = this.cards.map((card) => card.showMarks());
    const total = (/** @type {"marks" | "outOf"} */ what) =>
      scores.reduce((sum, one) => sum + one[what], 0);
    const score = scored(total("marks"), total("outOf"));
    this.conclude(`You scored ${score}. Each question above now shows its marks.`);
  }

  /** @param {SvmContent} paper One from version 1 has only its questions to go by. */
  showChoices({ picks = [], pages = picks.map(({ key }) => pageIn(key)), length = picks.length }) {
    this.chapters.forEach((one, at) => (this.ticks[at].checked = pages.includes(pageOf(one))));
    this.length.selectedIndex = LENGTHS.slice(0, -1).filter((one) => one < length).length;
  }

  async show() {
    const versions = svmRecord.versions(EXAM);
    const version = versions.at(0);
    const wanted = version && `${version.id}.${version.edit}`;
    this.papers.show(versions);
    this.notice.show(version && !svmRecord.kept ? svmRecord.notice : "");
    if (wanted === this.wanted) return;
    this.wanted = wanted;
    const { picks = [], marked } = version?.holds ?? {};
    let cards;
    try {
      cards = await Promise.all(picks.map((pick, at) => new Card(pick, at + 1).load()));
    } catch (error) {
      return setText(this.status, /** @type {Error} */ (error).message);
    }
    if (wanted !== this.wanted) return;
    [this.cards, this.version] = [cards, version];
    if (version) this.showChoices(version.holds);
    this.paper.replaceChildren(...cards.map(({ element }) => element));
    setText(this.status, cards.length ? `Your exam has ${counted(cards.length, "question")}.` : "");
    if (marked) this.showMarks();
    else this.conclude("");
  }
}
