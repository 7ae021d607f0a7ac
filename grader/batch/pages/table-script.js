// Sorts and searches the table of students in index.html, into which this file is copied.
const table = /** @type {HTMLTableElement} */ (document.querySelector("#students table"));
const body = /** @type {HTMLElement} */ (table.querySelector("tbody"));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#students input"));
const counter = /** @type {HTMLElement} */ (document.querySelector("#students [role=status]"));
const showAll = /** @type {HTMLElement} */ (document.querySelector("#students .show-all"));
const headings = [...table.querySelectorAll("thead th")];
const collator = new Intl.Collator(undefined, { numeric: true });

/** Letters whose stroke or tail is no accent to Unicode, as people type them without it. */
const PLAIN = new Map(
  Object.entries({ ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" }),
);

/** @param {string} text */
const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll(/[\p{M}'’]/gu, "")
    .replaceAll(/[^ -~]/g, (letter) => PLAIN.get(letter) ?? letter);

const rows = [...body.querySelectorAll("tr")].map((element) => {
  const cells = [...element.cells].map((cell) => cell.textContent ?? "");
  // Scores are left out, so that a search for section 100 does not find everyone with full marks.
  const words = cells.filter((_, column) => !headings[column]?.classList.contains("number"));
  return { element, cells, text: folded(`${words.join(" ")} ${element.dataset.names}`) };
});
let inView = Number(table.dataset.inView);

function show() {
  const phrase = folded(search.value).trim();
  const words = phrase.split(/[\s,]+/);
  const whole = rows.filter(({ text }) => text.includes(phrase));
  // "Lab 2" means that section, and not everyone in a lab with a 2 in their id.
  const found =
    whole.length > 0 ? whole : rows.filter(({ text }) => words.every((word) => text.includes(word)));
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
// The search is kept in the address, so that it survives Back.
search.value = new URLSearchParams(location.search).get("q") ?? "";
search.addEventListener("input", () => {
  show();
  history.replaceState(history.state, "", `?q=${encodeURIComponent(search.value)}#students`);
});
search.addEventListener("keydown", ({ key }) => key === "Enter" && body.querySelector("a")?.click());
showAll.addEventListener("click", () => {
  inView = rows.length;
  show();
});
show();
