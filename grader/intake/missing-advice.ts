import type { Assignment } from "../model/assignment.ts";
import { closestName, listed } from "../support/wording.ts";
import { fileDefinedBy } from "./candidates.ts";
import { disguiseOf, WRONG_FORMS } from "./disguises.ts";
import { baseName, isNamedLike, nameKey, sourceName, stemOf } from "./file-names.ts";
import { NO_CONTENT, type Upload } from "./upload.ts";

const PACK_FILES = ["check.mjs", "HOW-TO-CHECK.md"];

/** Why a file that may be the wanted one was not read, if there is such a file. */
export function unreadAdvice(wanted: string, { unread = new Map() }: Upload): string | undefined {
  const [path, reason] = [...unread].find(([path]) => isNamedLike(wanted, path)) ?? [];
  return path && `${path} ${reason}, so it was not read.`;
}

/** What a student can do about a file that was not found. `others` are their files that play no other part. */
export function missingAdvice(
  assignment: Assignment,
  wanted: string,
  upload: Upload,
  others: readonly string[],
): string {
  const spare = others.filter((path) => !PACK_FILES.includes(baseName(path)));
  const resembles = (path: string): boolean => isNamedLike(wanted, path);
  const contentOf = (path: string): Uint8Array => upload.get(path) ?? NO_CONTENT;
  const unread = unreadAdvice(wanted, upload);
  if (unread) return unread;

  const named = spare.filter((path) => sourceName(path) && !/^test[-_]/.test(baseName(path)));
  const fake = named.find((path) => disguiseOf(contentOf(path)) && (resembles(path) || named.length === 1));
  if (fake) return `The file named ${fake} really ${disguiseOf(contentOf(fake))} named ${wanted}.`;

  const sources = named.filter((path) => !disguiseOf(contentOf(path)));
  const closest = closestName(stemOf(wanted), sources.map(stemOf));
  const meant =
    sources.find((path) => stemOf(path) === closest) ??
    sources.find(resembles) ??
    sources.find((path) => fileDefinedBy(assignment, contentOf(path)) === wanted) ??
    spare.find((path) => nameKey(baseName(path)) === nameKey(stemOf(wanted)));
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
