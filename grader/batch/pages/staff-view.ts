import { showTime } from "../../intake/download/time.ts";
import type { CaseResult, Result, SectionResult } from "../../model/result.ts";
import { adjustmentsOf, commentsOf } from "../../reports/digest/lists.ts";
import {
  isZeroed,
  pointsText,
  provenance,
  scoreRemarks,
  scoreText,
  sectionTitle,
  signedText,
} from "../../reports/digest/scores.ts";
import { causeHtml, diffHtml } from "../../reports/html/cause-html.ts";
import { causeMarks } from "../../reports/html/cause-marks.ts";
import { codeHtml, type LineMark, lineAnchor } from "../../reports/html/code-html.ts";
import { failureHtml } from "../../reports/html/failure-html.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { listHtml } from "../../reports/html/result-html.ts";
import { toText } from "../../support/files.ts";
import { counted } from "../../support/wording.ts";
import { type Flag, headingOf } from "../records/flags.ts";
import type { Graded, StudentWork } from "../records/record.ts";
import type { Row } from "../records/row.ts";
import { codePathsOf } from "../store/file-names.ts";
import { documentHtml, rubricHtml } from "./documents.ts";
import { caseAnchor, hrefOf, latenessText, nameHtml, otherNames } from "./links.ts";
import script from "./open-target.js?raw";
import { SAME_WORK_PAGE, sameWorkAnchor } from "./same-work.ts";

/** The inline script of a page that holds a staff view. */
export const OPEN_TARGET: string = script;

/** All that a staff view shows. */
export type ShownWork = StudentWork & { row: Row };

/** What `shipshape review` adds to a staff view. */
export interface Controls {
  flag(flag: Flag): Content;
  /** These two go by the place in the record's list. */
  cause(index: number): Content;
  comment(index: number): Content;
  /** In place of the marks so far. */
  rubric(section: SectionResult): Content;
  /** In place of the list of adjustments and comments. */
  adjustments: Content;
  /** The files to choose from, or the same work of another student, side by side. */
  comparisons: Content;
  /** The id of the section that is being marked, which goes above the code. */
  toMark?: string;
  documentHref(name: string, bytes: Uint8Array): string;
}

/** One student for staff: their flags, and their code beside its causes. It is for a page in `staff/`. */
export function staffViewHtml(work: ShownWork, controls?: Controls): Html {
  const { record, row, files } = work;
  const graded = record.status === "graded" ? record : undefined;
  const code = Object.keys(graded?.files ?? {}).flatMap((path) => {
    const bytes = files.get(path);
    // A data file may be anything.
    return graded && bytes && !bytes.includes(0)
      ? codeHtml(path, toText(bytes), marksIn(graded, path, controls))
      : [];
  });
  const byHand = (record.sections ?? []).filter((section) => section.byHand);
  const first =
    byHand.find(({ id }) => id === controls?.toMark) ?? (code.length === 0 ? byHand[0] : undefined);
  // A rubric in view itself says what is still to be marked.
  const flags = row.flags
    .filter(({ kind }) => kind !== "unmarked" || !first)
    .map((flag) => flagHtml(row, flag, controls));
  const adjustments = controls?.adjustments ?? [adjustmentsOf(record), commentsOf(record)].map(listHtml);
  const hasCases = graded?.sections.some(({ cases }) => cases.length > 0);
  const beside = [
    !first && adjustments,
    graded && hasCases && [causesHtml(graded, controls), failedCasesHtml(graded)],
    listHtml(["Notes", record.notes.map(({ message }) => message)]),
    graded && hasCases && html`<footer>${provenance(graded)}</footer>`,
  ];
  return html`${headerHtml(work)}${flags}${controls?.comparisons}${[
    first && markingHtml(work, first, controls, adjustments),
    splitHtml(code.length > 0 && code, beside),
    byHand.map((section) => section !== first && markingHtml(work, section, controls)),
  ]}`;
}

/** Files beside what is said of them, which on a narrow screen comes first. */
const splitHtml = (files: Content, beside: Content): Html =>
  files
    ? html`<div class="split"><div>${files}</div><aside class="report">${beside}</aside></div>`
    : html`<div class="report">${beside}</div>`;

function flagHtml(row: Row, flag: Flag, controls?: Controls): Html {
  const { kind, seen, message, others, section } = flag;
  const link =
    kind === "unmarked"
      ? html` <a href="#rubric-${section}">Go to the rubric.</a>`
      : others &&
        !controls &&
        html` <a href="../${SAME_WORK_PAGE}#${sameWorkAnchor(row)}">See them side by side.</a>`;
  return html`<section class="flag ${seen && "seen"}"><div><h2>${headingOf(flag)}${seen && html` <em class="status calm">seen</em>`}</h2><p>${message}${link}</p></div>${controls?.flag(flag)}</section>`;
}

/** A score for a list or a heading. It says so if it is not final. */
export function gradeHtml({ score, letter, pointsToCome, isFinal }: Row, maxScore: number): Html {
  if (score === null || (score === 0 && pointsToCome >= maxScore))
    return html`<span class="grade"><small>${score === null ? "No score" : "Not marked"}</small></span>`;
  return html`<span class="grade"><b>${pointsText(score)}</b><small> / ${maxScore}${letter && ` · ${letter}`}${
    pointsToCome > 0 ? ` · ${pointsToCome} to mark` : !isFinal && " · not final"
  }</small></span>`;
}

function headerHtml({ record, row }: ShownWork): Html {
  const { student, attempt, maxScore } = record;
  const facts = [
    ...otherNames(student),
    attempt && attempt.of > 1 && `attempt ${attempt.number} of ${attempt.of}`,
    attempt?.time && `handed in ${showTime(attempt.time)}`,
    latenessText(attempt),
  ];
  const [remark] =
    record.status === "graded" &&
    record.score !== record.caseScore &&
    (record.adjustments || isZeroed(record))
      ? scoreRemarks(record)
      : [];
  return html`<header class="who"><div><h1>${nameHtml(student)}</h1><p class="muted">${facts.filter(Boolean).join(" · ")}</p></div>
<div>${gradeHtml(row, maxScore)}${remark && html`<p class="muted">${remark}</p>`}</div></header>`;
}

function marksIn(result: Graded, path: string, controls?: Controls): LineMark[] {
  const bans = result.violations.flatMap(({ file, line, name, waived }): LineMark[] =>
    file === path ? [{ line, tone: "warn", under: `${waived ? "Waived" : "Banned"}: ${name}` }] : [],
  );
  return [...causeMarks(result, path), ...bans, ...commentMarks(result, path, "Comment", controls)];
}

/** The comments on a file, each under its line and after a label. */
export function commentMarks(
  { comments = [] }: Pick<Graded, "comments">,
  path: string,
  label: string,
  controls?: Controls,
): LineMark[] {
  return comments.flatMap(({ file, line, text, points }, index) => {
    const under = html`<div class="remark"><span><b>${label}:</b> ${text}${points ? html` <b>${signedText(points)}</b>` : ""}</span>${controls?.comment(index)}</div>`;
    return file === path && line ? { line, tone: "accent", under } : [];
  });
}

function causesHtml(result: Graded, controls?: Controls): Html {
  const causes = result.causes.map((cause, index) => {
    const { file, line } = cause;
    const jump = file && line && html`<a href="#${lineAnchor(file, line)}">Go to line ${line}</a>`;
    return html`<div class="entry">${causeHtml(result, cause, index, false)}<div class="tools">${jump}${controls?.cause(index)}</div></div>`;
  });
  const mended =
    result.mended &&
    html`<section class="card"><h2>Graded with this mend, less ${counted(result.mended.points, "point")}</h2>${diffHtml(result.mended.diff)}</section>`;
  return html`${mended}${causes.length > 0 ? causes : html`<section class="card"><h2 class="good">Every case passes</h2></section>`}`;
}

function markingHtml(
  { record, row, files }: ShownWork,
  section: SectionResult,
  controls?: Controls,
  below?: Content,
): Content {
  const { file, found = "" } = section.byHand ?? {};
  const [path, bytes] = [codePathsOf(record, row.fileName).get(found), files.get(found)];
  // Of an attempt that waits for staff, no document has been looked for.
  const absence = ["graded", "missing", "empty", "no-code"].includes(record.status)
    ? `There is no ${file} to show.`
    : `Any ${file} will show here once the code is graded.`;
  const rubric = html`<section class="card rubric" id="rubric-${section.id}"><h2>${section.title}</h2>${
    file && !bytes && html`<p class="warn">${absence}</p>`
  }${controls?.rubric(section) ?? rubricHtml(section)}</section>`;
  const document =
    path && bytes && documentHtml(found, controls?.documentHref(found, bytes) ?? `../${hrefOf(path)}`, bytes);
  return splitHtml(document, [rubric, below]);
}

/** Each section's score, which folds open to its failed cases with their points. */
function failedCasesHtml(result: Result): Html {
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
