// Convert an entry of version 1, which held only the latest state of one key.

import { splitKey } from "./log.js";
import { isCount, isFlag, isText, listOf, shaped } from "./shapes.js";

const isOldGiven = listOf(listOf((value) => isText(value) || isCount(value)));
const oldCounts = { variant: isCount, tries: isCount, hints: isCount };
const oldFlags = { checked: isFlag, opened: isFlag, solved: isFlag };

export const isOldEntry = shaped(
  {},
  {
    state: (value) => value === "right" || value === "wrong",
    tries: isCount,
    helped: isFlag,
    code: isText,
    time: isCount,
    work: shaped({}, { ...oldCounts, ...oldFlags, given: isOldGiven, draft: isText }),
    exam: shaped({
      picks: listOf(shaped({ key: isText, variant: isCount, given: isOldGiven })),
      marked: isFlag,
    }),
  },
);

/**
 * An id made from the content, so that converting the same work twice gives the same item.
 * @type {(content: unknown) => string}
 */
function idOf(content) {
  let hash = 0xcbf29ce484222325n; // FNV-1a
  for (const byte of new TextEncoder().encode(JSON.stringify(content))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(36);
}

/** @type {(key: string, entry: any) => SvmItem[]} */
export function converted(key, entry) {
  const { state, tries = 1, helped, code, exam, time = 0, work = {} } = entry;
  const { variant = 0, hints = 0, opened = false, checked = false, draft, given = [] } = work;
  /** @type {SvmItem[]} */
  const items = [];
  /** @type {(fields: SvmDeed | Pick<SvmVersion, "edit" | "after" | "holds">) => void} */
  const add = (fields) => {
    const order = time + items.length;
    items.push({ id: idOf([key, fields]), ...splitKey(key), time, order, ...fields });
  };
  const keep = (/** @type {SvmContent} */ holds) => add({ edit: 0, after: {}, holds });

  // A result with no tries on show came from an exam, or from an attempt that was since left.
  const where = work.tries || code !== undefined ? { place: "page", variant } : {};
  if (state) add({ did: "answer", ...where, state, tries, ...(helped && { help: {} }) });
  if (hints || opened || (helped && !state)) {
    add({ did: "help", place: "page", variant, help: { hints, solution: opened || !hints } });
  }
  const written = draft === undefined ? given : [[draft], ...given];
  if (variant || written.length) keep({ variant, given: written, checked });
  if (code !== undefined) keep({ code });
  if (exam) {
    // A paper's variants went round: a drill had 12, and any other question one.
    const picks = exam.picks.map((/** @type {SvmPick} */ { key, variant, given }) => {
      return { key, variant: key.includes("#drill-") ? variant % 12 : 0, given };
    });
    keep({ picks, marked: exam.marked });
  }
  return items;
}
