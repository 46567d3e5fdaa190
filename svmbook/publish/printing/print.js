// Shrink any equation that cannot wrap to the width of the paper, and say when that is done.

window.addEventListener("load", async () => {
  // Laying the page out starts the fonts loading.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  const equations = [...document.querySelectorAll(".svm-display")];
  // Measure all before changing any, so that the book is laid out once, not once an equation.
  const scales = equations.map((box) => box.clientWidth / box.scrollWidth);
  equations.forEach((box, place) => {
    const scale = scales[place] ?? 1;
    if (scale < 1) box.setAttribute("style", `font-size: ${Math.floor(98 * scale)}%`);
  });
  document.title = "ready";
});
