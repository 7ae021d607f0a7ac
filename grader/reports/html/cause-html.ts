import type { Cause } from "../../model/cause.ts";
import type { Result } from "../../model/result.ts";
import { causesOf } from "../digest/causes.ts";
import { pointsText } from "../digest/scores.ts";
import { failureHtml } from "./failure-html.ts";
import { type Html, html } from "./html.ts";

/** One of a result's causes, with the id `cause-N`, counting from 1. It needs `STYLESHEET`. */
export function causeHtml(result: Result, cause: Cause, index: number, isOpen = true): Html {
  const [first] = cause.cases;
  const { cases } = result.sections.find(({ id }) => id === first?.section) ?? {};
  const failure = cause.example ?? cases?.find(({ name }) => name === first?.name)?.failure;
  return html`<section class="card cause" id="cause-${index + 1}"><h3>${cause.title} (${pointsText(cause.points)})</h3>
${failure && html`<details ${isOpen && "open"}><summary>Example</summary>${failureHtml(failure)}</details>`}</section>`;
}

/** All the things to fix. The first three have their example open. */
export function causesHtml(result: Result): Html {
  return html`${causesOf(result).map((cause, index) => causeHtml(result, cause, index, index < 3))}`;
}
