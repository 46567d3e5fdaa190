// Random histories on three devices, of two tabs each, whose clocks disagree and jump.

import assert from "node:assert/strict";
import test from "node:test";

import { Device, EDITED, KEY, fresh, oldFile } from "./devices.js";

const KEYS = [KEY, EDITED, "chapters/one#rbf@3333", "exam"];
const ORDERS = ["012", "021", "102", "120", "201", "210", "0110221"];

/** Give a function that picks from a list (Park and Miller's generator). */
function picker(seed) {
  let state = seed * 7919;
  return (list) =>
    list[Math.floor(((state = (state * 48271) % 2147483647) / 2 ** 31) * list.length)];
}

/**
 * Every event and every edit has a text of its own. `owed` has those that must survive: all but the
 * versions that the reader typed over.
 */
async function history(seed) {
  const pick = picker(seed);
  const devices = [1e12, 1e12, 5e11].map((time) => new Device(time));
  const tabs = await Promise.all([...devices, ...devices].map((device) => device.tab()));
  const [owed, files] = [new Set(), [oldFile({})]];
  const moves = [
    (tab, key, text) => {
      tab.note(key, { did: "answer", parts: [{ given: [text] }] });
      owed.add(text);
    },
    ...[true, true, true, false].map((isEdit) => (tab, key, code) => {
      const base = isEdit ? tab.versions(key)[0] : undefined;
      tab.write(key, { code }, base);
      owed.add(code).delete(base?.holds.code);
    }),
    (tab, key) => tab.versions(key).length && tab.bringBack(pick(tab.versions(key))),
    (tab, key, code) => {
      const old = [1, 2].map((time) => oldFile({ [key]: { code, time } }));
      files.push(old[1]);
      owed.add(code);
      return tab.load(old[0]);
    },
    (tab) => files.push(tab.save()),
    (tab) => tab.load(pick(files)),
    (tab) => tab.load(pick(tabs).save()),
    (tab) => tab.refresh(),
    () => (pick(devices).time += pick([-1e9, -5, 1e9])),
  ];
  for (let step = 0; step < 60; step++) {
    const tab = pick(tabs);
    await pick(moves)(tab, pick(KEYS), `text ${step}`);
    await tab.writing;
  }
  const saved = await Promise.all(devices.map(async (device) => (await device.tab()).save()));
  return { owed, saved, files };
}

test("merging gives one record in any order or grouping, and loses nothing", async () => {
  for (let seed = 1; seed <= 60; seed++) {
    const { owed, saved, files } = await history(seed);
    const results = new Set();
    for (const order of ORDERS) {
      const device = new Device();
      for (const at of order) await (await device.tab()).load(saved[at]);
      results.add((await device.tab()).save());
    }
    const [pair, all] = [await fresh(), await fresh()];
    for (const file of saved.slice(1)) await pair.load(file);
    for (const file of [pair.save(), saved[0]]) await all.load(file);
    results.add(all.save());
    assert.equal(results.size, 1, `seed ${seed}`);

    const texts = () => all.items().map((one) => one.holds?.code ?? one.parts[0].given[0]);
    const merged = new Set(texts());
    const lost = [...owed].filter((text) => !merged.has(text));
    assert.deepEqual(lost, [], `seed ${seed}`);
    for (const file of files) await all.load(file);
    assert.deepEqual(new Set(texts()), merged, `seed ${seed}: an older file changed it`);
  }
});
