// Mark the answer to one part of a question.

import { Unread } from "./arithmetic.js";
import { readNumber } from "./numbers.js";

/**
 * @typedef {{values: number[], within: number[]}} Target
 * @typedef {{form: "number" | "count" | "share", right: Target, slips: Target[]}} TypedRule
 * @typedef {{form: "one" | "several" | "rows", right: number[], slips: number[][]}} PickedRule
 * @typedef {object} Verdict An "unread" answer is not counted.
 * @property {"right" | "wrong" | "unread"} state
 * @property {number | string} reply One of the part's own replies, or a general one in words.js.
 */

/** @type {(state: Verdict["state"], reply?: number | string) => Verdict} */
const verdict = (state, reply = "") => ({ state, reply });

/** @type {(value: number, target: Target, box: number) => boolean} */
const hits = (value, target, box) => Math.abs(value - target.values[box]) <= target.within[box];

/** @type {(values: number[], target: Target) => boolean[]} */
const matches = (values, target) => values.map((value, box) => hits(value, target, box));

/**
 * Take off the error of floating point, by which 0.07*100 is not 7.
 * @type {(value: number) => number}
 */
const snapped = (value) =>
  Math.abs(value - Math.round(value)) < 1e-9 + 1e-14 * Math.abs(value) ? Math.round(value) : value;

/**
 * Read one box. If it is not right as it stands, but may have been meant so, `doubt` says why.
 * @type {(rule: TypedRule, text: string, box: number) => {value: number, percent: boolean, doubt?: string}}
 */
function readBox({ form, right }, text, box) {
  const { value: usual, doubts, percent } = readNumber(text, form === "count");
  const tidy = form === "count" ? snapped : Number;
  /** @type {(one: number) => boolean} */
  const isRight = (one) =>
    hits(tidy(one), right, box) || (form === "share" && !percent && hits(one / 100, right, box));
  const value = tidy(usual);
  if (isRight(value)) return { value, percent };
  // Asked how many per cent, a student may repeat the sign.
  if (percent && form !== "share") doubts.push({ value: 100 * usual, reason: "alone" });
  const doubt = doubts.find((one) => one.value === undefined || isRight(one.value));
  // Of 1.024 and 1024, only one can be meant as a whole number.
  if (form === "count" && doubt?.reason === "point" && !Number.isInteger(value)) {
    return { value: right.values[box], percent };
  }
  return { value, percent, doubt: doubt?.reason };
}

/**
 * Say whether `value` is `aim` to two significant figures, rounded or cut short.
 * @type {(value: number, aim: number) => boolean}
 */
function isRounded(value, aim) {
  const unit = Math.sign(aim) * 10 ** (Math.floor(Math.log10(Math.abs(aim))) - 1);
  return [0, 0.5].some((up) => Math.abs(value / unit - Math.floor(aim / unit + up + 1e-9)) < 1e-6);
}

/** @type {(rule: TypedRule, given: string[]) => Verdict} */
function markTyped(rule, given) {
  const filled = given.filter((text) => text.trim()).length;
  if (filled && filled < given.length) return verdict("unread", "gaps");
  let boxes;
  try {
    boxes = given.map((text, box) => readBox(rule, text, box));
  } catch (error) {
    if (error instanceof Unread) return verdict("unread", error.message);
    throw error;
  }
  const doubt = boxes.find((box) => box.doubt)?.doubt;
  if (doubt) return verdict("unread", doubt);
  const values = boxes.map((box) => box.value);
  if (rule.form === "count" && !values.every(Number.isInteger)) return verdict("unread", "whole");
  const readings = [values];
  if (rule.form === "share" && !boxes[0].percent) readings.push([values[0] / 100]);
  for (const reading of readings) {
    if (matches(reading, rule.right).every(Boolean)) return verdict("right");
    const slip = rule.slips.findIndex((one) => matches(reading, one).every(Boolean));
    if (slip >= 0) return verdict("wrong", slip);
  }
  for (const reading of rule.form === "count" ? [] : readings) {
    const close = matches(reading, rule.right).every(
      (matched, at) => matched || isRounded(reading[at], rule.right.values[at]),
    );
    if (close) return verdict("unread", "rough");
  }
  return verdict("wrong", matches(values, rule.right).some(Boolean) ? "partly" : "other");
}

/** @type {(rule: PickedRule, picked: number[]) => Verdict} */
function markPicked(rule, picked) {
  if (!picked.length) return verdict("unread", "unpicked");
  const extra = picked.filter((one) => !rule.right.includes(one));
  const missing = rule.right.filter((one) => !picked.includes(one));
  if (!extra.length && !missing.length) return verdict("right");
  if (rule.form !== "rows") return verdict("wrong", Math.min(...(extra.length ? extra : missing)));
  const slip = rule.slips.findIndex(
    (rows) => rows.length === picked.length && rows.every((one) => picked.includes(one)),
  );
  return verdict("wrong", slip >= 0 ? slip : extra.length ? "extra" : "missing");
}

/**
 * Mark the texts typed into a part's boxes, or the numbers of the options picked.
 * @type {(rule: any, given: (string | number)[]) => Verdict}
 */
export const mark = (rule, given) =>
  ["one", "several", "rows"].includes(rule.form)
    ? markPicked(rule, given.map(Number))
    : markTyped(rule, given.map(String));
