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
  const tops = [...new Set(picked.map(({ path }) => path.split("/")[0] ?? ""))];
  const [top] = tops;
  if (top === undefined)
    throw new UsageError("There were no files in that. Drop your files, their folder or a zip.");
  const name = tops.length === 1 ? top : counted(picked.length, "file");
  const submission = locateInPack(assignment, name, await uploadOf(picked, tops.length === 1 ? top : ""));
  if (submission.language === "python") return submission;
  throw new UsageError("This page checks Python only. Drop your .py files here.");
}

/** `top` is the one file or folder that was given, or "" if there were several. */
async function uploadOf(picked: readonly Picked[], top: string): Promise<Upload> {
  const lone = picked.find(({ path }) => path === top);
  if (lone && isZip(top)) return unzip(listedFile(lone));
  const inside =
    top === "" || lone
      ? picked
      : picked.map(({ path, file }) => ({ path: path.slice(top.length + 1), file }));
  const upload = await readFiles(inside);
  return lone && sourceName(top) && upload.has(top) ? Object.assign(upload, { chosen: [top] }) : upload;
}

async function readFiles(picked: readonly Picked[]): Promise<Upload> {
  const isIgnored = ignoredAmong(picked.map(({ path }) => path));
  const depth = ({ path }: Picked): number => path.split("/").length;
  const own = picked
    .filter(({ path }) => !isIgnored(path))
    .sort((a, b) => depth(a) - depth(b) || (a.path < b.path ? -1 : 1));
  const upload = new LimitedUpload();
  for (const one of own) await upload.add(listedFile(one));
  return upload;
}

const listedFile = ({ path, file }: Picked): ListedFile => ({
  path,
  size: file.size,
  read: () => bytesOf(file),
});

async function bytesOf(file: File): Promise<Uint8Array> {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new UsageError(`${file.name} could not be read. If it has just changed or moved, drop it again.`);
  });
  return new Uint8Array(buffer);
}
