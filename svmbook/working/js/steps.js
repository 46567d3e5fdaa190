// Show a working one step at a time.

import { FILES, load } from "../../coding/js/load.js";
import { box, button, make } from "../../play/js/dom.js";

/** @typedef {{title: string, html: string, picture: object | null}} WorkedStep */

/** @type {(html: string) => DocumentFragment} For markup that page.py made from numbers alone. */
export const workedMarkup = (html) => document.createRange().createContextualFragment(html);

/** @type {(step: WorkedStep, number: number) => HTMLElement} */
function sectionOf({ title, html, picture }, number) {
  const heading = make("h2", { tabindex: "-1" }, `Step ${number}. ${title}`);
  const section = make("section", {}, heading, workedMarkup(html));
  if (picture) {
    const figure = section.appendChild(make("figure", { class: "svm-palette" }));
    load(FILES.picture).then(
      (drawPicture) => drawPicture(figure, picture, FILES.markers),
      (error) => figure.append(error.message),
    );
  }
  return section;
}

/** @type {(holder: Element, steps: WorkedStep[], notes: string) => void} */
export function showSteps(holder, steps, notes) {
  let shown = 0;
  /** @param {number} last */
  function reveal(last) {
    const sections = steps.slice(shown, last).map((step) => sectionOf(step, ++shown));
    buttons.before(...sections);
    if (shown === steps.length) buttons.remove();
    const heading = /** @type {HTMLElement} */ (sections[0].firstElementChild);
    if (last === 1 && notes) heading.after(make("p", {}, notes));
    heading.focus({ preventScroll: true });
    heading.scrollIntoView({ behavior: "instant" });
  }
  // Its words do not name the step, whose title may give the answer away.
  const next = button("Next step", () => reveal(shown + 1));
  next.type = "submit";
  const buttons = box(
    "svm-actions",
    next,
    button("Show all", () => reveal(steps.length)),
  );
  holder.replaceChildren(buttons);
  reveal(1);
}
