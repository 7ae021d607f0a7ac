import { isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Which of the encodings that editors and spreadsheets save a file is in. */
export function encodingOf(bytes: Uint8Array): string {
  const unmarked = ["utf-16be", "utf-16le"][bytes.subarray(0, 2).indexOf(0)];
  return getBOMEncoding(bytes) ?? unmarked ?? (isUtf8(bytes) ? "utf-8" : "windows-1252");
}

/** Text as they save it: UTF-8 or UTF-16, with or without a byte order mark, or Windows-1252. */
export const decodeSavedText = (bytes: Uint8Array): string => legacyHookDecode(bytes, encodingOf(bytes));
