// Canvas names the feedback after the student's own file, so it must be a file of that type.
import { extensionOf } from "../../intake/file-names.ts";
import { type Files, toBytes } from "../../support/files.ts";
import { printable } from "../../support/wording.ts";
import { zipFiles } from "../../support/zip.ts";
import { feedbackPage } from "../pages/student-pages.ts";
import type { StudentRecord } from "../records/record.ts";
import { annotatedSource } from "./annotated-source.ts";
import { feedbackOf, feedbackText } from "./feedback.ts";

const TYPES = [/\.py$/i, /\.[mc]?[jt]s$/i, /\.zip$/i, /\.html?$/i, /\.(?:txt|md)$/i, /\.pdf$/i];

/** How well a file of this name can carry feedback: 0 is best, and -1 is not at all. */
export const rankOfType = (name: string): number => TYPES.findIndex((type) => type.test(name));

/** One student's feedback, as a file that can bear this name from the download. */
export async function canvasFeedback(name: string, record: StudentRecord, files: Files): Promise<Uint8Array> {
  const extension = extensionOf(name);
  const page = (): Uint8Array => toBytes(feedbackPage(record, files));
  if (extension.startsWith(".htm")) return page();
  if (extension === ".zip") return zipFiles([["feedback.html", page()]]);
  const feedback = feedbackOf(record);
  if (extension === ".pdf") return (await import("./feedback-pdf.ts")).feedbackPdf(feedback);
  const report = feedbackText(feedback);
  if (rankOfType(name) > 1) return toBytes(`${printable(report)}\n`);
  const causes = (feedback.result?.causes ?? []).map((cause) => ({ ...cause, text: cause.title }));
  return toBytes(
    annotatedSource(report, files, [...causes, ...(feedback.view.comments ?? [])], extension === ".py"),
  );
}
