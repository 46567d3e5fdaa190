// Cues, keyboard access and printing for the parts of a page that are not labs.

(() => {
  const SCROLLERS = ".bd-article :is(.svm-display, .pst-scrollable-table-container, pre, .output)";

  /** @param {Element} box */
  function sidesWithMore(box) {
    const beyond = box.scrollWidth - box.clientWidth - box.scrollLeft;
    return [box.scrollLeft > 1 && "left", beyond > 1 && "right"].filter(Boolean).join(" ");
  }

  /** Whatever scrolls sideways must say so, and take the focus so that a keyboard can scroll it. */
  function markScrollers() {
    // Measuring what is inside a shut fold would force the browser to lay it out.
    const boxes = [...document.querySelectorAll(SCROLLERS)].filter(
      (box) => !box.closest("details:not([open])"),
    );
    const sides = boxes.map(sidesWithMore);
    boxes.forEach((box, place) => {
      if (sides[place]) box.setAttribute("tabindex", "0");
      if (sides[place]) box.setAttribute("data-more", sides[place]);
      else box.removeAttribute("data-more");
    });
  }

  const article = document.querySelector(".bd-article");
  if (article) {
    // The article changes size when a fold opens, a question changes or the window is resized.
    new ResizeObserver(() => requestAnimationFrame(markScrollers)).observe(article);
    document.fonts.addEventListener("loadingdone", markScrollers);
    article.addEventListener(
      "scroll",
      ({ target }) => {
        if (target instanceof HTMLElement && target.dataset.more) {
          target.dataset.more = sidesWithMore(target);
        }
      },
      { capture: true, passive: true },
    );
  }

  // On a phone the two lists of contents are drawers, which the theme leaves open after a choice.
  for (const drawer of document.querySelectorAll("dialog[id$='-sidebar-modal']")) {
    drawer.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a[href]")) {
        /** @type {HTMLDialogElement} */ (drawer).close();
      }
    });
  }

  // These buttons come named without the words that they show, which defeats voice control.
  for (const button of document.querySelectorAll(".search-button-field, .cell summary")) {
    button.removeAttribute("aria-label");
  }
  for (const button of document.querySelectorAll(".theme-switch-button")) {
    button.setAttribute("aria-label", "Colour mode: Light, Dark or System Settings");
  }

  window.addEventListener("beforeprint", () => {
    const closed = document.querySelectorAll(".bd-article details:not([open])");
    for (const fold of closed) fold.setAttribute("open", "");
    const restore = () => {
      for (const fold of closed) fold.removeAttribute("open");
    };
    window.addEventListener("afterprint", restore, { once: true });
  });
})();
