// Questions from other pages, for the practice exam. A page opened from file:// can fetch nothing
// but scripts, so the build puts each chapter's questions into one.

import { make } from "../../play/js/dom.js";
import { all, copyOf } from "./parts.js";

/** @type {Map<HTMLElement, Promise<Document>>} */
const banks = new Map();

/** @type {(chapter: HTMLElement) => Promise<Document>} */
function bankOf(chapter) {
  const loading =
    banks.get(chapter) ??
    new Promise((resolve, reject) => {
      const script = make("script", { src: chapter.dataset.bank ?? "" });
      script.onload = () => {
        resolve(new DOMParser().parseFromString(script.dataset.markup ?? "", "text/html"));
        script.remove();
      };
      script.onerror = () => {
        banks.delete(chapter);
        reject(new Error(`The questions of "${chapter.dataset.title}" could not be loaded.`));
      };
      document.head.append(script);
    });
  banks.set(chapter, loading);
  return loading;
}

/** @type {(root: ParentNode, page: string) => void} */
function rebase(root, page) {
  for (const name of ["href", "src"]) {
    for (const one of all(root, `[${name}]`)) {
      one.setAttribute(name, new URL(one.getAttribute(name), page).href);
    }
  }
  for (const template of all(root, "template")) rebase(template.content, page);
}

/**
 * @param {HTMLElement} item The question's line in the list of its chapter.
 * @param {number} variant Any whole number.
 * @returns {Promise<{form: HTMLFormElement, outOf: number}>}
 */
export async function borrow(item, variant) {
  const bank = await bankOf(/** @type {HTMLElement} */ (item.closest(".svm-chapter")));
  const root = all(bank, ".svm-question").find((one) => one.dataset.key === item.dataset.key);
  rebase(root, all(item, "a")[0].href);
  const variants = all(root, ":scope > form, :scope > template");
  const chosen = variants[variant % variants.length];
  const form = chosen.content ? all(copyOf(chosen), "form")[0] : document.importNode(chosen, true);
  return { form, outOf: Number(root.dataset.marks) };
}
