import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";

const includeEncodings = ["utf-8", "utf-16-le", "utf-16-be", "cp1252"];

/** Text as editors and spreadsheets save it: UTF-8 or UTF-16, with or without a byte order mark, or Windows-1252. */
export function decodeSavedText(bytes: Uint8Array): string {
  // Padding keeps a title such as "BME 101" from passing for a picture, and one stray NUL for UTF-16.
  const sample = Buffer.concat([Buffer.alloc(64, "\f"), bytes]);
  const { encoding } = chardet.detect(sample, { includeEncodings, maxBytes: sample.length });
  return legacyHookDecode(bytes, encoding?.replace("-16-", "-16"));
}
