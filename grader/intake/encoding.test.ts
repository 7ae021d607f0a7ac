import { expect, test } from "vitest";
import { decodeSavedText } from "./encoding.ts";

test.each([
  ["a title that starts as a picture does", "BME 101\nZoé", "latin1"],
  ["a stray NUL", "id,name\n1,Zoé\0", "utf8"],
  ["four characters with no mark", "id\n1", "utf16le"],
  ["a first accent after 400 KB", `${"1,a\n".repeat(100_000)}Zoé`, "utf8"],
])("reads text with %s", (_, text, encoding) => {
  expect(decodeSavedText(Buffer.from(text, encoding)) === text).toBe(true);
});
