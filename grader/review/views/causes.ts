import {
  barHtml,
  causeGroups,
  causeLink,
  costText,
  percentOf,
  sharedTitle,
} from "../../batch/pages/class-lists.ts";
import { gradeHtml } from "../../batch/pages/staff-view.ts";
import { gainOf } from "../../batch/records/row.ts";
import { pointsText } from "../../reports/digest/scores.ts";
import { diffHtml } from "../../reports/html/cause-html.ts";
import { type Html, html } from "../../reports/html/html.ts";
import { counted } from "../../support/wording.ts";
import type { ShownClass } from "../shown-class.ts";
import {
  earlierTextsHtml,
  MEND_REASON,
  mendCostField,
  type RowForm,
  reasonField,
  typedForm,
} from "./forms.ts";
import { listPage, MOST_LISTED, type View } from "./shell.ts";

const ABOUT_COMMENTS =
  "Each student reads it at their own line. It may end with points, as in “Off by one, +2”.";
const ABOUT_EXCUSES = "The cases that fail by this cause alone count as passed, before any late penalty.";
const aboutMends = (count: number): string =>
  `Grades the mended code, less these points. ${counted(count, "student has", "students have")} one.`;

/** The page on which one cause is decided for everyone who has it. */
export const causeHref = (key: string): string => `cause?key=${encodeURIComponent(key)}`;

/** Every cause in the class, from the commonest. */
export function causesView(shown: ShownClass): View {
  const lines = causeGroups(shown.rows)
    .slice(0, MOST_LISTED)
    .map((group) => {
      const [first] = group.members.keys();
      const line = html`<li><div><a href="${causeHref(group.key)}">${sharedTitle(group.first)}</a><small>${costText(group)}</small></div>
${barHtml(percentOf(group.members.size, shown.rows.length), "bad")}<span class="grade">${counted(group.members.size, "student")}</span></li>`;
      return first && shown.about(first, line);
    });
  const lead = "Each bug once. Open one to decide it for everyone who has it.";
  const more = lines.length === MOST_LISTED && "Rarer causes are on their students' pages.";
  return listPage({ title: "Causes", tab: "causes", lead, lines, none: "Nobody fails a case.", more });
}

/** One cause, with the forms that decide it for the students who are ticked. */
export function causeView(shown: ShownClass, key = ""): View {
  const group = causeGroups(shown.rows).find((one) => one.key === key);
  const [first] = group?.members.keys() ?? [];
  // Excusing everyone leaves nobody with the cause.
  if (!group || !first) return causesView(shown);
  const members = [...group.members];
  const gains = members.flatMap(([row, causes]) =>
    causes.flatMap((cause) => (cause.mendDiff ? gainOf(row, cause) : [])),
  );
  const formOf = (label: string, title: string, about: string, row: RowForm): Html => {
    const lead = html`<h2>${title}</h2><small>${about}</small>`;
    return typedForm(label, {
      rows: [row],
      cause: key,
      lead,
      attributes: html`class="card line" data-ticked`,
    });
  };
  const forms = [
    formOf("Comment", "Comment", ABOUT_COMMENTS, {
      action: "comment",
      reason: reasonField("Comment", { draft: "comment" }, "comments"),
    }),
    formOf("Excuse", "Give the points back", ABOUT_EXCUSES, {
      action: "excuse",
      reason: reasonField("Reason", { draft: "excuse" }),
    }),
    gains.length > 0 &&
      formOf("Accept", "Accept the mends", aboutMends(gains.length), {
        action: "mend",
        value: mendCostField(shown, gains, "cost"),
        reason: reasonField("Reason", { value: MEND_REASON, draft: "mend" }),
      }),
  ];
  const lines = members.map(([row, [cause]], index) => {
    const facts = [
      cause?.line && `${cause.file}, line ${cause.line}`,
      cause && `costs ${pointsText(cause.points)}`,
      ...row.adjustments,
    ];
    const line = html`<li><input type="checkbox" data-id="${row.student.id}" aria-label="${row.student.name} ${row.student.id}" checked><div>${causeLink(row, cause)}<small>${facts.filter(Boolean).join(" · ")}</small></div>
${index < MOST_LISTED && cause?.mendDiff && diffHtml(cause.mendDiff)}${gradeHtml(row, shown.maxScore)}</li>`;
    return shown.about(row, line);
  });
  const body = html`<main class="class" data-page="cause ${key}"><header><div><h1>${shown.about(first, sharedTitle(group.first))}</h1><p class="muted">${counted(members.length, "student")} · ${costText(group)}</p></div></header>
<div class="for-all">${forms}</div><section class="card list"><header><label><input type="checkbox" data-all="${key}" checked> A decision above goes to each student who is ticked</label></header><ul>${lines}</ul></section>${earlierTextsHtml(shown)}</main>`;
  return { title: "Cause", tab: "causes", body };
}
