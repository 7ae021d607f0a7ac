import type { Result } from "../../model/result.ts";
import { printable } from "../../support/wording.ts";
import { causesTitle } from "../digest/causes.ts";
import { notesOf } from "../digest/excerpts.ts";
import { adjustmentsOf, commentsOf, handMarksOf, type List } from "../digest/lists.ts";
import { MENDED, provenance, titleOf } from "../digest/scores.ts";
import { type ViolationGroup, violationGroups } from "../digest/violations.ts";
import { causesLines, type Depth } from "./cause-text.ts";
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
import { scoreLines, tableLines } from "./table-text.ts";

interface ReportOptions extends TextOptions {
  depth?: Depth;
  /** Where the other examples are, for a reader who has no command to add `--all` to. */
  restIn?: string;
}

/** The report for a terminal: the score, the things to fix, and the scores by section. */
export function resultText(result: Result, options: ReportOptions = {}): string {
  const { depth = "first", restIn } = options;
  const colors = colorsOf(options);
  const titled = (title: string, body: string[]): string[] =>
    body.length > 0 ? [heading(title, colors), "", ...body] : [];
  const list = ([title, items]: List): string[] =>
    titled(
      title,
      items.flatMap((item) => wrapped(item, "- ")),
    );
  const violations = (isZero: boolean): string[][] =>
    violationGroups(result)
      .filter(({ kind }) => (kind === "zero") === isZero)
      .map((group) => titled(group.title, violationLines(group, colors)));
  const rest = restIn ? `look in ${restIn}.` : "add --all.";
  const lines = paragraphs(
    [colors.bold(oneLine(titleOf(result))), ...scoreLines(result, colors)],
    list(adjustmentsOf(result)),
    titled(MENDED, result.mended ? indented(printable(result.mended.diff).trimEnd().split("\n")) : []),
    list(notesOf(result, "guess")),
    ...violations(true),
    titled(causesTitle(result.causes.length), causesLines(result, depth, rest, colors)),
    ...violations(false),
    ...handMarksOf(result).map(list),
    list(commentsOf(result)),
    titled("Scores by section", tableLines(result, depth !== "first", colors)),
    list(notesOf(result, "output")),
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
