import type { Result } from "../../model/result.ts";
import { counted } from "../../support/wording.ts";
import { notesOf } from "../digest/excerpts.ts";
import { caseTitle, failuresOf, groupText, type SectionFailures } from "../digest/failures.ts";
import { loadFailuresOf } from "../digest/load-failures.ts";
import { adjustmentsOf, provenance, titleOf } from "../digest/scores.ts";
import { type ViolationGroup, violationGroups } from "../digest/violations.ts";
import { caseLines, failureLines } from "./failure-text.ts";
import {
  type Colors,
  colorsOf,
  heading,
  indented,
  oneLine,
  paragraphs,
  type TextOptions,
  wrapped,
} from "./lines.ts";
import { tableLines } from "./table-text.ts";

/** How much a whole report shows. */
export interface ReportOptions extends TextOptions {
  showsAll?: boolean;
  /** Where the other failures are, for a reader who has no command to add `--section` to. */
  restIn?: string;
}

/** The report for a terminal: the table, then the first failure of each section, or all those of a lone section. */
export function resultText(result: Result, options: ReportOptions = {}): string {
  const { showsAll = result.sections.length === 1, restIn } = options;
  const colors = colorsOf(options);
  const failures = failuresOf(result);
  const isOnlyBlocked = ({ explained, groups }: SectionFailures): boolean =>
    explained.length === 0 && groups.some(({ see }) => see);
  const bullet = (item: string): string[] => wrapped(item, "- ");
  const list = (title: string, items: string[]): string[] => titled(title, items.flatMap(bullet), colors);
  const lines = paragraphs(
    [colors.bold(oneLine(titleOf(result)))],
    tableLines(result, colors),
    list(...adjustmentsOf(result)),
    list(...notesOf(result, "guess")),
    ...violationGroups(result).map((group) => titled(group.title, violationLines(group, colors), colors)),
    ...loadFailuresOf(result).map(({ title, failure }) =>
      titled(title, failureLines(failure, colors), colors),
    ),
    ...failures
      .filter((found) => !isOnlyBlocked(found))
      .map((found) => sectionLines(found, { showsAll, restIn }, colors)),
    titled("Blocked by a failure above", blockedLines(result, failures.filter(isOnlyBlocked)), colors),
    list(...notesOf(result, "output")),
    [colors.dim(oneLine(provenance(result)))],
  );
  return `${lines.join("\n")}\n`;
}

/** The uses of banned features that have one consequence. */
export function violationLines(
  { kind, explanation, uses, omitted }: ViolationGroup,
  colors: Colors,
): string[] {
  const paint = { zero: colors.red, review: colors.yellow, waived: String }[kind];
  return paragraphs(
    wrapped(explanation).map((line) => paint(line)),
    uses.flatMap(({ place, name, source }) => [
      `${colors.bold(oneLine(place))}: ${oneLine(name)}`,
      `  ${oneLine(source)}`,
    ]),
    omitted > 0 ? [`… and ${omitted} more.`] : [],
  );
}

function titled(title: string, body: string[], colors: Colors): string[] {
  return body.length > 0 ? [heading(title, colors), "", ...indented(body)] : [];
}

function sectionLines(
  { section, explained, groups }: SectionFailures,
  { showsAll, restIn }: ReportOptions,
  colors: Colors,
): string[] {
  const shown = explained.filter(({ isSharedCause }, index) => showsAll || index === 0 || isSharedCause);
  const rest = explained.length - shown.length;
  const where = restIn ? `look in ${restIn}.` : `add --section ${section.id}`;
  const remarks = [
    ...(rest > 0 ? [`${counted(rest, "more case")} failed. To see all, ${where}`] : []),
    ...groups.map(groupText),
  ];
  const body = paragraphs(
    ...shown.map(({ outcome }) => [
      ...wrapped(caseTitle(outcome), "✗ ").map((line) => colors.bold(colors.red(line))),
      ...caseLines(outcome, colors),
    ]),
    remarks.flatMap((remark) => wrapped(remark)),
  );
  return titled(
    section.handout ? `${section.title} (handout: ${section.handout})` : section.title,
    body,
    colors,
  );
}

// One paragraph for each cause, with the sections that it holds up.
function blockedLines({ sections }: Result, failures: SectionFailures[]): string[] {
  const held = failures.flatMap(({ section, groups }) =>
    groups
      .filter(({ cases }) => cases[0]?.failure)
      .map(({ cases, predicate }) => ({ section, cases, predicate })),
  );
  const predicates = [...new Set(held.map(({ predicate }) => predicate))];
  // A list of every section would say no more than the table, and push the cause off the screen.
  if (predicates.length === 1 && countCases(held) === countCases(sections))
    return wrapped(`${counted(countCases(held), "case")} ${predicates[0]}`);
  return paragraphs(
    ...predicates.map((predicate) => [
      ...wrapped(`These ${predicate}`),
      ...held
        .filter((one) => one.predicate === predicate)
        .map(({ section, cases }) => `  ${oneLine(section.title)}: ${counted(cases.length, "case")}`),
    ]),
  );
}

function countCases(groups: readonly { cases: readonly unknown[] }[]): number {
  return groups.reduce((sum, { cases }) => sum + cases.length, 0);
}
