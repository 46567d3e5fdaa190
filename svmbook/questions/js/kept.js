// A log that is kept in a store. Each event and each edit has a key of its own there, so two tabs
// never write over each other. What version 1 stored stays as it is, and is converted when read.

import { VERSION, fileOf, fromFile, fromOldStorage, fromStorage } from "./format.js";
import { Log, covers, isVersion } from "./log.js";

const NOT_KEPT =
  "This browser's storage is blocked or full, so nothing new is kept when you leave this page.";
const DAMAGED =
  "Part of your stored record is damaged, so nothing is kept of those answers. New ones are kept.";

export class KeptLog extends Log {
  /** @type {Set<SvmItem>} What this page has added, and the store does not hold yet. */
  unsaved = new Set();
  /** @type {Map<string, SvmVersion>} The versions that the store may hold, by their keys. */
  stored = new Map();
  /** Whether the store takes what it is given. */
  kept = true;
  damaged = false;

  /**
   * @param {import("./store.js").Store} store
   * @param {string} folder The book's. Two copies of the book on one host share a store.
   * @param {() => void} announce Called when there is news that the page did not make itself.
   * @param {() => number} [now]
   */
  constructor(store, folder, announce, now) {
    super(now);
    this.store = store;
    this.announce = announce;
    this.prefix = `svmbook ${VERSION} ${folder} `;
    this.oldPrefix = `svmbook 1 ${folder} `;
    this.ready = this.refresh();
  }

  /** @returns {Promise<[string, string][]>} */
  async read() {
    const texts = await this.store.read("svmbook ");
    return texts.filter(([key]) => key.startsWith(this.prefix) || key.startsWith(this.oldPrefix));
  }

  /** @param {boolean} kept */
  report(kept) {
    this.kept = kept;
    this.notice = kept ? (this.damaged ? DAMAGED : "") : NOT_KEPT;
  }

  /** Read the store again, which another tab may have added to or erased. */
  async refresh() {
    const texts = await this.read().catch(() => undefined);
    if (texts) {
      [this.named, this.stored, this.damaged] = [new Map(), new Map(), false];
      for (const [key, text] of texts) {
        const isOld = key.startsWith(this.oldPrefix);
        const found = isOld
          ? fromOldStorage(key.slice(this.oldPrefix.length), text)
          : fromStorage(text);
        this.damaged ||= !found;
        for (const item of found ?? []) {
          this.merge(item);
          if (!isOld && isVersion(item)) this.stored.set(key, item);
        }
      }
      for (const item of this.unsaved) this.merge(item);
    }
    this.report(Boolean(texts) && (this.kept || !this.unsaved.size));
    this.announce();
  }

  /** @type {(items: SvmItem[]) => SvmItem[]} */
  add(items) {
    const news = super.add(items);
    for (const item of news) this.unsaved.add(item);
    this.writing = this.flush();
    return news;
  }

  /** Store what is unsaved, newest first. A version goes only once its successor is stored. */
  async flush() {
    const live = new Set(this.items().map((one) => this.keyOf(one)));
    for (const item of this.unsaved) if (!live.has(this.keyOf(item))) this.unsaved.delete(item);
    const [sent, before] = [[...this.unsaved].reverse(), this.notice];
    /** @type {[string, string | null][]} */
    const changes = [];
    for (const item of sent) {
      changes.push([this.keyOf(item), JSON.stringify(item)]);
      if (!isVersion(item)) continue;
      for (const [key, old] of this.stored) {
        if (!live.has(key) && old.name === item.name && covers(item, old)) {
          changes.push([key, null]);
        }
      }
      this.stored.set(this.keyOf(item), item);
    }
    try {
      await this.store.write(changes);
      for (const item of sent) this.unsaved.delete(item);
      for (const [key, text] of changes) if (text === null) this.stored.delete(key);
      this.report(true);
    } catch {
      this.report(false);
    }
    if (this.notice !== before) this.announce();
  }

  /** @param {SvmItem} item */
  keyOf(item) {
    return this.prefix + item.id + (isVersion(item) ? `.${item.edit}` : "");
  }

  /** The whole record, as the text of a file. */
  save() {
    return fileOf(this.items());
  }

  /**
   * Merge a saved file, and give what was new in it. A bad one throws, and changes nothing.
   * @param {string} text
   */
  async load(text) {
    const news = this.add(fromFile(text));
    await this.writing;
    this.announce();
    return news;
  }

  async erase() {
    this.named.clear();
    this.unsaved.clear();
    // If this is refused, so is the reading that follows, which then says so.
    await this.read()
      .then((texts) => this.store.write(texts.map(([key]) => [key, null])))
      .catch(() => {});
    await this.refresh();
  }
}
