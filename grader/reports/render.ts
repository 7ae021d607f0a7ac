import { migrateResult, type StoredResult } from "../model/migrate-result.ts";
import { gradescopeJson } from "./gradescope.ts";
import { resultPage } from "./html/result-html.ts";
import { jsonText } from "./json.ts";
import { junitXml } from "./junit.ts";
import { resultText } from "./text/result-text.ts";

/** The formats that a result can be written in. */
export const FORMATS = ["text", "json", "html", "gradescope", "junit"] as const;

/** The name of one output format. */
export type Format = (typeof FORMATS)[number];

/** A result as a whole document. Only text and JSON show hidden cases: for a student, pass them `studentView`. */
export function renderResult(
  stored: StoredResult,
  format: Format,
  options: { color?: boolean } = {},
): string {
  if (format === "json") return jsonText(stored);
  const result = migrateResult(stored);
  if (format === "text") return resultText(result, { color: options.color });
  return { html: resultPage, gradescope: gradescopeJson, junit: junitXml }[format](result);
}
