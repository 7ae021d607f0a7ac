// What is asked of a student's entries in a zip, whether the zip is their own or the whole class's.
import { UsageError } from "../support/errors.ts";
import { ignoredAmong } from "./ignored.ts";
import { MEGABYTE, UPLOAD_LIMITS } from "./upload.ts";

/** A zip that is not graded: `refused` breaks a rule, and `unreadable` is damaged or locked. */
export class ZipError extends UsageError {
  override name = "ZipError";
  readonly kind: "refused" | "unreadable";

  constructor(kind: ZipError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** What a zip's directory says of one file. */
export interface ZipEntry {
  path: string;
  /** Unpacked, in bytes. */
  readonly size: number;
  isLink: boolean;
}

/** Whether a zip entry's external attributes make it a symbolic link. */
export const isLinkMode = (attributes: number): boolean => ((attributes >>> 16) & 0o170000) === 0o120000;

/** Whether a path would lead out of the folder that it was unpacked in. */
export const escapes = (path: string): boolean => /^\/|^[a-z]:|(?:^|\/)\.\.(?:\/|$)|\0/i.test(path);

/** An entry's name as a path. macOS writes UTF-8 without saying so, and Windows may write backslashes. */
export function entryPath(name: Uint8Array, fallback: () => string): string {
  let text: string;
  try {
    text = strictDecoder.decode(name);
  } catch {
    text = fallback();
  }
  return text
    .replaceAll("\\", "/")
    .replaceAll(/(?<=^|\/)\.\/+|(?<=.\/)\/+/g, "")
    .normalize("NFC");
}

const strictDecoder = new TextDecoder("utf-8", { fatal: true });

/** The entries that are a student's own files. Throws ZipError for escaping paths, links and sizes past a limit. */
export function admittedEntries<Entry extends ZipEntry>(entries: readonly Entry[], zipName: string): Entry[] {
  const refuse = (reason: string): never => {
    throw new ZipError("refused", `${zipName} was refused: ${reason}.`);
  };
  const escaping = entries.find(({ path }) => escapes(path));
  if (escaping) refuse(`the path ${escaping.path} leads out of it`);
  const isIgnored = ignoredAmong(entries.map(({ path }) => path));
  const own = entries.filter(({ path }) => path !== "" && !path.endsWith("/") && !isIgnored(path));
  const link = own.find(({ isLink }) => isLink);
  if (link) refuse(`${link.path} is a link`);
  if (own.length > UPLOAD_LIMITS.entries) refuse(`it holds more than ${UPLOAD_LIMITS.entries} files`);
  if (own.reduce((sum, { size }) => sum + size, 0) > UPLOAD_LIMITS.totalBytes) {
    refuse(`it unpacks to more than ${UPLOAD_LIMITS.totalBytes / MEGABYTE} MB`);
  }
  const seen = new Set<string>();
  for (const { path } of own) {
    if (seen.has(path)) refuse(`it holds ${path} twice`);
    seen.add(path);
  }
  return own;
}

/** Throws ZipError for a zip too big to open. */
export function checkZipSize(bytes: number, zipName: string): void {
  if (bytes <= UPLOAD_LIMITS.totalBytes) return;
  throw new ZipError(
    "refused",
    `${zipName} was refused: it is larger than ${UPLOAD_LIMITS.totalBytes / MEGABYTE} MB.`,
  );
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

/** Throws unless the content has the checksum that its zip gives. Neither zip library checks it. */
export function checkCrc(content: Uint8Array, expected: number, path: string): void {
  let crc = -1;
  for (let at = 0; at < content.length; at++)
    crc = (crc >>> 8) ^ (CRC_TABLE[(crc ^ (content[at] ?? 0)) & 255] ?? 0);
  if (~crc >>> 0 !== expected) throw new Error(`${path} is damaged`);
}
