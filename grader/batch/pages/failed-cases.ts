import type { CaseResult, Result, SectionResult } from "../../model/result.ts";
import { pointsText, scoreText, sectionTitle } from "../../reports/digest/scores.ts";
import { failureHtml } from "../../reports/html/failure-html.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { caseAnchor } from "./links.ts";

/** Each section's score, which folds open to its failed cases with their points. */
export function failedCasesHtml(result: Result): Html {
  const causeNumbers = new Map(
    result.causes.flatMap(({ cases }, index) =>
      cases.map(({ section, name }) => [`${section} ${name}`, index + 1]),
    ),
  );
  const caseHtml = (section: SectionResult, one: CaseResult, index: number): Content => {
    if (one.status === "passed") return undefined;
    const { name, hidden, points, failure, blockedBy } = one;
    const cause = causeNumbers.get(`${section.id} ${name}`);
    // A file that does not load fails every case in one way, which its cause shows.
    const isShown = failure && !(cause && (failure.kind === "load" || blockedBy));
    return html`<details id="${caseAnchor(section.id, index)}"><summary><span>${name}${hidden && html` <em class="status calm">hidden</em>`}</span><b>−${pointsText(points)}</b></summary>${
      isShown && failureHtml(failure)
    }${cause && html`<p>${blockedBy && `Blocked by ${blockedBy.name}. `}<a href="#cause-${cause}">See cause ${cause}</a></p>`}</details>`;
  };
  const sections = result.sections.map((section) => {
    const failed = section.cases.filter(({ status }) => status !== "passed").length;
    const excused = section.cases.filter((one) => one.excused).length;
    const score = section.byHand?.marked === false ? `– / ${section.maxScore}` : scoreText(section);
    const heading = html`<span>${sectionTitle(section)}${excused > 0 && html` <em class="status calm">${excused} excused</em>`}${failed > 0 && html` <small>${failed} of ${section.cases.length} failed</small>`}</span><b>${score}</b>`;
    return failed === 0
      ? html`<p id="section-${section.id}">${heading}</p>`
      : html`<details id="section-${section.id}"><summary>${heading}</summary>${section.cases.map((one, index) => caseHtml(section, one, index))}</details>`;
  });
  return html`<section class="card cases"><h2>Sections and failed cases</h2>${sections}</section>`;
}
