// A cell's code and its verdicts in the reader's record, apart from any page.

import { alike, splitKey } from "../../questions/js/log.js";
import { attemptAt } from "../../questions/js/standing.js";

/** @type {(one: string, other: string) => number} The share of their words that two codes share. */
function likeness(one, other) {
  const [ours, theirs] = [one, other].map((code) => new Set(code.match(/\w+/g)));
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  return shared / (ours.size + theirs.size - shared || 1);
}

export class Program {
  /** @type {SvmVersion | undefined} The one on show, from which the next edit is made. */
  version;

  /**
   * @param {SvmLog} log
   * @param {string} key
   * @param {string} start The book's own code.
   * @param {Program[]} page All the page's programs, which this one joins.
   */
  constructor(log, key, start, page) {
    this.log = log;
    this.key = key;
    this.start = start;
    this.page = page;
    this.name = splitKey(key).name;
    this.print = splitKey(key).print;
    page.push(this);
  }

  /**
   * A page's `run` cells share one name. Code that was written in a cell which has since changed
   * goes to the cell that it is most like.
   */
  get versions() {
    const rivals = this.page.filter(({ name }) => name === this.name);
    return this.log.versions(this.key).filter(({ print, holds: { code = "" } }) => {
      if (rivals.some((one) => one.print === print)) return print === this.print;
      const scores = rivals.map(({ start }) => likeness(code, start));
      return rivals[scores.indexOf(Math.max(...scores))] === this;
    });
  }

  /** The versions to choose from: the one on show, and all that hold the reader's own code. */
  get choices() {
    return this.versions.filter(({ holds }, at) => !at || !holds.original);
  }

  /** Catch up with the log. */
  read() {
    [this.version] = this.versions;
  }

  get code() {
    const { code = this.start, original } = this.version?.holds ?? {};
    return original ? this.start : code;
  }

  /** Whether the book's code or its check has changed since the reader last edited this. */
  get outdated() {
    return this.code !== this.start && this.version?.print !== this.print;
  }

  /** @param {string} code */
  write(code) {
    // A stray space is no work, and must not stand in front of a program from another device.
    if (!this.version && code.replace(/\s/g, "") === this.start.replace(/\s/g, "")) return;
    const holds = code === this.start ? { code, original: true } : { code };
    this.version = this.log.write(this.key, holds, this.version);
  }

  /** What Reset took away, if the book's code is still on show. */
  get setAside() {
    return this.code === this.start ? this.choices.at(1) : undefined;
  }

  /** Show the book's code, and keep the reader's as another version. Or undo that. */
  reset() {
    if (this.setAside) this.log.bringBack(this.setAside);
    else if (this.code !== this.start) {
      this.log.write(this.key, { code: this.start, original: true });
    }
    this.read();
  }

  get answers() {
    return this.log.events(this.key).filter(({ did }) => did === "answer");
  }

  /** @param {string} code */
  verdictOn(code) {
    const isOf = (/** @type {SvmEvent} */ { print, parts }) =>
      print === this.print && alike(parts?.[0]?.given, [code]);
    return this.answers.filter(isOf).at(-1)?.state;
  }

  /**
   * Note how a run of this code ended. One that gave no verdict matters only if it had passed.
   * @type {(code: string, state?: SvmState) => void}
   */
  ran(code, state = "unread") {
    const before = this.verdictOn(code);
    const { solved, help, last } = attemptAt(this.log, this.key, 0);
    const isRepeat = before === state && (solved || last?.state === state);
    if (isRepeat || (state === "unread" && before !== "right")) return;
    const marks = Number(state === "right");
    const answer = { state, parts: [{ given: [code], state, marks }], marks, outOf: 1, help };
    const playing = solved || undefined;
    this.log.note(this.key, { did: "answer", place: "page", variant: 0, ...answer, playing });
  }

  /** The tick is for the very code on show. */
  get status() {
    if (this.verdictOn(this.code) === "right") return "✓ Solved";
    const passed = this.answers.filter(({ state }) => state === "right");
    if (!passed.length) return "";
    if (!passed.some(({ print }) => print === this.print)) {
      return "Solved before this exercise changed. Run it again.";
    }
    const now = this.verdictOn(this.code)
      ? "The last run did not pass"
      : "This code is not checked";
    return `Solved earlier. ${now}.`;
  }
}
