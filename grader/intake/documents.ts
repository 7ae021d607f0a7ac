// The files that hand-marked sections ask for. They are shown to staff, and never given to a runner.
import type { Assignment } from "../model/assignment.ts";
import type { HandedDocument } from "../model/submission.ts";
import { listed } from "../support/wording.ts";
import { baseName, earlierStems, extensionOf, nameKey } from "./file-names.ts";
import { MEGABYTE, NO_CONTENT, UPLOAD_LIMITS, type Upload } from "./upload.ts";

const DOCUMENT = /\.(?:pdf|docx?|odt|pages|rtf|md|txt|pptx?|png|jpe?g|hei[cf]|gif|webp|bmp|tiff?)$/i;

/** The file that each hand-marked section asks for, by the section's id. */
export const documentsAskedBy = ({ sections }: Assignment): [id: string, file: string][] =>
  sections.flatMap(({ id, byHand }) => (byHand?.file === undefined ? [] : [[id, byHand.file]]));

/** Whether a file is of the type of one that the assignment asks for by hand. */
export const mayBeDocument = (assignment: Assignment, path: string): boolean =>
  documentsAskedBy(assignment).some(([, file]) => extensionOf(file) === extensionOf(path));

/** Whether staff could choose a file for a hand-marked section. */
export const canBeChosenAsDocument = (assignment: Assignment, path: string): boolean =>
  mayBeDocument(assignment, path) || (documentsAskedBy(assignment).length > 0 && DOCUMENT.test(path));

const stemIn = (path: string): string => baseName(path).slice(0, -extensionOf(path).length || undefined);

/** Whether a file bears a name, in whatever spelling, or is a copy of one that does. */
export const bearsName = (path: string, file: string): boolean =>
  earlierStems(stemIn(path)).some((stem) => nameKey(stem) === nameKey(stemIn(file)));

/** Ways to tell the file, from the surest. */
function cluesFor(file: string, chosen: readonly string[]): ((path: string) => boolean)[] {
  const isOfType = (path: string): boolean => extensionOf(path) === extensionOf(file);
  const mentionsName = (path: string): boolean => nameKey(stemIn(path)).includes(nameKey(stemIn(file)));
  return [
    (path) => chosen.includes(path) && (isOfType(path) || DOCUMENT.test(path)),
    (path) => isOfType(path) && bearsName(path, file),
    (path) => isOfType(path) && mentionsName(path),
    isOfType,
    (path) => DOCUMENT.test(path) && mentionsName(path),
  ];
}

/** Finds each section's file among `paths`: by its name, or else as the one file of its type. */
export function findDocuments(
  assignment: Assignment,
  upload: Upload,
  paths: readonly string[],
): { documents: Record<string, HandedDocument>; flags: string[] } {
  const asked = documentsAskedBy(assignment);
  const documents: Record<string, HandedDocument> = {};
  const flags: string[] = [];
  for (const [id, file] of asked) {
    const isAnothers = (path: string): boolean =>
      !bearsName(path, file) && asked.some(([, other]) => bearsName(path, other));
    const own = paths.filter((path) => !isAnothers(path));
    const found = cluesFor(file, upload.chosen ?? []).map((clue) => own.filter(clue));
    const [name, ...others] = (found.find(({ length }) => length > 0) ?? []).sort(
      (a, b) => Number(baseName(b) === baseName(file)) - Number(baseName(a) === baseName(file)),
    );
    if (name === undefined) continue;
    const unopened = upload.unopened?.get(name);
    if ((unopened?.size ?? 0) > UPLOAD_LIMITS.totalBytes) {
      flags.push(`${name} is larger than ${UPLOAD_LIMITS.totalBytes / MEGABYTE} MB, so it was not read.`);
      continue;
    }
    documents[id] = { name, read: async () => unopened?.read() ?? upload.get(name) ?? NO_CONTENT };
    if (others.length > 0) flags.push(`Took ${name} as ${file}, and not ${listed(others)}.`);
    else if (extensionOf(name) !== extensionOf(file) && !upload.chosen?.includes(name)) {
      flags.push(`Took ${name} as ${file}, though it is another type of file.`);
    }
  }
  return { documents, flags };
}
