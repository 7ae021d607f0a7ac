// The parts of index.html that change.

import type { Result } from "../model/result.ts";
import { scoreText } from "../reports/digest/scores.ts";
import { resultHtml } from "../reports/html/result-html.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import type { Files } from "../support/files.ts";
import { printable } from "../support/wording.ts";
import { markedCode } from "./marked-code.ts";

/** An element that the page is known to have. */
export const part = <Type extends HTMLElement>(id: string): Type => document.getElementById(id) as Type;

/** Says what is going on. The bar shows `share` of the way, or only that work goes on. */
export function showProgress(text: string, share?: number): void {
  const bar = part<HTMLProgressElement>("progress");
  showStatus(text);
  bar.hidden = false;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

/** Says how things stand, with no work going on. */
export function showStatus(text: string): void {
  // A screen reader reads out every change.
  if (part("status").textContent !== text) part("status").textContent = text;
  part("progress").hidden = true;
}

/** Takes the last report or error away, so that it cannot be mistaken for the next. */
export function clearOutcome(): void {
  part("report").replaceChildren();
  part("code").replaceChildren();
  part("trouble").hidden = true;
}

/** Shows a report beside the marked code. `isPartial`: some of the assignment's files were given, but not all. */
export function showResult(result: Result, files: Files, isPartial: boolean): void {
  const next = isPartial
    ? "Each drop replaces the one before, so drop all your files together."
    : "After a change, drop your work again.";
  part("report").innerHTML = resultHtml(result).markup;
  part("code").innerHTML = markedCode(result, files).join("");
  showMarkOf("cause-1");
  showStatus(`Checked at ${new Date().toLocaleTimeString()}: ${scoreText(result)}. ${next}`);
}

/** Scrolls the code, but not the page, to the line of a cause. */
export function showMarkOf(causeId: string): void {
  const code = part("code");
  const mark = [...code.querySelectorAll("a")].find(({ hash }) => hash === `#${causeId}`);
  if (!mark) return;
  code.scrollTop +=
    mark.getBoundingClientRect().top - code.getBoundingClientRect().top - code.clientHeight / 2;
}

/** Shows why there is no report. */
export function showError(error: unknown): void {
  const blame =
    error instanceof UsageError
      ? ""
      : "The checker failed, through no fault of your code. Reload to try again.\n";
  part("trouble").textContent = blame + printable(messageOf(error));
  part("trouble").hidden = false;
  showStatus("");
}

/** Brings the checker or the game to the front. The other keeps its state. */
export function showView(shown: "checker" | "game"): void {
  document.querySelector("dialog")?.close();
  for (const view of ["checker", "game"]) {
    part(view).hidden = view !== shown;
    document.getElementById(`show-${view}`)?.setAttribute("aria-pressed", String(view === shown));
  }
}
