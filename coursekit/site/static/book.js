// Search excerpts are fetched, which a browser forbids for a page opened from disk.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

for (const index of document.querySelectorAll(".exercise-index")) {
  const form = index.querySelector("form");
  const rows = [...index.querySelectorAll("tbody tr")];
  const passes = (row, [name, value]) =>
    !value || (name === "minutes" ? +row.dataset.minutes <= +value : row.dataset[name] === value);
  const filter = () => {
    const choices = [...new FormData(form)];
    for (const row of rows) row.hidden = !choices.every((choice) => passes(row, choice));
    const shown = rows.filter((row) => !row.hidden).length;
    index.querySelector("p").textContent = `Showing ${shown} of ${rows.length} exercises.`;
  };
  form.addEventListener("input", filter);
  window.addEventListener("pageshow", filter);
}

// On a phone the contents are a drawer, which would go on covering the chosen section.
document.addEventListener("click", ({ target }) => target.closest("a[href^='#']")?.closest("dialog")?.close());

// A browser would break the line between a formula and the comma or bracket that touches it.
for (const formula of document.querySelectorAll("article span.math")) {
  const take = (node, pattern) => {
    const touching = node instanceof Text && node.data.match(pattern);
    if (!touching) return "";
    node.data = node.data.replace(pattern, "");
    return touching[0];
  };
  const before = take(formula.previousSibling, /\($/);
  const after = take(formula.nextSibling, /^(th\b|[-.,;:?)])+/);
  if (!before && !after) continue;
  const group = Object.assign(document.createElement("span"), { className: "unbroken" });
  formula.replaceWith(group);
  group.append(before, formula, after);
}

// Printed sentences may wrap. Columns, which are padded with spaces, may not.
for (const output of document.querySelectorAll(".cell_output pre")) {
  output.classList.toggle("sentences", !output.textContent.includes("  "));
}

// Whatever scrolls sideways has to show it, and be within reach of the keyboard.
const scrollers = "article :is(pre, .math, div.math mjx-container, .pst-scrollable-table-container)";
const continues = (box) => box.scrollWidth - box.clientWidth - box.scrollLeft > 4;
const markScrollers = () => {
  // Everything is measured before anything changes, so that the page is laid out once.
  const measured = [...document.querySelectorAll(scrollers)].map((box) => [
    box, box.scrollWidth > box.clientWidth + 4, continues(box),
  ]);
  for (const [box, scrolls, more] of measured) {
    if (scrolls) box.tabIndex = 0;
    box.classList.toggle("continues", more);
  }
};
let request;
const markSoon = () => {
  cancelAnimationFrame(request);
  request = requestAnimationFrame(markScrollers);
};
window.addEventListener("load", () => Promise.resolve(window.MathJax?.startup?.promise).then(markSoon));
window.addEventListener("resize", markSoon);
document.addEventListener("toggle", markSoon, true);
document.addEventListener("change", markSoon);
document.addEventListener("scroll", ({ target }) => {
  if (target.matches?.(scrollers)) target.classList.toggle("continues", continues(target));
}, true);
