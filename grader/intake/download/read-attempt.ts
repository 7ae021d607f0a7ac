import { messageOf } from "../../support/errors.ts";
import { baseName, isWorthReading, isZip, nameKey, sourceName } from "../file-names.ts";
import { unzip } from "../unzip.ts";
import { MEGABYTE, NO_CONTENT, TOO_LARGE, UPLOAD_LIMITS, type Upload } from "../upload.ts";
import { admittedEntries, checkZipSize, ZipError } from "../zip-rules.ts";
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
export function readAttempt(attempt: Attempt, isInZip: boolean): { upload: Upload; notes: string[] } {
  const files = new Map<string, Uint8Array>();
  const unread = new Map<string, string>();
  const notes: string[] = [];
  let bytesLeft: number = UPLOAD_LIMITS.totalBytes;

  const add = (path: string, content: Uint8Array, depth: number): void => {
    bytesLeft -= content.length;
    if (bytesLeft < 0 || files.size > UPLOAD_LIMITS.entries) {
      const limits = `${UPLOAD_LIMITS.totalBytes / MEGABYTE} MB or ${UPLOAD_LIMITS.entries} files`;
      throw new ZipError("refused", `The submission was refused: it holds more than ${limits}.`);
    }
    if (!isZip(path) || depth === ZIP_DEPTH) return void files.set(path, isZip(path) ? NO_CONTENT : content);
    const inner = unzip(content, path, { keepZips: true });
    bytesLeft += content.length;
    for (const [name, reason] of inner.unread ?? []) unread.set(`${path}/${name}`, reason);
    for (const [name, bytes] of inner) add(`${path}/${name}`, bytes, depth + 1);
  };

  try {
    let parts = attempt.parts.filter(({ path }) => path !== "" && !path.endsWith("/"));
    if (attempt.isCumulative) parts = latestUploads(parts, notes);
    if (isInZip) {
      const asEntries = parts.map((part) => ({ ...part, size: part.entry.size, isLink: part.entry.isLink }));
      parts = admittedEntries(asEntries, "The submission");
    }
    // Two folders whose names spell one accent in two ways come together here.
    const seen = new Set<string>();
    for (const { path } of parts) {
      if (seen.has(path))
        throw new ZipError("refused", `The submission was refused: it holds ${path} twice.`);
      seen.add(path);
    }
    for (const { path, entry } of parts) {
      const earlier = attempt.isCumulative ? [...files.keys()] : [];
      if (entry.isLink) unread.set(path, "is a link");
      else if (isZip(path)) {
        checkZipSize(entry.size, path);
        add(path, entry.read(), 0);
      } else if (!isWorthReading(path)) add(path, NO_CONTENT, 0);
      else if (entry.size > UPLOAD_LIMITS.fileBytes) unread.set(path, TOO_LARGE);
      else add(path, entry.read(), 0);
      dropReplaced(files, earlier, notes);
    }
  } catch (error) {
    if (error instanceof ZipError) throw error;
    throw new ZipError("unreadable", `The submission cannot be read: ${messageOf(error)}.`);
  }
  return { upload: Object.assign(files, { unread }), notes };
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
