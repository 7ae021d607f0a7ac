// D2L keeps each upload as an attempt of its own, even if it only adds a design document or mends one file of three.
import { findCandidates, ownPaths } from "../../intake/candidates.ts";
import { readAttempt, uploadKey } from "../../intake/download/read-attempt.ts";
import type { Attempt } from "../../intake/download/student.ts";
import { showTime } from "../../intake/download/time.ts";
import { sourceName } from "../../intake/file-names.ts";
import { ZipError } from "../../intake/unzip.ts";
import type { Upload } from "../../intake/upload.ts";
import type { Assignment } from "../../model/assignment.ts";

/** An attempt's files, unless it is refused or unreadable. */
export async function uploadOf(attempt: Attempt): Promise<Upload | undefined> {
  try {
    return await readAttempt(attempt);
  } catch (error) {
    if (error instanceof ZipError) return undefined;
    throw error;
  }
}

/** Whether an attempt holds code, or may: in a damaged zip, another kind of archive or a notebook. */
export async function mayHoldCode(attempt: Attempt, assignment: Assignment): Promise<boolean> {
  const upload = await uploadOf(attempt);
  if (!upload || upload.unread?.size) return true;
  const paths = ownPaths(upload);
  return (
    paths.some((path) => sourceName(path) || /\.(?:zip|rar|7z|tar|t?gz|ipynb)$/i.test(path)) ||
    findCandidates(assignment, upload, paths).length > 0
  );
}

/** The upload with the assignment's files that it lacks, each from the last of the `earlier` attempts that has it. */
export async function withEarlierFiles(
  upload: Upload,
  missing: readonly string[],
  earlier: readonly Attempt[],
  assignment: Assignment,
): Promise<[Upload, notes: string[]]> {
  const files = new Map(upload);
  const unopened = new Map(upload.unopened);
  const lacking = new Set(missing);
  const notes: string[] = [];
  for (const attempt of earlier.toReversed()) {
    const older = lacking.size > 0 && (await uploadOf(attempt));
    if (!older) continue;
    const paths = ownPaths(older);
    const candidates = findCandidates(assignment, older, paths);
    const found = candidates.filter(({ wanted }) => lacking.has(wanted));
    if (found.length === 0) continue;
    const newer = new Set([...files.keys()].map(uploadKey));
    const isHelper = (path: string): boolean =>
      !newer.has(uploadKey(path)) && !candidates.some((candidate) => candidate.path === path);
    for (const [path, content] of older) {
      if (found.some((candidate) => candidate.path === path) || isHelper(path)) files.set(path, content);
    }
    for (const [path, file] of older.unopened ?? [])
      if (!upload.has(path) && !unopened.has(path)) unopened.set(path, file);
    const which = attempt.time ? `the attempt of ${showTime(attempt.time)}` : "an earlier attempt";
    for (const wanted of new Set(found.map(({ wanted }) => wanted))) {
      lacking.delete(wanted);
      notes.push(`Took ${wanted} from ${which}, since the one that counts has none.`);
    }
  }
  return [Object.assign(files, { unread: upload.unread, unopened }), notes];
}
