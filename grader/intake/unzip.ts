// What is asked of a student's entries in a zip, whether the zip is their own or the whole class's.

import { messageOf, UsageError } from "../support/errors.ts";
import { type ZipSource, zipEntries } from "../support/zip.ts";
import { isZip } from "./file-names.ts";
import { ignoredAmong, isToolName } from "./ignored.ts";
import {
  LimitedUpload,
  type ListedFile,
  MEGABYTE,
  NO_CONTENT,
  UPLOAD_LIMITS,
  type Upload,
} from "./upload.ts";

/** A zip that is not graded: `refused` breaks a rule, and `unreadable` is damaged or locked. */
export class ZipError extends UsageError {
  override name = "ZipError";
  readonly kind: "refused" | "unreadable";

  constructor(kind: ZipError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** The error for a zip or a submission that breaks a rule. */
const refusal = (name: string, reason: string): ZipError =>
  new ZipError("refused", `${name} was refused: ${reason}.`);

/** Whether a path would lead out of the folder that it was unpacked in. */
export const escapes = (path: string): boolean => /^\/|^[a-z]:|(?:^|\/)\.\.(?:\/|$)|\0/i.test(path);

/** The entries that are a student's own files. Throws ZipError for escaping paths, links and twins. */
export function admittedEntries(entries: readonly ListedFile[], zipName: string): ListedFile[] {
  const refuse = (reason: string): never => {
    throw refusal(zipName, reason);
  };
  const escaping = entries.find(({ path }) => escapes(path));
  if (escaping) refuse(`the path ${escaping.path} leads out of it`);
  const isIgnored = ignoredAmong(entries.map(({ path }) => path));
  const own = entries.filter(({ path }) => path !== "" && !path.endsWith("/") && !isIgnored(path));
  const link = own.find(({ isLink }) => isLink);
  if (link) refuse(`${link.path} is a link`);
  refuseTwins(own, zipName);
  return own;
}

/** Throws ZipError if a path stands twice, as when two folders spell one accent in two ways. */
export function refuseTwins(files: readonly { path: string }[], name: string): void {
  const seen = new Set<string>();
  const twin = files.find(({ path }) => seen.size === seen.add(path).size);
  if (twin) throw refusal(name, `it holds ${twin.path} twice`);
}

/** More entries than this are no class's download. */
export const MOST_ENTRIES = 500_000;

/** A zip's entries. A tool's cannot be read, since the library holds kilobytes for each one that can. */
export async function listZip(source: ZipSource): Promise<ListedFile[]> {
  const entries: ListedFile[] = [];
  for await (const entry of zipEntries(source)) {
    if (entries.length === MOST_ENTRIES) throw new Error(`it holds more than ${MOST_ENTRIES} files`);
    entries.push(entry.path.split("/").some(isToolName) ? { ...entry, read: readNothing } : entry);
  }
  return entries;
}

const readNothing = async (): Promise<Uint8Array> => NO_CONTENT;

/** The student's own files in one zip. Throws ZipError if it breaks a rule or is damaged, and so does reading them. */
async function filesInZip(zip: ListedFile): Promise<ListedFile[]> {
  const unreadable = (error: unknown): never => {
    throw new ZipError("unreadable", `${zip.path} cannot be read as a zip: ${messageOf(error)}.`);
  };
  const listed = await listZip(await zip.read()).catch(unreadable);
  const entries = listed.map((entry) => ({ ...entry, read: () => entry.read().catch(unreadable) }));
  return admittedEntries(entries, zip.path);
}

/** A zip in a zip is opened, and no deeper. */
const ZIP_DEPTH = 2;

/** Reads files, with the zips among them as folders, to a depth. Throws ZipError for what is refused or damaged. */
export async function readWithZips(
  files: Iterable<ListedFile>,
  name: string,
  zipDepth = ZIP_DEPTH,
): Promise<Upload> {
  const upload = new LimitedUpload();
  let zipBytesLeft: number = UPLOAD_LIMITS.zipBytes;
  const add = async (file: ListedFile, depth: number): Promise<void> => {
    if (file.isLink) return void upload.unread.set(file.path, "is a link");
    if (isZip(file.path) && depth < zipDepth) {
      zipBytesLeft -= file.size;
      if (zipBytesLeft < 0) throw refusal(name, `its zips are ${TOO_MUCH_ZIPPED}`);
      for (const inner of await filesInZip(file))
        await add({ ...inner, path: `${file.path}/${inner.path}` }, depth + 1);
    } else await upload.add(file);
    if (upload.cutShort) throw refusal(name, `it holds more than ${TOO_MUCH}`);
  };
  for (const file of files) await add(file, 0);
  return upload;
}

const TOO_MUCH = `${UPLOAD_LIMITS.entries} files, or more than ${UPLOAD_LIMITS.totalBytes / MEGABYTE} MB of code and data`;
const TOO_MUCH_ZIPPED = `larger than ${UPLOAD_LIMITS.zipBytes / MEGABYTE} MB`;

/** One student's zip as an upload. */
export async function unzip(zip: ListedFile): Promise<Upload> {
  if (zip.size > UPLOAD_LIMITS.zipBytes) throw refusal(zip.path, `it is ${TOO_MUCH_ZIPPED}`);
  return readWithZips(await filesInZip(zip), zip.path, 0);
}
