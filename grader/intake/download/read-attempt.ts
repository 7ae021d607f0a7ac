import { messageOf } from "../../support/errors.ts";
import { baseName, isWorthReading, isZip, nameKey, sourceName } from "../file-names.ts";
import { admittedEntries, filesInZip, refusal, refuseTwins, ZipError } from "../unzip.ts";
import { LimitedUpload, MEGABYTE, UPLOAD_LIMITS, type Upload } from "../upload.ts";
import type { ArchiveEntry } from "./archive.ts";
import type { Attempt, Part } from "./student.ts";

/** A zip in a zip is opened, and no deeper. */
const ZIP_DEPTH = 2;

/** What two uploads of one file have in common, though the LMS or the browser renamed the second. */
export function uploadKey(path: string): string {
  const name = sourceName(path);
  return name
    ? nameKey(name.stem) + name.extension
    : baseName(path)
        .toLowerCase()
        .replace(/(?:-\d+| ?\(\d+\))+(?=\.\w+$)/, "");
}

/** Reads one attempt, with any zips in it unpacked as folders. Throws ZipError if it is refused or unreadable. */
export async function readAttempt(
  attempt: Attempt,
  isInZip: boolean,
): Promise<{ upload: Upload; notes: string[] }> {
  const upload = new LimitedUpload();
  const notes: string[] = [];

  const add = async (path: string, entry: ArchiveEntry, depth: number): Promise<void> => {
    if (entry.isLink) return void upload.unread.set(path, "is a link");
    const file = {
      path,
      size: isZip(path) || isWorthReading(path) ? entry.size : 0,
      read: () => entry.read(),
    };
    if (isZip(path) && depth < ZIP_DEPTH) {
      for (const inner of await filesInZip(file)) await add(`${path}/${inner.path}`, inner, depth + 1);
    } else await upload.add(file);
    if (!upload.cutShort) return;
    const limits = `${UPLOAD_LIMITS.totalBytes / MEGABYTE} MB or ${UPLOAD_LIMITS.entries} files`;
    throw refusal("The submission", `it holds more than ${limits}`);
  };

  try {
    let parts = attempt.parts.filter(({ path }) => path !== "" && !path.endsWith("/"));
    if (attempt.isCumulative) parts = latestUploads(parts, notes);
    if (isInZip) {
      const asEntries = parts.map((part) => ({ ...part, size: part.entry.size, isLink: part.entry.isLink }));
      parts = admittedEntries(asEntries, "The submission");
    } else refuseTwins(parts, "The submission");
    for (const { path, entry } of parts) {
      const earlier = attempt.isCumulative ? [...upload.keys()] : [];
      await add(path, entry, 0);
      dropReplaced(upload, earlier, notes);
    }
  } catch (error) {
    if (error instanceof ZipError) throw error;
    throw new ZipError("unreadable", `The submission cannot be read: ${messageOf(error)}.`);
  }
  return { upload, notes };
}

const replacement = (later: string, earlier: string): string =>
  later === earlier
    ? `${later} was uploaded more than once. Used the last upload.`
    : `Used ${later}, which was uploaded after ${earlier}.`;

function latestUploads(parts: readonly Part[], notes: string[]): Part[] {
  const latest = new Map<string, Part>();
  for (const part of parts) {
    const earlier = latest.get(uploadKey(part.path));
    if (earlier) notes.push(replacement(part.path, earlier.path));
    latest.delete(uploadKey(part.path));
    latest.set(uploadKey(part.path), part);
  }
  return [...latest.values()];
}

/** Drops each of the earlier files that a newer one replaces, as when a zip follows a loose file. */
function dropReplaced(files: Map<string, Uint8Array>, earlier: readonly string[], notes: string[]): void {
  if (earlier.length === 0) return;
  const newer = new Map([...files.keys()].slice(earlier.length).map((path) => [uploadKey(path), path]));
  for (const path of earlier) {
    const later = sourceName(path) && newer.get(uploadKey(path));
    if (!later) continue;
    files.delete(path);
    notes.push(replacement(later, path));
  }
}
