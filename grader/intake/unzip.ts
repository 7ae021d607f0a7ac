import { strFromU8, unzipSync } from "fflate";
import { messageOf } from "../support/errors.ts";
import { isWorthReading, isZip } from "./file-names.ts";
import { NO_CONTENT, TOO_LARGE, UPLOAD_LIMITS, type Upload } from "./upload.ts";
import {
  admittedEntries,
  checkCrc,
  checkZipSize,
  entryPath,
  isLinkMode,
  type ZipEntry,
  ZipError,
} from "./zip-rules.ts";

interface Entry extends ZipEntry {
  /** The name that fflate knows it by. */
  key: string;
  crc: number;
  isLocked: boolean;
}

/** The files in one student's zip, in memory. Throws ZipError if it is damaged or breaks a rule. */
export function unzip(bytes: Uint8Array, zipName = "The zip", { keepZips = false } = {}): Upload {
  checkZipSize(bytes.length, zipName);
  try {
    const entries = admittedEntries(listEntries(bytes), zipName);
    const files = new Map(entries.map(({ path }) => [path, NO_CONTENT]));
    const unread = new Map<string, string>();
    const wanted = new Map<string, Entry>();
    for (const entry of entries.filter(({ path }) => isWorthReading(path) || (keepZips && isZip(path)))) {
      if (entry.isLocked) throw new Error("it needs a password");
      if (entry.size > UPLOAD_LIMITS.fileBytes && !isZip(entry.path)) unread.set(entry.path, TOO_LARGE);
      else wanted.set(entry.key, entry);
      files.delete(entry.path);
    }
    const contents = unzipSync(bytes, { filter: ({ name }) => wanted.has(name) });
    for (const { key, path, crc } of wanted.values()) {
      const content = contents[key] ?? NO_CONTENT;
      checkCrc(content, crc, path);
      files.set(path, content);
    }
    return Object.assign(files, { unread });
  } catch (error) {
    if (error instanceof ZipError) throw error;
    throw new ZipError("unreadable", `${zipName} cannot be read as a zip: ${messageOf(error)}.`);
  }
}

/** fflate gives names and sizes, but links, passwords and checksums show only in the directory's own records. */
function listEntries(bytes: Uint8Array): Entry[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const entries: Entry[] = [];
  let at: number | undefined;
  unzipSync(bytes, {
    filter: ({ name, size, originalSize, compression }) => {
      at ??= directoryStart(view);
      if (view.getUint32(at, true) !== 0x02014b50) throw new Error("its directory is damaged");
      const nameEnd = at + 46 + view.getUint16(at + 28, true);
      const rawName = bytes.subarray(at + 46, nameEnd);
      entries.push({
        key: name,
        path: entryPath(rawName, () => strFromU8(rawName, true)),
        // A file that claims to be small must not keep the inflater busy.
        size: compression === 0 ? size : Math.max(size, originalSize),
        isLink: isLinkMode(view.getUint32(at + 38, true)),
        isLocked: (view.getUint16(at + 8, true) & 1) === 1,
        crc: view.getUint32(at + 16, true),
      });
      at = nameEnd + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
      return false;
    },
  });
  return entries;
}

function directoryStart(view: DataView): number {
  let end = view.byteLength - 22;
  while (view.getUint32(end, true) !== 0x06054b50) end--;
  const isZip64 = end >= 20 && view.getUint32(end - 20, true) === 0x07064b50;
  return view.getUint32(isZip64 ? view.getUint32(end - 12, true) + 48 : end + 16, true);
}
