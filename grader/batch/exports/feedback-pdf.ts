import type { Result } from "../../model/result.ts";
import { causesTitle } from "../../reports/digest/causes.ts";
import { notesOf } from "../../reports/digest/excerpts.ts";
import { adjustmentsOf, commentsOf, type List } from "../../reports/digest/lists.ts";
import {
  letterText,
  MENDED,
  pointsText,
  provenance,
  scoreText,
  sectionTitle,
} from "../../reports/digest/scores.ts";
import { violationGroups } from "../../reports/digest/violations.ts";
import { causesLines } from "../../reports/text/cause-text.ts";
import { colorsOf } from "../../reports/text/lines.ts";
import { violationLines } from "../../reports/text/result-text.ts";
import type { Feedback } from "./feedback.ts";
import { PdfWriter, type Style } from "./pdf-writer.ts";

const [ACCENT, MUTED, LINE] = ["#14538f", "#5a6572", "#d5dae0"];
const SMALL: Style = { size: 8.5, color: MUTED };

/** A student's feedback as a PDF: the score, what staff wrote, the marks, and the things to fix. */
export function feedbackPdf({ title, reader, score, remarks, view, result }: Feedback): Promise<Uint8Array> {
  const pdf = new PdfWriter(`${title}: ${reader}`);
  const heading = (text: string): void => {
    pdf.gap(18, 90);
    pdf.text(text, { face: "bold", size: 12, color: ACCENT });
    pdf.gap(5);
  };
  const list = ([name, items]: List): void => {
    if (items.length > 0) heading(name);
    for (const item of items) {
      pdf.text(item.trim());
      pdf.gap(6);
    }
  };
  const listing = (name: string, lines: readonly string[]): void => {
    if (lines.length === 0) return;
    heading(name);
    pdf.text(lines.join("\n"), { face: "code", size: 9 });
  };

  pdf.row(title, score, { face: "bold", size: 17 });
  pdf.text([reader, result && letterText(result)].filter(Boolean).join(" · "), { size: 11, color: MUTED });
  pdf.gap(8);
  pdf.rule(ACCENT, 1.5);
  pdf.gap(10);
  if (remarks.length > 0) pdf.text(remarks.join(" "));
  list(commentsOf(view));
  if (view.sections.length > 0) heading("Points");
  writePoints(pdf, view);
  list(adjustmentsOf(view));
  list(notesOf(view, "guess"));
  if (result) {
    const plain = colorsOf({});
    listing(MENDED, result.mended?.diff.trimEnd().split("\n") ?? []);
    for (const group of violationGroups(result)) listing(group.title, violationLines(group, plain));
    listing(causesTitle(result.causes.length), causesLines(result, "all", "", plain));
    list(notesOf(result, "output"));
    pdf.gap(18);
    if (result.sections.some(({ byHand }) => !byHand)) pdf.text(provenance(result), SMALL);
  }
  return pdf.end(SMALL);
}

/** Each section, with the items of its rubric. */
function writePoints(pdf: PdfWriter, { sections }: Pick<Result, "sections">): void {
  for (const section of sections) {
    const { marked = true, rubric = [] } = section.byHand ?? {};
    const points = marked ? scoreText(section) : `${pointsText(section.maxScore)} to come`;
    pdf.row(sectionTitle(section), points, { face: rubric.length > 0 ? "bold" : "plain" });
    for (const { title, description, score, maxScore } of rubric) {
      pdf.gap(4);
      const mark =
        marked && score !== undefined ? scoreText({ score, maxScore }) : `out of ${pointsText(maxScore)}`;
      pdf.row(title, mark, { inset: [14, 0] });
      if (description) pdf.text(description.trim().replaceAll(/\s+/g, " "), { ...SMALL, inset: [14, 70] });
    }
    pdf.gap(3);
    pdf.rule(LINE, 0.5);
    pdf.gap(5);
  }
}
