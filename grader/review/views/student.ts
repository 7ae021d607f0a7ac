import { excusesFor } from "../../batch/grading/excused.ts";
import { groupKeyOf } from "../../batch/pages/class-lists.ts";
import { hrefOf, staffHref } from "../../batch/pages/links.ts";
import { type Controls, OPEN_TARGET, type ShownWork, staffViewHtml } from "../../batch/pages/staff-view.ts";
import { type Adjustment, commentsAmong, withAction } from "../../batch/records/adjustment.ts";
import { headingOf } from "../../batch/records/flags.ts";
import { openFlags, type Row } from "../../batch/records/row.ts";
import { type Content, Html, html } from "../../reports/html/html.ts";
import { inboxOf, isUntested, itemHref, placeIn, sharersOf } from "../inbox.ts";
import type { ShownClass } from "../shown-class.ts";
import { adjustHtml, commentBoxHtml, lineCommentHtml } from "./adjust.ts";
import { decisionHtml, rowToolsHtml } from "./adjustments.ts";
import { causeHref } from "./causes.ts";
import { comparisonsHtml, documentHref } from "./comparisons.ts";
import { choicesHtml } from "./flag-choices.ts";
import {
  buttonHtml,
  earlierTextsHtml,
  FORECAST,
  formHtml,
  keyHtml,
  mendRow,
  reasonField,
  typedForm,
} from "./forms.ts";
import { rubricFormHtml } from "./rubric.ts";
import type { View } from "./shell.ts";

/** How a student's page was reached. */
interface Way {
  /** The heading of the flag by which the inbox led here. */
  flag?: string;
  /** Present if a member of a team is treated apart. */
  alone?: string;
}

const hasOwnMarks = ({ decisions }: Row): boolean =>
  withAction(decisions, "mark").some(({ group }) => !group);

/** A student's staff view with its controls. */
export async function studentView(shown: ShownClass, row: Row, way: Way): Promise<View> {
  const work = shown.work(row);
  const { record } = work;
  const open = openFlags(row);
  const current = open.find((flag) => headingOf(flag) === way.flag) ?? open[0];
  const next = way.flag !== undefined && current ? headingOf(current) : undefined;
  const isAlone = way.alone !== undefined || hasOwnMarks(row);
  const students = isAlone ? [row] : shown.teamOf(row);
  const byHand = record.sections?.filter((section) => section.byHand) ?? [];
  const hasCode = record.status === "graded" && record.sections.length > byHand.length;
  const [waitingMark] = withAction(row.decisions, "mark").filter(({ waits }) => waits);
  const toMark =
    (next && current?.section) || waitingMark?.value.section || (hasCode ? undefined : byHand[0]?.id);
  const commentBox = commentBoxHtml(students);
  const comments: Adjustment[] = commentsAmong(row.decisions);
  const listed = row.decisions.filter((one) => !one.waits && !record.comments?.[comments.indexOf(one)]?.line);
  const rows = listed.map(
    (one) => html`<li>${decisionHtml(one)}${rowToolsHtml(shown, row, one, isAlone)}</li>`,
  );

  const controls: Controls = {
    flag(flag) {
      if (flag.seen || (current && flag !== current && isUntested(flag) && isUntested(current)))
        return undefined;
      const sharers = isAlone ? [row] : sharersOf(shown, row, flag);
      return choicesHtml(shown, row, flag, {
        students: sharers,
        next,
        isOnOwnPage: true,
        hasKeys: flag === current,
      });
    },
    cause: (index) => causeToolsHtml(shown, work, students, index),
    comment: (index) => comments[index] && rowToolsHtml(shown, row, comments[index], isAlone),
    rubric: (section) =>
      section.id === toMark
        ? rubricFormHtml({ students, next }, section, commentBox)
        : rubricFormHtml({ students }, section),
    toMark,
    documentHref,
    adjustments: adjustHtml(shown.graded.course, record, students, rows, !toMark && commentBox),
    comparisons: await comparisonsHtml(shown, row, current),
  };
  const view = staffViewHtml(work, controls);
  const body = html`<main class="staff" data-page="student ${row.student.id}">${stripHtml(shown, row, next, way)}${teamHtml(shown.teamOf(row), row, way, isAlone)}${shown.about(row, view)}
<template id="comment-form">${lineCommentHtml(students)}</template>${earlierTextsHtml(shown)}</main><script type="module">${new Html(OPEN_TARGET)}</script>`;
  return { title: row.student.name, tab: way.flag === undefined ? "students" : "", body };
}

/** The way to the next and the previous: in the inbox if that led here, or else in the class. */
function stripHtml(shown: ShownClass, row: Row, heading: string | undefined, { flag }: Way): Html {
  const items = flag === undefined ? undefined : inboxOf(shown);
  const hrefs = items?.map(itemHref) ?? shown.rows.map(staffHref);
  const place = items ? placeIn(items, row, heading) : shown.rows.indexOf(row);
  const step = (href: string | undefined, label: string, key: string): Content =>
    href && html`<a class="button" href="../${href}" data-key="${key}">${label}${keyHtml(key)}</a>`;
  return html`<nav class="strip" aria-label="Next and previous"><span class="muted">${place >= 0 && `${place + 1} of ${hrefs.length} in the ${items ? "inbox" : "class"}`}</span>
<a href="../${hrefOf(`feedback/${row.fileName}.html`)}" target="_blank">What the student sees</a><span class="choices">${step(hrefs[place - 1], "Previous", "k")}${step(hrefs[place + 1], "Next", "j")}</span></nav>`;
}

/** Whom the page's decisions are for: the whole team, or one member. */
function teamHtml(team: readonly Row[], row: Row, { flag }: Way, isAlone: boolean): Content {
  if (team.length < 2) return undefined;
  const query = flag === undefined ? "" : `flag=${encodeURIComponent(flag)}&`;
  const link = (member: Row, rest: string, label: Content, isChosen: boolean): Html =>
    html`<a class="button" href="../${staffHref(member)}?${query}${rest}" aria-current="${String(isChosen)}">${label}</a>`;
  const follower = [row, ...team].find((member) => !hasOwnMarks(member));
  return html`<nav class="choices team" aria-label="Decide for"><span class="muted">Decide for</span>${
    follower && link(follower, "", `All of team ${row.student.group}`, !isAlone)
  }${team.map((member) => link(member, "alone", member.student.name, isAlone && member === row))}</nav>`;
}

function causeToolsHtml(
  shown: ShownClass,
  { row, record }: ShownWork,
  students: readonly Row[],
  index: number,
): Content {
  const cause = row.causes[index];
  if (!cause) return undefined;
  const key = groupKeyOf(cause);
  const sharing = shown.rows.filter(({ causes }) =>
    causes.some((one) => one.key === cause.key && groupKeyOf(one) === key),
  ).length;
  const reason = reasonField("Why these cases count as passed", { draft: `excuse ${key}` });
  return [
    html`<a href="../${causeHref(key)}">${sharing > 1 ? `Decide for all ${sharing} with this cause` : "Decide this cause"}</a>`,
    record.status === "graded" &&
      excusesFor(index, record).length > 0 &&
      html`<details class="edit"><summary>Excuse</summary>${typedForm("Excuse", { students, rows: [{ action: "excuse", reason }], cause: key })}</details>`,
    cause.mendDiff &&
      formHtml(
        { students, lead: buttonHtml("Accept the mend"), rows: [mendRow(shown, row, cause)] },
        FORECAST,
      ),
  ];
}
