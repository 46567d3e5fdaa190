// Tests of the shape of JSON that comes from storage or from a file.

/** @typedef {(value: any) => boolean} Test */

/** @type {Test} */
export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {Test} */
export const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {Test} */
export const isFlag = (value) => typeof value === "boolean";
/** @type {Test} */
export const isText = (value) => typeof value === "string";
/** @type {(test: Test) => Test} */
export const listOf = (test) => (value) => Array.isArray(value) && value.every(test);

/**
 * Fields that neither list names may hold anything.
 * @type {(needed: Record<string, Test>, optional?: Record<string, Test>) => Test}
 */
export const shaped =
  (needed, optional = {}) =>
  (value) =>
    isObject(value) &&
    Object.keys(needed).every((name) => needed[name](value[name])) &&
    Object.keys(optional).every((name) => !(name in value) || optional[name](value[name]));
