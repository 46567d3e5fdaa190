// A problem in the page's address. docs/working.md defines the format, which must open for ever.

/** @typedef {Record<string, string>} Fields What the form holds, by name. */

const ONE_NUMBER = /^-?\d+(\.\d+)?(e-?\d+)?(\/\d+)?$/;
/** @type {Record<string, RegExp>} */
const SETTINGS = {
  kernel: /^[0-3]$/,
  soft: /^[01]$/,
  C: ONE_NUMBER,
  bias: /^[01]$/,
  half: /^[01]$/,
  degree: ONE_NUMBER,
  coef0: ONE_NUMBER,
  gamma: ONE_NUMBER,
};

/** @type {(fields: Fields) => string} The count comes last, so that a link cut short is noticed. */
export function problemAddress(fields) {
  const all = { work: 1, ...fields, m: fields.rows.split(";").length };
  return `#${Object.entries(all)
    .map((field) => field.join("="))
    .join("&")}`;
}

/**
 * Give what the form should hold, or null if the fragment is no problem. Throws an Error, in words
 * that never quote the link, if it is damaged.
 * @type {(fragment: string) => Fields | null}
 */
export function problemIn(fragment) {
  if (!/^#work(=|%3D)/i.test(fragment)) return null;
  // Mail and chat programs percent-encode a link, leave its ampersands as HTML, or add a full stop.
  const text = new URLSearchParams(`all=${fragment.slice(1).replaceAll("&", "%26")}`).get("all");
  const given = new URLSearchParams(text?.replaceAll("&amp;", "&").replace(/(&m=\d+)[^&]*$/, "$1"));
  const damaged = new Error("This link is damaged or cut short, so its problem cannot be opened.");
  if (given.get("work") !== "1") throw new Error("This link needs a later edition of the book.");
  const [rows, points] = ["rows", "points"].map((key) =>
    (given.get(key)?.split(";") ?? []).map((row) => row.split(",")),
  );
  const areNumbers = [...rows, ...points].flat().every((cell) => ONE_NUMBER.test(cell));
  if (!areNumbers || given.get("m") !== String(rows.length)) throw damaged;
  /** @type {Fields} */
  const fields = {
    rows: rows
      .map((row) => `(${row.slice(0, -1).join(", ")}) ${row.at(-1) === "1" ? "+1" : row.at(-1)}`)
      .join("\n"),
    points: points.map((point) => `(${point.join(", ")})`).join(", "),
  };
  for (const [key, form] of Object.entries(SETTINGS)) {
    const value = given.get(key);
    if (value === null) continue;
    if (!form.test(value)) throw damaged;
    fields[key] = value;
  }
  return fields;
}
