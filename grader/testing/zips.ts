import {
  TextReader,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import { zipEntries } from "../support/zip.ts";

type Content = string | Uint8Array;

/** A zip with any paths, also unsafe ones, in which `links` are symbolic links. At `level` 0 it is not compressed. */
export async function zipOf(
  contents: Record<string, Content | Promise<Content>>,
  links: string[] = [],
  level = 1,
): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, dataDescriptor: false, level });
  for (const [path, pending] of Object.entries(contents)) {
    const content = await pending;
    const reader = typeof content === "string" ? new TextReader(content) : new Uint8ArrayReader(content);
    await zip.add(
      path,
      path.endsWith("/") ? undefined : reader,
      links.includes(path) ? { unixMode: 0o120777 } : {},
    );
  }
  return zip.close();
}

/** The files of a zip, by their paths. */
export async function unzipped(zip: Uint8Array): Promise<Record<string, Uint8Array>> {
  const files: Record<string, Uint8Array> = {};
  for await (const { path, read } of zipEntries(zip)) files[path] = await read();
  return files;
}

/** The zip with the first occurrence of some stored text changed, as a bad disk would. */
export function damaged(zip: Uint8Array, text: string): Uint8Array {
  const copy = Buffer.from(zip);
  copy.write("?", copy.indexOf(text));
  return copy;
}
