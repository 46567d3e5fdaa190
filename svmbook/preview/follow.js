// In a preview: reload the page when it has changed, and show what the build is doing or has met.
(() => {
  const PAUSE_MILLISECONDS = 200;
  const stamp = document.currentScript?.dataset.stamp;
  const note = document.createElement("pre");
  note.id = "svm-building";
  note.setAttribute("role", "status");
  note.hidden = true;
  note.style.cssText =
    "position: fixed; z-index: 9999; right: 0.5rem; bottom: 0.5rem; margin: 0 0 0 0.5rem;" +
    "max-height: 45vh; overflow: auto; padding: 0.4rem 0.7rem; border: 0; border-radius: 0.3rem;" +
    "color: white; font-size: 0.85rem; white-space: pre-wrap; overflow-wrap: anywhere";
  document.documentElement.append(note);

  /** @param {string} problem @param {string} doing */
  function show(problem, doing) {
    const text = problem || doing;
    // Setting the same text would end a selection of it.
    if (note.textContent !== text) note.textContent = text;
    note.style.background = problem ? "#a11d1d" : "#444";
    note.hidden = !text;
  }

  async function follow() {
    try {
      const news = await (await fetch(`${location.pathname}?svm-preview`)).json();
      if (news.stamp && news.stamp !== stamp) return location.reload();
      show(news.problem, news.doing);
    } catch {
      show("", "The preview has stopped.");
    }
    setTimeout(follow, PAUSE_MILLISECONDS);
  }

  follow();
})();
