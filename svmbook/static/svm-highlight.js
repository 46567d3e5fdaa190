// Mark the words that a search result names in its address, as `?highlight=gamma+γ`.

// svm-place.js calls this with the address's target. It gives the mark to bring into view, if any.
/** @type {any} */ (window).svmHighlight = (/** @type {Element} */ target) => {
  const PRINTED = /(\p{Script=Greek}|\d+(?:\.\d+)+|[\p{Script=Latin}\p{Nd}]+)/u;
  const UNREAD = "script, style, textarea, [contenteditable], .svm-playground, .cell details.hide";
  const words = new URLSearchParams(location.search).get("highlight")?.split(" ");
  const passage = target.closest("section, figure, dl, tr");
  if (!words || !passage) return undefined;

  const texts = [];
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));

  /** @type {Map<Element, Element[]>} */
  const marksByBlock = new Map();
  for (const text of texts) {
    const parent = text.parentElement;
    if (!parent || parent.closest(UNREAD)) continue;
    if (parent.closest("section") !== passage.closest("section")) continue;
    const pieces = text.data.split(PRINTED).map((piece) => {
      if (!piece || !words.includes(piece.toLowerCase())) return piece;
      return Object.assign(document.createElement("mark"), { textContent: piece });
    });
    /** @type {Element[]} */
    let marks = pieces.filter((piece) => piece instanceof Element);
    if (!marks.length) continue;
    // A <mark> inside a symbol would cost it its italics.
    if (parent.closest("math")) marks = [parent];
    else text.replaceWith(...pieces);
    for (const mark of marks) mark.classList.add("svm-found");
    const block = parent.closest("p, li, td, pre, h1, h2, h3, .svm-equation") ?? parent;
    marksByBlock.set(block, [...(marksByBlock.get(block) ?? []), ...marks]);
  }

  if (!target.matches("section")) return undefined;
  /** @param {Element[]} marks */
  const worth = (marks) =>
    new Set(marks.map((mark) => mark.textContent?.toLowerCase().slice(0, 4))).size /
    (marks[0].closest("pre") ? words.length + 1 : 1);
  return [...marksByBlock.values()].sort((a, b) => worth(b) - worth(a))[0]?.[0];
};
