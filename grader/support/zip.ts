// The library is loaded when a zip is met, which most checks never do.
const library = () => import("@zip.js/zip.js/lib/zip-core-native.js");

/** What a zip's directory says of one file. A path that ends in a slash is a folder. */
export interface ZipEntry {
  path: string;
  /** Unpacked, in bytes. */
  readonly size: number;
  isLink: boolean;
  readonly modified: number;
  /** Rejects if it is damaged or locked. */
  read(): Promise<Uint8Array>;
}

/** A zip that need not be in memory. A `Uint8Array` is one too. */
export interface ZipSource {
  readonly length: number;
  slice(start: number, end: number): Uint8Array;
}

/** A zip's entries, with `/` between folders. Paths are not vetted, and nothing is unpacked until it is read. */
export async function* zipEntries(source: ZipSource): AsyncGenerator<ZipEntry> {
  const { Reader, Uint8ArrayWriter, ZipReader, ERR_UNSUPPORTED_COMPRESSION } = await library();
  const reader = Object.assign(new Reader(source), {
    size: source.length,
    readUint8Array: async (start: number, length: number) =>
      new Uint8Array(source.slice(start, Math.min(start + length, source.length))),
  });
  const zip = new ZipReader(reader, { useWebWorkers: false, checkCrc32: true, strictness: "tolerant" });
  for await (const entry of zip.getEntriesGenerator()) {
    const path = entry.filename
      .replaceAll("\\", "/")
      .replaceAll(/(?<=^|\/)\.\/+|(?<=.\/)\/+/g, "")
      .normalize("NFC");
    const read = async (): Promise<Uint8Array> => {
      if (entry.directory) throw new Error(`${path} is a folder`);
      if (entry.encrypted) throw new Error(`${path} needs a password`);
      return entry.getData(new Uint8ArrayWriter()).catch((cause: Error) => {
        const isUnknown = cause.message === ERR_UNSUPPORTED_COMPRESSION;
        const unknown = `is packed by method ${entry.compressionMethod}: unpack the zip and use the folder`;
        throw new Error(`${path} ${isUnknown ? unknown : "is damaged"}`, { cause });
      });
    };
    // A file that claims to be small must not keep the inflater busy.
    const size = Math.max(entry.uncompressedSize, entry.compressedSize);
    yield { path, size, isLink: entry.symlink, modified: entry.lastModDate.getTime(), read };
  }
}

type Named = readonly [path: string, content: string | Uint8Array];

/** A zip of some files, in which text that starts with `#!` is executable. The same files give the same bytes. */
export async function zipFiles(files: Iterable<Named> | AsyncIterable<Named>): Promise<Uint8Array> {
  const { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } = await library();
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    dataDescriptor: false,
    extendedTimestamp: false,
    lastModDate: new Date(2000, 0, 1, 12),
  });
  for await (const [path, content] of files) {
    const isText = typeof content === "string";
    const unixMode = isText && content.startsWith("#!") ? 0o100755 : 0o100644;
    await zip.add(path, isText ? new TextReader(content) : new Uint8ArrayReader(content), { unixMode });
  }
  return zip.close();
}
