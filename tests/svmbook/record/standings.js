// What the progress page says of one question in a saved file, for test_report.py to compare.

import { fromFile } from "../../../svmbook/questions/js/format.js";
import { Log } from "../../../svmbook/questions/js/log.js";
import { standingOf } from "../../../svmbook/questions/js/standing.js";

export function standingIn(file, key, selfMarked) {
  const log = new Log();
  log.add(fromFile(file));
  return standingOf(log, key, selfMarked);
}
