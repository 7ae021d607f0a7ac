// Sorts and searches the table of students in index.html, into which this file is copied.
const table = /** @type {HTMLTableElement} */ (document.querySelector("#students table"));
const body = /** @type {HTMLElement} */ (table.querySelector("tbody"));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#students input"));
const counter = /** @type {HTMLElement} */ (document.querySelector("#students [role=status]"));
const showAll = /** @type {HTMLElement} */ (document.querySelector("#students .show-all"));
const headings = [...table.querySelectorAll("thead th")];
const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {string} text */
const folded = (text) => text.toLowerCase().normalize("NFD").replaceAll(/\p{M}/gu, "");

const rows = [...body.querySelectorAll("tr")].map((element) => {
  const cells = [...element.cells].map((cell) => cell.textContent ?? "");
  return { element, cells, text: folded(cells.join(" ")) };
});
let inView = Number(table.dataset.inView);

function show() {
  const words = folded(search.value).split(/\s+/);
  const found = rows.filter(({ text }) => words.every((word) => text.includes(word)));
  const shown = document.createDocumentFragment();
  for (const { element } of found.slice(0, inView)) shown.appendChild(element).hidden = false;
  counter.textContent = `Showing ${shown.childElementCount} of ${found.length}${search.value ? " that match" : ""}.`;
  showAll.hidden = found.length <= inView;
  body.replaceChildren(shown);
}

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const isNumber = heading.classList.contains("number");
    rows.sort(({ cells: { [column]: a = "" } }, { cells: { [column]: b = "" } }) => {
      // An empty cell is not a zero: it comes last either way.
      if (a === "" || b === "") return Number(a === "") - Number(b === "");
      return direction * (isNumber ? Number(a) - Number(b) : collator.compare(a, b));
    });
    show();
  });
});
search.addEventListener("input", show);
showAll.addEventListener("click", () => {
  inView = rows.length;
  show();
});
show();
