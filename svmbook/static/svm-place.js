// Put the reader in the right place: where they were after Back or a reload, with their folds and
// sliders as they left them; where they were after full screen; and otherwise at what a link or a
// search result points to.

(() => {
  /**
   * @typedef {object} Visit
   * @property {string[]} folds The names of those that were open.
   * @property {Record<string, string[]>} labs The values of each lab's controls.
   * @property {[number, number]} place A block, and how far down the window it began.
   */

  const BLOCKS = "section > :not(section), section > .svm-fold[open] > *";
  // Questions and Python cells fill themselves in for a moment after the page has loaded, and a
  // window takes a moment to shrink from full screen.
  const SETTLING_MS = 3000;
  const found = document.querySelector(".bd-article");
  if (!found) return;
  const article = found;

  /** Name each fold by the nearest id, so that one added elsewhere does not rename it. */
  function folds() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    return [...article.querySelectorAll("details")]
      .filter((fold) => !fold.closest(".svm-playground"))
      .map((fold) => {
        const home = fold.closest("[id]")?.id ?? "";
        counts.set(home, (counts.get(home) ?? 0) + 1);
        return { fold, name: `${home} ${counts.get(home)}` };
      });
  }

  /** @param {Element} lab */
  const inputsOf = (lab) =>
    /** @type {HTMLInputElement[]} */ ([...lab.querySelectorAll(".svm-control input")]);
  /** @param {HTMLInputElement} input */
  const settingOf = (input) => (input.type === "range" ? input.value : String(input.checked));

  /** Each entry of the tab's history has its own record, under a name kept in that entry. */
  function recordName() {
    if (!history.state?.svmVisit) {
      history.replaceState({ ...history.state, svmVisit: `svm-visit-${Math.random()}` }, "");
    }
    return history.state.svmVisit;
  }

  function save() {
    const blocks = [...article.querySelectorAll(BLOCKS)];
    const first = blocks.findIndex((block) => block.getBoundingClientRect().top >= 0);
    const top = first < 0 ? blocks.length - 1 : first;
    const labs = [...article.querySelectorAll(".svm-lab")];
    /** @type {Visit} */
    const visit = {
      folds: folds().flatMap(({ fold, name }) => (fold.open ? [name] : [])),
      labs: Object.fromEntries(labs.map((lab) => [lab.id, inputsOf(lab).map(settingOf)])),
      place: [top, blocks[top]?.getBoundingClientRect().top ?? 0],
    };
    sessionStorage.setItem(recordName(), JSON.stringify(visit));
  }

  /** @param {Visit} visit */
  function restore(visit) {
    for (const { fold, name } of folds()) if (visit.folds.includes(name)) fold.open = true;
    for (const lab of article.querySelectorAll(".svm-lab")) {
      const inputs = inputsOf(lab);
      const settings = visit.labs[lab.id];
      if (settings?.length !== inputs.length) continue;
      if (inputs.every((input, place) => settingOf(input) === settings[place])) continue;
      inputs.forEach((input, place) => {
        if (input.type === "range") input.value = settings[place];
        else input.checked = settings[place] === "true";
      });
      inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
    }
    const [block, top] = visit.place;
    bring(article.querySelectorAll(BLOCKS)[block], top);
  }

  /**
   * @param {Element | undefined} element
   * @param {number} top How far down the window it should begin.
   */
  function bring(element, top) {
    if (element) scrollBy({ top: element.getBoundingClientRect().top - top, behavior: "instant" });
  }

  /** @param {Element} element */
  function unfold(element) {
    for (let fold = element.closest("details"); fold;) {
      fold.open = true;
      fold = fold.parentElement?.closest("details") ?? null;
    }
  }

  /**
   * Do something now, and whenever the layout changes, until the reader or time puts an end to it.
   * @param {() => void} action
   */
  function hold(action) {
    action();
    const holding = new AbortController();
    const { signal } = holding;
    const again = () => requestAnimationFrame(() => signal.aborted || action());
    const observer = new ResizeObserver(again);
    const release = () => {
      holding.abort();
      observer.disconnect();
    };
    observer.observe(article);
    for (const sign of ["wheel", "pointerdown", "keydown", "input", "hashchange"]) {
      addEventListener(sign, (event) => event.isTrusted && release(), { passive: true, signal });
    }
    addEventListener("resize", again, { signal });
    addEventListener("svm-enlarge", release, { signal });
    const loaded = () => {
      again();
      setTimeout(release, SETTLING_MS);
    };
    if (document.readyState === "complete") loaded();
    else addEventListener("pageshow", loaded, { signal });
  }

  const targeted = () => document.getElementById(decodeURIComponent(location.hash.slice(1)));

  function start() {
    const saved = sessionStorage.getItem(recordName());
    const target = targeted();
    const match = target && /** @type {any} */ (window).svmHighlight(target);
    if (saved) {
      hold(() => restore(JSON.parse(saved)));
    } else if (target) {
      unfold(match ?? target);
      hold(() => {
        target.scrollIntoView({ behavior: "instant" });
        const far = match?.getBoundingClientRect().bottom > 0.8 * innerHeight;
        if (far) bring(match, innerHeight / 3);
      });
    }
  }

  addEventListener("DOMContentLoaded", start);
  addEventListener("hashchange", () => {
    recordName();
    const target = targeted();
    if (target?.closest("details:not([open])")) {
      unfold(target);
      target.scrollIntoView();
    }
  });
  // A lab's or a playground's button sends these two events round its time in full screen. The page
  // behind reflows if the width changes, so the place is the button's, and not a scroll offset.
  addEventListener("svm-enlarge", ({ target }) => {
    const button = /** @type {Element} */ (target);
    const room = () => innerHeight - button.getBoundingClientRect().height;
    const share = button.getBoundingClientRect().top / room();
    const back = () => bring(button, share * room());
    button.addEventListener("svm-shrink", () => hold(back), { once: true });
  });
  addEventListener("pagehide", save);
  // A phone may discard a tab that is out of sight, and say nothing.
  document.addEventListener("visibilitychange", () => document.hidden && save());
})();
