import { barHtml, percentOf } from "../../batch/pages/charts.ts";
import { causeGroups, causeLink, costText, slipsHtml } from "../../batch/pages/shared-failures.ts";
import { gradeHtml } from "../../batch/pages/staff-view.ts";
import { pointsText } from "../../reports/digest/scores.ts";
import { diffHtml } from "../../reports/html/cause-html.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { counted } from "../../support/wording.ts";
import type { ReviewSession } from "../session.ts";
import {
  buttonHtml,
  earlierTextsHtml,
  formHtml,
  MEND_REASON,
  maxScoreOf,
  mendFormHtml,
  pointsField,
  type RowForm,
  reasonField,
  usualMendCost,
} from "./forms.ts";
import type { View } from "./shell.ts";

const MOST_LISTED = 300;

/** The page on which one cause is decided for everyone who has it. */
export const causeHref = (key: string): string => `cause?key=${encodeURIComponent(key)}`;

function listPage(title: string, lead: string, items: Content[], none: string, kind = ""): Html {
  const rest = items.length - MOST_LISTED;
  const list = html`<section class="card list"><ul class="${kind}">${items.slice(0, MOST_LISTED)}</ul>${rest > 0 && html`<p class="muted">${rest} more are not listed.</p>`}</section>`;
  return html`<main class="class"><header><div><h1>${title}</h1><p class="muted">${lead}</p></div></header>${items.length > 0 ? list : html`<p class="empty">${none}</p>`}</main>`;
}

/** Every cause in the class, from the commonest. */
export function causesView({ graded: { rows } }: ReviewSession): View {
  const items = causeGroups(rows).map(
    (group) =>
      html`<li><div><a href="${causeHref(group.key)}">${group.title}</a><small>${costText(group)}</small></div>
${barHtml(percentOf(group.members.size, rows.length), "bad")}<span class="grade">${counted(group.members.size, "student")}</span></li>`,
  );
  const lead = "Each bug once. Open one to decide it for everyone who has it.";
  return { title: "Causes", tab: "causes", body: listPage("Causes", lead, items, "Nobody fails a case.") };
}

/** Those who are one slip from a much better grade. */
export function slipsView(session: ReviewSession): View {
  const cost = usualMendCost(session);
  const items = slipsHtml(
    session.graded.rows,
    ({ student }, cause) =>
      html`<div class="choices">${mendFormHtml({ ids: [student.id] }, cause, cost)}</div>`,
  );
  const lead = "Each edit was proved by running the cases. It changes no grade until you accept it.";
  const body = listPage("One slip from a much better grade", lead, items, "Nobody is.", "slips");
  return { title: "Slips", tab: "slips", body };
}

/** One cause, with the forms that decide it for the students who are ticked. */
export function causeView(session: ReviewSession, key = ""): View {
  const { rows } = session.graded;
  const group = causeGroups(rows).find((one) => one.key === key);
  // Accepting every mend leaves nobody with the cause.
  if (!group) return causesView(session);
  const members = [...group.members];
  const mendable = members.filter(([, causes]) => causes.some(({ mendDiff }) => mendDiff)).length;
  const formOf = (title: string, about: string, row: RowForm, label: string, done: string): Html =>
    formHtml(
      { ids: [], rows: [row], cause: key, done },
      html`<h2>${title}</h2><small>${about}</small>`,
      buttonHtml(label),
      html`class="card" data-ticked`,
    );
  const points = html`<input name="value" class="points" inputmode="decimal" aria-label="Points" placeholder="All" autocomplete="off">`;
  const forms = [
    formOf(
      "Comment",
      "Each student reads it at their own line.",
      { action: "comment", reason: reasonField("Comment", { list: "comments" }) },
      "Comment",
      "Comment added",
    ),
    formOf(
      "Give points back",
      "A number, or all that it cost each student after any late penalty. Nobody gets them twice.",
      { action: "points", value: points, reason: reasonField("Reason") },
      "Give points",
      "Points given",
    ),
    mendable > 0 &&
      formOf(
        "Accept the mends",
        `Grades the mended code, less these points. ${counted(mendable, "student has", "students have")} one.`,
        {
          action: "mend",
          value: pointsField("Points that the mend costs", usualMendCost(session)),
          reason: reasonField("Reason", { value: MEND_REASON }),
        },
        "Accept",
        "Mends accepted",
      ),
  ];
  const maxScore = maxScoreOf(session);
  const lines = members.map(([row, [cause]], index) => {
    const facts = [
      cause?.line && `${cause.file}, line ${cause.line}`,
      cause && `costs ${pointsText(cause.points)}`,
      ...row.adjustments,
    ];
    return html`<li><input type="checkbox" data-id="${row.student.id}" aria-label="${row.student.name} ${row.student.id}" checked><div>${causeLink(row, cause)}<small>${facts.filter(Boolean).join(" · ")}</small></div>
${index < MOST_LISTED && cause?.mendDiff && diffHtml(cause.mendDiff)}${gradeHtml(row, maxScore)}</li>`;
  });
  const body = html`<main class="class"><header><div><h1>${group.title}</h1><p class="muted">${counted(members.length, "student")} · ${costText(group)}</p></div></header>
<div class="for-all">${forms}</div><section class="card list"><header><label><input type="checkbox" data-all checked> A decision above goes to each student who is ticked</label></header><ul>${lines}</ul></section>${earlierTextsHtml(rows)}</main>`;
  return { title: group.title, tab: "causes", body };
}
