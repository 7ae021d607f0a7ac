import { fieldsBeside } from "./forms.ts";
import { openCommentForm } from "./line-comments.ts";

/** What was typed on one page and not saved, by each field's `data-draft`. */
interface Draft {
  title: string;
  href: string;
  texts: Record<string, string>;
}

const drafts: Record<string, Draft> = JSON.parse(sessionStorage.drafts ?? "{}");
const pageName = (): string => document.querySelector<HTMLElement>("[data-page]")?.dataset.page ?? "";
const fieldsIn = (root: ParentNode): HTMLInputElement[] => [
  ...root.querySelectorAll<HTMLInputElement>("[data-draft]"),
];

/** Keeps what is typed until it is saved, through redraws and visits to other pages, which name it. */
export function keepDrafts(): void {
  let sent: HTMLInputElement[] = [];
  document.addEventListener("input", remember);
  document.addEventListener("turbo:submit-start", ({ target }) => {
    const form = target as HTMLFormElement;
    // The answer to a question sends the form that raised it once more.
    if (!form.closest(".asking")) sent = [...fieldsIn(form), ...fieldsBeside(form)];
  });
  document.addEventListener("turbo:submit-end", ({ detail }) => {
    if (!detail.success) return;
    for (const field of sent) {
      field.value = field.defaultValue;
      field.closest("details.edit")?.removeAttribute("open");
    }
    remember();
    // The field that was typed in would swallow the next key.
    (document.activeElement as HTMLElement | null)?.blur();
  });
  document.addEventListener("turbo:render", restore);
  restore();
  addEventListener("beforeunload", (event) => Object.keys(drafts).length > 0 && event.preventDefault());
}

function remember(): void {
  const typed = fieldsIn(document).filter(({ value, defaultValue }) => value !== defaultValue);
  const texts = Object.fromEntries(typed.map(({ dataset, value }) => [dataset.draft, value]));
  const title = document.querySelector("h1")?.textContent ?? "";
  if (typed.length > 0) drafts[pageName()] = { title, href: location.pathname + location.search, texts };
  else delete drafts[pageName()];
  sessionStorage.drafts = JSON.stringify(drafts);
}

function restore(): void {
  const { texts = {} } = drafts[pageName()] ?? {};
  for (const name of Object.keys(texts))
    if (name.startsWith("line ")) openCommentForm(name.slice("line ".length));
  for (const field of fieldsIn(document)) {
    const text = texts[field.dataset.draft ?? ""];
    field.value = text ?? field.defaultValue;
    if (text !== undefined) field.closest("details")?.setAttribute("open", "");
  }
  remember();
  const links = Object.entries(drafts)
    .filter(([name]) => name !== pageName())
    .map(([, { title, href }]) => Object.assign(document.createElement("a"), { textContent: title, href }));
  document.querySelector("#unsaved")?.replaceChildren(...links);
}
