import type { Assignment } from "../model/assignment.ts";
import { closestName, listed } from "../support/wording.ts";
import { fileDefinedBy } from "./candidates.ts";
import { baseName, nameKey, sourceName, stemOf } from "./file-names.ts";
import { NO_CONTENT, type Upload } from "./upload.ts";

const PACK_FILES = ["check.mjs", "HOW-TO-CHECK.md"];

const WRONG_FORMS: [RegExp, string][] = [
  [/\.ipynb$/i, "is a notebook. Copy its code into a plain file"],
  [/\.pyc$/i, "is compiled code. Hand in the source, a file"],
  [
    /\.(?:docx?|odt|pages|rtf|pdf|html?)$/i,
    "is a document, not a program. Save the code as a plain text file",
  ],
  [/\.(?:png|jpe?g|heic|gif)$/i, "is a picture, not a program. Save the code as a plain text file"],
  [/\.(?:zip|rar|7z|tar|t?gz)$/i, "is an archive. Unpack it, and look for the file"],
];

/** What a student can do about a file that was not found. `others` are their files that play no other part. */
export function missingAdvice(
  assignment: Assignment,
  wanted: string,
  upload: Upload,
  others: readonly string[],
): string {
  const spare = others.filter((path) => !PACK_FILES.includes(baseName(path)));
  const key = nameKey(stemOf(wanted));
  const resembles = (path: string): boolean => nameKey(stemOf(path)).includes(key);
  for (const [path, reason] of upload.unread ?? []) {
    if (resembles(path)) return `${path} ${reason}, so it was not read.`;
  }

  const sources = spare.filter((path) => sourceName(path) && !/^test[-_]/.test(baseName(path)));
  const closest = closestName(stemOf(wanted), sources.map(stemOf));
  const meant =
    sources.find((path) => stemOf(path) === closest) ??
    sources.find(resembles) ??
    sources.find((path) => fileDefinedBy(assignment, upload.get(path) ?? NO_CONTENT) === wanted) ??
    spare.find((path) => nameKey(baseName(path)) === key);
  if (meant) return `Did you mean ${meant}? Rename it to ${wanted}.`;
  if (upload.cutShort)
    return "This folder is too big to search. Run the check in the folder that holds your work.";

  const isAllThereIs = sources.length === 0 && spare.length <= 3;
  for (const [form, advice] of WRONG_FORMS) {
    const path = spare.find((other) => form.test(other) && (resembles(other) || isAllThereIs));
    if (path) return `${path} ${advice} named ${wanted}.`;
  }
  const instead = spare.length > 0 ? ` Found instead: ${listed(sources.length > 0 ? sources : spare)}.` : "";
  return `Save your work as ${wanted}, and make sure that this is the right folder.${instead}`;
}
