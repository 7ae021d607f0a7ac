// The review's script. Turbo sends the forms and swaps the pages, which the server draws; this adds the rest.
import { visit } from "@hotwired/turbo";
import { listenForKeys } from "./keys.ts";
import { listenForLineComments } from "./line-comments.ts";
import { listenForMarks } from "./marks.ts";

const SECONDS_OF_NEWS = 8;
const top = new URL(".", import.meta.url);

listenForKeys();
listenForLineComments();
listenForMarks();

// A form's `action` is relative to the top, whichever page it stands on.
document.addEventListener(
  "submit",
  ({ target }) => {
    const form = target as HTMLFormElement;
    form.setAttribute("action", new URL(form.getAttribute("action") ?? "", top).pathname);
  },
  true,
);

document.addEventListener("formdata", (event) => {
  const [form, data] = [event.target as HTMLFormElement, (event as FormDataEvent).formData];
  const stamp = form.closest<HTMLElement>("[data-stamp]")?.dataset.stamp;
  if (stamp) data.set("stamp", stamp);
  const reason = form.parentElement?.querySelector<HTMLInputElement>(":scope > [data-reason]")?.value.trim();
  if (reason) data.set("reason", reason);
  if (!form.matches("[data-ticked]")) return;
  for (const box of document.querySelectorAll<HTMLElement>("[data-id]:checked"))
    data.append("id", box.dataset.id ?? "");
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches("[data-all]"))
    for (const box of document.querySelectorAll<HTMLInputElement>("[data-id]")) box.checked = target.checked;
  (target as Element).closest("[data-dismiss]")?.parentElement?.remove();
});

// For a link within the page, Turbo would load the page again, and lose what was typed or unfolded.
document.addEventListener("turbo:click", (event) => {
  const { target, detail } = event;
  if (!(target as Element).getAttribute("href")?.startsWith("#")) return;
  event.preventDefault();
  detail.originalEvent.preventDefault();
  location.replace(detail.url);
});

// The field that was typed in would swallow the next key.
document.addEventListener("turbo:submit-end", ({ detail }) => {
  if (detail.success) (document.activeElement as HTMLElement | null)?.blur();
});

// A decision redraws the page in place. What was unfolded, ticked or typed in a rubric stays so.
document.addEventListener("turbo:before-morph-attribute", (event) => {
  if (["open", "checked"].includes(event.detail.attributeName)) event.preventDefault();
});
document.addEventListener("turbo:before-morph-element", (event) => {
  const { keep } = (event.target as HTMLElement).dataset ?? {};
  if (keep && keep === event.detail.newElement?.getAttribute("data-keep")) event.preventDefault();
});

// Turbo would show only its progress bar, and the decision would seem to have been saved.
document.addEventListener("turbo:fetch-request-error", () => {
  const toast = Object.assign(document.createElement("div"), { className: "toast refused" });
  toast.appendChild(document.createElement("p")).textContent =
    "The review has stopped, so that was not done. Start shipshape review again, and open its new address.";
  document.querySelector("#news")?.replaceChildren(toast);
});

let fading: ReturnType<typeof setTimeout> | undefined;
document.addEventListener("turbo:load", () => {
  clearTimeout(fading);
  fading = setTimeout(() => document.querySelector(".toast.done")?.remove(), SECONDS_OF_NEWS * 1000);
  if (location.pathname.endsWith("/students"))
    document.querySelector<HTMLElement>("#students input")?.focus();
});

// Someone who comes back from a spreadsheet sees what they changed there.
addEventListener("focus", async () => {
  const answer = await fetch(new URL("revision", top)).catch(() => undefined);
  const isStale =
    answer?.ok && (await answer.text()) !== document.querySelector<HTMLElement>(".bar")?.dataset.revision;
  if (isStale && !document.querySelector("[aria-busy], form.comment"))
    visit(location.pathname + location.search, { action: "replace" });
});
