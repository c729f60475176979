// Sorts and filters a track's tables.
"use strict";

function sortBy(header) {
  const table = header.closest("table");
  const flipped = { ascending: "descending", descending: "ascending" };
  const order = flipped[header.getAttribute("aria-sort")] ?? header.dataset.order ?? "descending";
  for (const other of table.tHead.rows[0].cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", order);
  const value = (row) => row.cells[header.cellIndex].dataset.value;
  const compare = header.classList.contains("number") ? (a, b) => a - b : (a, b) => a.localeCompare(b);
  const sign = order === "ascending" ? 1 : -1;
  // Rows without a value go last in either order.
  const rows = [...table.tBodies[0].rows].sort(
    (a, b) => !value(a) - !value(b) || sign * compare(value(a), value(b)),
  );
  table.tBodies[0].append(...rows);
}

function filter() {
  const wanted = [...new FormData(document.forms.filters)].filter(([, value]) => value);
  const sections = [...document.querySelectorAll("section.rows")];
  for (const section of sections) {
    const rows = [...section.querySelectorAll("tbody tr")];
    for (const row of rows) row.hidden = wanted.some(([name, value]) => row.dataset[name] !== value);
    section.hidden = rows.every((row) => row.hidden);
  }
  document.getElementById("none").hidden = sections.some((section) => !section.hidden);
}

for (const button of document.querySelectorAll("table.board th button")) {
  button.addEventListener("click", () => sortBy(button.closest("th")));
}
document.forms.filters.addEventListener("change", filter);
window.addEventListener("pageshow", filter);
