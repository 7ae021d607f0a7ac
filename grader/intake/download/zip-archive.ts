import { closeSync, openSync, readSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import yauzl, { type Entry } from "yauzl";
import { messageOf, UsageError } from "../../support/errors.ts";
import { firstIgnoredAmong, isToolName } from "../ignored.ts";
import { checkCrc, entryPath, escapes, isLinkMode } from "../zip-rules.ts";
import { type Archive, type ArchiveEntry, MOST_ENTRIES } from "./archive.ts";

/** Keeps a few numbers of yauzl's entry, and reads without its streams, which cost more than a small file does. */
class ZippedEntry implements ArchiveEntry {
  path: string;
  readonly size: number;
  readonly isLink: boolean;
  readonly #descriptor: number;
  readonly #offset: number;
  readonly #packedSize: number;
  readonly #method: number | "locked";
  readonly #crc: number;

  constructor(descriptor: number, entry: Entry) {
    const { fileNameRaw, generalPurposeBitFlag, extraFields } = entry;
    const legacyName = (): string =>
      yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
    this.path = entryPath(fileNameRaw, legacyName);
    this.size = Math.max(entry.uncompressedSize, entry.compressedSize);
    this.isLink = isLinkMode(entry.externalFileAttributes);
    this.#descriptor = descriptor;
    this.#offset = entry.relativeOffsetOfLocalHeader;
    this.#packedSize = entry.compressedSize;
    this.#method = entry.isEncrypted() ? "locked" : entry.compressionMethod;
    this.#crc = entry.crc32;
  }

  read(): Uint8Array {
    if (this.#method === "locked") throw new Error(`${this.path} needs a password`);
    if (this.#method !== 0 && this.#method !== 8) {
      throw new Error(
        `${this.path} is packed by method ${this.#method}: unpack the download and grade the folder`,
      );
    }
    const header = this.#bytes(this.#offset, 30);
    const start = this.#offset + 30 + header.readUInt16LE(26) + header.readUInt16LE(28);
    const packed = this.#bytes(start, this.#packedSize);
    const content = this.#method === 0 ? packed : inflateRawSync(packed, { maxOutputLength: this.size + 1 });
    checkCrc(content, this.#crc, this.path);
    return content;
  }

  #bytes(position: number, length: number): Buffer {
    const buffer = Buffer.allocUnsafe(length);
    if (readSync(this.#descriptor, buffer, 0, length, position) < length)
      throw new Error(`${this.path} is cut short`);
    return buffer;
  }
}

/** Lists a zip of submissions. Nothing is unpacked to disk, and an entry is read only when asked for. */
export async function openZipArchive(file: string): Promise<Archive> {
  const descriptor = openSync(file, "r");
  try {
    return {
      entries: withoutIgnored(await list(descriptor)),
      isZip: true,
      close: () => closeSync(descriptor),
    };
  } catch (error) {
    closeSync(descriptor);
    throw new UsageError(
      `${file} cannot be read as a zip. Download it again, or name a folder. (${messageOf(error)})`,
    );
  }
}

function list(descriptor: number): Promise<ZippedEntry[]> {
  const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
  return new Promise((resolve, reject) => {
    yauzl.fromFd(descriptor, { ...options, lazyEntries: true }, (error, zip) => {
      if (error) return reject(error);
      if (zip.entryCount > MOST_ENTRIES)
        return reject(new Error(`It holds more than ${MOST_ENTRIES} files.`));
      const entries: ZippedEntry[] = [];
      zip.on("error", reject).on("end", () => resolve(entries));
      zip.on("entry", (entry: Entry) => {
        entries.push(new ZippedEntry(descriptor, entry));
        zip.readEntry();
      });
      zip.readEntry();
    });
  });
}

/** What is ignored leaves its folder behind: a student who handed in only `.git` still gets a row. */
function withoutIgnored(entries: readonly ZippedEntry[]): ZippedEntry[] {
  const firstIgnored = firstIgnoredAmong(
    entries.map(({ path }) => path),
    isToolName,
  );
  const folders = new Set<string>();
  return entries.filter((entry) => {
    const depth = escapes(entry.path) ? -1 : firstIgnored(entry.path);
    if (depth < 0) return entry.path !== "";
    entry.path = `${entry.path.split("/", depth).join("/")}/`;
    return depth > 0 && !folders.has(entry.path) && folders.add(entry.path);
  });
}
