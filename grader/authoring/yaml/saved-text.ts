import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { Edit } from "../../edits/edit.ts";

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
