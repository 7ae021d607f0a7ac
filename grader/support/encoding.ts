import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";

const includeEncodings = ["utf-8", "utf-16-le", "utf-16-be", "cp1252"];

/** The label of the encoding that a file was saved in. */
export function encodingOf(bytes: Uint8Array): string | undefined {
  // Padding keeps a title such as "BME 101" from passing for a picture, and one stray NUL for UTF-16.
  const sample = Buffer.concat([Buffer.alloc(64, "\f"), bytes]);
  const { encoding } = chardet.detect(sample, { includeEncodings, maxBytes: sample.length });
  return encoding?.replace("-16-", "-16");
}

/** Text as editors and spreadsheets save it: UTF-8 or UTF-16, with or without a byte order mark, or Windows-1252. */
export const decodeSavedText = (bytes: Uint8Array): string => legacyHookDecode(bytes, encodingOf(bytes));
