import { isZip, sourceName } from "../intake/file-names.ts";
import { ignoredAmong } from "../intake/ignored.ts";
import { locateInPack, type PackedAssignment } from "../intake/packed-assignment.ts";
import { unzip } from "../intake/unzip.ts";
import { LimitedUpload, type ListedFile, type Upload } from "../intake/upload.ts";
import type { Submission } from "../model/submission.ts";
import { UsageError } from "../support/errors.ts";
import { counted } from "../support/wording.ts";
import type { Picked } from "./picked-files.ts";

/** The submission in what a student gave the page: files, a folder or a zip, read as `check` reads a path. */
export async function readPicked(
  assignment: PackedAssignment,
  picked: readonly Picked[],
): Promise<Submission> {
  const [top, ...others] = new Set(picked.map(({ path }) => path.split("/")[0] ?? ""));
  if (top === undefined)
    throw new UsageError("There were no files in that. Drop your files, their folder or a zip.");
  const name = others.length > 0 ? counted(picked.length, "file") : top;
  const submission = locateInPack(assignment, name, await uploadOf(picked, others.length > 0 ? "" : top));
  if (submission.language === "python") return submission;
  throw new UsageError("This page checks Python only. Drop your .py files here.");
}

/** `top` is the one file or folder that was given, or "" if there were several. */
async function uploadOf(picked: readonly Picked[], top: string): Promise<Upload> {
  const files = picked.map(({ path, file }): ListedFile => {
    const unreadable = (): never => {
      throw new UsageError(`${file.name} could not be read. If it has just changed or moved, drop it again.`);
    };
    const read = async () => new Uint8Array(await file.arrayBuffer().catch(unreadable));
    return { path: path.startsWith(`${top}/`) ? path.slice(top.length + 1) : path, size: file.size, read };
  });
  const isLone = picked[0]?.path === top;
  if (isLone && files[0] && isZip(top)) return unzip(files[0]);
  const isIgnored = ignoredAmong(files.map(({ path }) => path));
  const depth = ({ path }: ListedFile): number => path.split("/").length;
  const upload = new LimitedUpload();
  for (const file of files.sort((a, b) => depth(a) - depth(b) || (a.path < b.path ? -1 : 1)))
    if (!isIgnored(file.path)) await upload.add(file);
  return isLone && sourceName(top) && upload.has(top) ? Object.assign(upload, { chosen: [top] }) : upload;
}
