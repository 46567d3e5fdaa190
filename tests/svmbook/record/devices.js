// Browsers and tabs with no page, for the tests of the reader's record.

import { Draft } from "../../../svmbook/questions/js/draft.js";
import { KeptLog } from "../../../svmbook/questions/js/kept.js";
import { standingOf } from "../../../svmbook/questions/js/standing.js";

export const KEY = "chapters/one#question-a@1111";
export const EDITED = "chapters/one#question-a@2222";

/** A browser's storage and its clock, which may be set wrong. */
export class Device {
  full = false;

  constructor(time = 1e12, texts = {}) {
    this.time = time;
    this.texts = new Map(Object.entries(texts));
  }

  async read(prefix) {
    return [...this.texts].filter(([key]) => key.startsWith(prefix));
  }

  async write(changes) {
    for (const [key, text] of changes) {
      if (text === null) this.texts.delete(key);
      else if (this.full) throw new Error("Full.");
      else this.texts.set(key, text);
    }
  }

  async tab(folder = "/book/") {
    const log = new KeptLog(
      this,
      folder,
      () => {},
      () => this.time++,
    );
    await log.ready;
    return log;
  }
}

export const fresh = (time) => new Device(time).tab();

/** Type an answer and press Check. */
export function give(draft, text, state) {
  draft.write([[text]]);
  draft.check({ did: "answer", state, parts: [{ given: [text], state }] });
}

export const words = (log, key = KEY) => standingOf(log, key).words;

export const typed = (log, key = KEY) => new Draft(log, key).given.flat();

export const oldFile = (entries) =>
  JSON.stringify({ format: "svmbook-record", version: 1, entries });
