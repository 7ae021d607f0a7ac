import { join } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { type Document, parseDocument } from "yaml";
import type { Edit } from "../../edits/edit.ts";
import { decodeText } from "../../suite/decode-text.ts";
import { MANIFEST_NAMES } from "../../suite/folder-layout.ts";
import { SuiteError } from "../../suite/problem.ts";
import type { Folder } from "../folder.ts";
import { replaceFile } from "../write-files.ts";

/**
 * Applies edits to a file, and keeps its encoding, its byte order mark and each line's ending.
 * The edits' offsets count in the text as the loader reads it: with LF line ends and no mark.
 */
export function spliceSaved(bytes: Uint8Array, edits: readonly Edit[]): Uint8Array {
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  const saved = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const lineEnd = /\r\n?|\n/.exec(saved)?.[0] ?? "\n";
  // One item for each character of the loader's text, and an empty one for its end.
  const units = [...(saved.match(/\r\n|[\s\S]/g) ?? []), ""];
  const mark = units[0] === "\ufeff" ? units.shift() : "";
  for (const { from, to, text } of edits.toSorted((a, b) => a.from - b.from).reverse()) {
    units.fill("", from, to);
    units[from] = text.replaceAll("\n", lineEnd) + units[from];
  }
  const encoded = Buffer.from(mark + units.join(""), encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? encoded.swap16() : encoded;
}

/** Changes assignment.yaml, whose comments and layout stay. */
export async function editManifest(
  { path, files }: Folder,
  editsFor: (manifest: Document, text: string) => Edit[] | Promise<Edit[]>,
): Promise<void> {
  for (const [name, saved] of [...files].filter(([file]) => MANIFEST_NAMES.includes(file))) {
    const text =
      decodeText(name, saved, (problem) => {
        throw new SuiteError([problem]);
      }) ?? "";
    const edits = await editsFor(parseDocument(text), text);
    if (edits.length > 0) await replaceFile(join(path, name), saved, spliceSaved(saved, edits));
  }
}
