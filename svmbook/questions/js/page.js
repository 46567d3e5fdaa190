// The entry point of svm-questions.js, which starts every question of a page.

import { Log } from "./log.js";
import { Outcome } from "./outcome.js";
import { all } from "./parts.js";
import { Asked } from "./question.js";

/**
 * A link to a miss names its variant, as in `?variant=3#drill-name`. That holds for one visit.
 * @param {Asked[]} questions
 */
function followLink(questions) {
  const address = new URL(location.href);
  const variant = address.searchParams.get("variant") ?? "";
  if (!/^\d{1,4}$/.test(variant)) return;
  questions.find(({ root }) => `#${root.id}` === address.hash)?.turnTo(Number(variant));
  address.searchParams.delete("variant");
  history.replaceState(history.state, "", address);
}

// Until a question starts, Enter in one of its boxes would load the page again.
for (const form of all(document, ".svm-variant")) form.onsubmit = () => false;

// A deck has no record, so that each lecture starts with no answers given.
Promise.resolve(window.svmRecord?.ready).then(() => {
  const log = window.svmRecord ?? new Log();
  const questions = all(document, ".svm-question").map((root) => new Asked(root, log));
  const outcomes = all(document, ".svm-outcome").map((root) => new Outcome(root, log));
  followLink(questions);
  document.addEventListener("svm-record", () => {
    for (const piece of [...questions, ...outcomes]) piece.show();
  });
});
