import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { Report } from "./problem.ts";

/** A file of an assignment as text with LF line ends, or nothing if it is in no encoding that we can be sure of. */
export function decodeText(file: string, bytes: Uint8Array, report: Report): string | undefined {
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  const refuse = (text: string, offset: number): undefined => {
    const lines = text.slice(0, Math.max(offset, 0)).split("\n");
    const at = { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
    report({ at, message: "This file is not UTF-8 text.", fix: "Save it again with the encoding UTF-8." });
    return undefined;
  };
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? refuse(text, text.indexOf("\0")) : text.replaceAll(/\r\n?/g, "\n");
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    return refuse(text, text.indexOf("\ufffd"));
  }
}
