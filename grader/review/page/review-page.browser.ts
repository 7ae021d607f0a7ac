// The review's script. Turbo sends the forms and swaps the pages, which the server draws; this adds the rest.
import { visit } from "@hotwired/turbo";
import { keepDrafts } from "./drafts.ts";
import { listenForForecasts } from "./forecasts.ts";
import { completeForms, keepTicks } from "./forms.ts";
import { listenForKeys } from "./keys.ts";
import { listenForLineComments } from "./line-comments.ts";
import { listenForMarks } from "./marks.ts";
import { ignoreRepeats } from "./repeats.ts";

const SECONDS_OF_NEWS = 8;
const top = new URL(".", import.meta.url);

ignoreRepeats();
completeForms(top);
keepTicks();
keepDrafts();
listenForForecasts(top);
listenForKeys();
listenForLineComments();
listenForMarks();

document.addEventListener("click", ({ target }) => {
  (target as Element).closest("[data-dismiss]")?.closest(".toast")?.remove();
});

// For a link within the page, Turbo would load the page again, and fold up what was unfolded.
document.addEventListener("turbo:click", (event) => {
  const { target, detail } = event;
  if (!(target as Element).getAttribute("href")?.startsWith("#")) return;
  event.preventDefault();
  detail.originalEvent.preventDefault();
  location.replace(detail.url);
});

// A decision redraws the page in place, and what was unfolded stays so.
document.addEventListener("turbo:before-morph-attribute", (event) => {
  if (event.detail.attributeName === "open") event.preventDefault();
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
  if (isStale && !document.querySelector("[aria-busy], .toast.asking"))
    visit(location.pathname + location.search, { action: "replace" });
});
