// What a student does to a question or a program, and what the record then says.

import assert from "node:assert/strict";
import test from "node:test";

import { Program } from "../../../svmbook/coding/js/program.js";
import { listed } from "../../../svmbook/questions/js/controls.js";
import { Draft } from "../../../svmbook/questions/js/draft.js";
import { noteSolution, standingOf } from "../../../svmbook/questions/js/standing.js";
import { EDITED, KEY, fresh, give, typed, words } from "./devices.js";

const STEPS = {
  right: (draft) => give(draft, "1", "right"),
  wrong: (draft) => give(draft, "2", "wrong"),
  unread: (draft) => give(draft, "?", "unread"),
  enter: (draft) => draft.check({ did: "answer", state: "wrong", parts: [{ given: ["2"] }] }),
  hint: (draft) => draft.takeHint(),
  solution: (draft) => noteSolution(draft.log, KEY, draft.variant, "page"),
  again: (draft) => draft.startAgain(),
  another: (draft) => draft.turnTo(draft.variant + 1),
  blank: ({ log }) => log.note(KEY, { did: "answer", place: "exam", variant: 5, state: "unread" }),
  miss: ({ log }) => log.note(KEY, { did: "answer", place: "exam", variant: 5, state: "wrong" }),
};

async function after(steps) {
  const draft = new Draft(await fresh(), KEY, 12);
  for (const step of steps.split(" ")) STEPS[step](draft);
  return draft;
}

for (const [steps, expected] of Object.entries({
  "unread right": "right first time",
  "right wrong hint solution": "right first time",
  "right blank": "right first time",
  "wrong enter right": "right at try 2",
  "wrong again right": "right at try 2",
  "wrong another right": "right at try 2",
  "wrong hint right again right": "right at try 2 with help",
  "solution again right": "right with help",
  "solution another right": "right with help",
  solution: "help read, not answered",
  blank: "unfinished in an exam",
  "right miss": "right earlier, missed since",
  "right again wrong right": "right again after a miss",
})) {
  test(`${steps}: ${expected}`, async () =>
    assert.equal(words((await after(steps)).log), expected));
}

test("an exam leaves the chapter's variant and answer, and a miss names its own", async () => {
  const { log } = await after("another right miss");
  assert.equal(new Draft(log, KEY, 12).variant, 1);
  assert.deepEqual(typed(log), ["1"]);
  assert.equal(standingOf(log, KEY).variant, 5);
});

test("a drill keeps each variant's draft, and knows one that was met", async () => {
  const draft = await after("unread");
  assert.equal(draft.turnTo(1), false);
  assert.deepEqual(draft.given, []);
  assert.equal(draft.turnTo(0), true);
  assert.deepEqual(draft.given, [["?"]]);
});

test("starting again keeps what was never counted", async () => {
  const { log } = await after("wrong unread again");
  const drafts = log.versions(KEY).map(({ holds }) => holds.given);
  assert.deepEqual(drafts, [undefined, [["?"]]]);
});

test("later help on another device outranks no answer, whichever loads the other", async () => {
  const [phone, laptop] = [(await after("right")).log, await fresh(2e12)];
  for (const step of [STEPS.hint, STEPS.solution]) step(new Draft(laptop, KEY));
  await phone.load(laptop.save());
  await laptop.load(phone.save());
  for (const log of [phone, laptop]) {
    assert.deepEqual([words(log), typed(log)], ["right first time", ["1"]]);
  }
});

test("each device goes on showing its own draft, until the other carries it on", async () => {
  const [phone, laptop] = [(await after("wrong")).log, await fresh(2e12)];
  new Draft(laptop, KEY).write([["mine"]]);
  await phone.load(laptop.save());
  await laptop.load(phone.save());
  assert.deepEqual([typed(phone), typed(laptop)], [["2"], ["mine"]]);
  laptop.bringBack(laptop.versions(KEY)[1]);
  new Draft(laptop, KEY).write([["2 + 1"]]);
  await phone.load(laptop.save());
  assert.deepEqual([typed(phone), phone.versions(KEY).length], [["2 + 1"], 2]);
});

test("an edited question keeps its draft and loses its verdict, and a moved one has none", async () => {
  const { log } = await after("right");
  const { given, checked, changed } = new Draft(log, EDITED);
  assert.deepEqual([given, checked, changed], [[["1"]], false, true]);
  assert.equal(words(log, EDITED), "right before it was changed");
  assert.equal(words(log, KEY.replace("one", "two")), "");
  new Draft(log, EDITED).write([[0]]);
  assert.deepEqual(log.versions(KEY)[1].holds.given, [["1"]]);
});

function opened(log, key = KEY, start = "def f():\n    ...", page = []) {
  const program = new Program(log, key, start, page);
  program.read();
  return program;
}

test("the tick belongs to the code that passed", async () => {
  const program = opened(await fresh());
  program.write("good");
  program.ran("good", "right");
  assert.equal(program.status, "✓ Solved");
  program.write("bad");
  assert.equal(program.status, "Solved earlier. This code is not checked.");
  program.ran("bad", "wrong");
  assert.equal(program.status, "Solved earlier. The last run did not pass.");
  program.write("good");
  assert.equal(program.status, "✓ Solved");
  program.ran("good", undefined);
  assert.equal(program.status, "Solved earlier. The last run did not pass.");
  assert.equal(words(program.log), "right first time");
});

test("code stays in its editor when its check changes", async () => {
  const program = opened(await fresh());
  program.write("good");
  program.ran("good", "right");
  const { code, status } = opened(program.log, EDITED, "def f(x):");
  assert.deepEqual([code, status], ["good", "Solved before this exercise changed. Run it again."]);
});

test("a space in the starter code hides no program, and a reset loses none", async () => {
  const [phone, laptop] = [opened(await fresh(2e12)), opened(await fresh())];
  laptop.write("mine");
  phone.write(`${phone.start} `);
  await phone.log.load(laptop.log.save());
  opened(phone.log).reset();
  const reloaded = opened(phone.log);
  assert.equal(reloaded.code, phone.start);
  reloaded.reset();
  assert.equal(reloaded.code, "mine");
});

test("an edit of an example that has changed goes to the example most like it", async () => {
  const [log, page] = [await fresh(), []];
  opened(log, "one#run@old", "plot(gap)").write("plot(gap, log=True)");
  opened(log, "one#run@a", "fit(C=1)", page);
  opened(log, "one#run@b", "plot(gap, steps)", page);
  page.forEach((program) => program.read());
  const codes = page.map(({ code }) => code);
  assert.deepEqual(codes, ["fit(C=1)", "plot(gap, log=True)"]);
});

test("choosing between two devices' copies of a paper does not renumber them", async () => {
  const log = await fresh();
  log.write("exam", { set: 1, picks: ["phone"] }, undefined, 2);
  log.write("exam", { set: 1, picks: ["laptop"] }, undefined, 3);
  for (const place of [0, 1]) {
    log.bringBack(listed(log.versions("exam"))[place]);
    const papers = listed(log.versions("exam")).flatMap(({ holds }) => holds.picks);
    assert.deepEqual(papers, ["phone", "laptop"]);
  }
});
