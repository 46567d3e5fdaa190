// The buttons that take a scene elsewhere: a link, a script, a frame, a picture, the whole screen.

/** @import { Editor } from "./editor.js" */
import { box, button, make, setShown, setText } from "./dom.js";
import { encodeLink } from "./link.js";
import { pythonScript } from "./script.js";

/**
 * @typedef {object} Address Where a copied link leads.
 * @property {string} page
 * @property {string} name The playground on that page.
 * @property {string} [bare] The page that holds it alone, relative to that one.
 */

/** How long a confirmation stays, in milliseconds. */
const CONFIRMATION_TIME = 5000;

/** @type {(root: HTMLElement) => HTMLButtonElement} */
function fullScreenButton(root) {
  let large = false;
  /** @param {boolean} projected */
  function project(projected) {
    if (projected === root.classList.contains("pg-projected")) return;
    if (projected) {
      large = root.classList.contains("pg-large");
      screen.dispatchEvent(new Event("svm-enlarge", { bubbles: true })); // For svm-place.js.
    }
    root.classList.toggle("pg-projected", projected);
    root.classList.toggle("pg-large", projected || large);
    setText(screen, projected ? "Leave full screen" : "Full screen");
    if (projected) return;
    root.removeAttribute("popover");
    screen.dispatchEvent(new Event("svm-shrink"));
    screen.focus();
  }
  // Where the browser has no full screen to give, as on an iPhone, the window will do. A popover
  // lies above the theme's bars, whatever holds the playground.
  function fillWindow() {
    if (!root.showPopover) return;
    root.setAttribute("popover", "manual");
    root.showPopover();
  }
  const screen = button("Full screen", () => {
    if (document.fullscreenElement === root) document.exitFullscreen();
    else if (root.classList.contains("pg-projected")) project(false);
    else {
      project(true);
      if (root.requestFullscreen) root.requestFullscreen().catch(fillWindow);
      else fillWindow();
    }
  });
  screen.className = "pg-screen";
  root.addEventListener("fullscreenchange", () => project(document.fullscreenElement === root));
  root.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.fullscreenElement) project(false);
  });
  return screen;
}

/**
 * @param {HTMLElement} root
 * @param {Editor} editor
 * @param {Address | null} address Null where there is no page to link to, as in Jupyter.
 * @param {() => boolean} fitted Whether svmlib would accept the scene.
 * @param {() => HTMLCanvasElement} portrait
 */
export function buildSharing(root, editor, address, fitted, portrait) {
  const copied = make("textarea", { readonly: "", rows: "3", "aria-label": "The copied text" });
  const note = make("div", { class: "pg-note", "aria-live": "polite" });
  setShown(copied, false);
  let fading = 0;

  /** @type {(pressed: HTMLElement, text: string) => void} Just above the button, where the eye is. */
  function confirm(pressed, text) {
    setText(note, text);
    const room = (note.parentElement?.clientWidth ?? 0) - note.offsetWidth;
    note.style.left = `${Math.max(0, Math.min(pressed.offsetLeft, room))}px`;
    note.style.top = `${pressed.offsetTop}px`;
    clearTimeout(fading);
    fading = setTimeout(() => setText(note, ""), CONFIRMATION_TIME);
  }

  /** @type {(pressed: HTMLElement, text: string, done: string) => Promise<void>} */
  async function copy(pressed, text, done) {
    copied.value = text;
    try {
      await navigator.clipboard.writeText(text);
      setShown(copied, false);
      confirm(pressed, done);
    } catch {
      setShown(copied, true);
      copied.focus();
      copied.select();
      confirm(pressed, "The browser bars the clipboard here. Copy the selected text yourself.");
    }
  }

  const python = button("Copy as Python", () => {
    if (!fitted()) confirm(python, "There is no fit to copy yet.");
    else copy(python, pythonScript(editor.scene), "Script copied. It fits this scene with svmlib.");
  });
  const save = button("Save picture", () => {
    const download = `playground${address ? `-${address.name}` : ""}.png`;
    make("a", { href: portrait().toDataURL(), download }).click();
  });
  const buttons = box("pg-buttons", python, save, fullScreenButton(root));
  if (address) {
    const { page, name, bare } = address;
    const reach = page.startsWith("file:")
      ? " It works only where the book is in this folder."
      : "";
    const link = button("Copy link", () =>
      copy(link, page + encodeLink(editor.scene, name), `Link copied.${reach}`),
    );
    const embed = button("Embed", () => {
      const src = new URL(bare ?? "", page).href + encodeLink(editor.scene, name);
      const tag =
        `<iframe src="${src.replaceAll("&", "&amp;")}" title="SVM playground" width="100%" ` +
        'height="720" style="border:0" allow="fullscreen; clipboard-write"></iframe>';
      copy(embed, tag, `<iframe> tag copied.${reach}`);
    });
    const title = "Link to this playground";
    buttons.prepend(link);
    if (bare) save.before(embed);
    buttons.append(make("a", { href: `#${root.id}`, "aria-label": title, title }, "#"));
  }
  return box("pg-sharing", buttons, copied, note);
}
