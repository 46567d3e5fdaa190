import { readTable } from "../svmbook/play/js/table.js";

/** Read a table as `read_table` does: the label, if any, and every feature. */
export function read(table, label, { columns, ...options }) {
  const found = readTable(typeof table === "string" ? table : Uint8Array.from(table), options);
  if (found.message) return found;
  const place = (name) => found.columns.findIndex((column) => column.name.toLowerCase() === name);
  const usable = [...found.columns.keys()].filter((k) => !found.columns[k].objection);
  const features = columns?.map(place) ?? usable.filter((k) => k !== place(label));
  const picked = found.pick(label ? [...features, place(label)] : features);
  if (picked.message) return picked;
  const target = label && picked.columns.pop();
  const message = picked.columns.find(({ problem }) => problem)?.problem ?? target?.labelProblem;
  return message ? { message } : { ...picked, target };
}
