import { expect, test } from "vitest";
import { compilePattern } from "./patterns.ts";

const found = (pattern: string, text: string) =>
  text.match(compilePattern(pattern, { matchCase: true })) ?? [];

// Each row is what Python's re.finditer gives.
test.each([
  ["\\w+", "café naïve_1 東京 x²", ["café", "naïve_1", "東京", "x²"]],
  ["\\W+", "café, là", [", "]],
  ["\\bcafé\\b", "un café cafés", ["café"]],
  ["\\bcaf\\b", "café", []],
  ["\\Bé", "é café", ["é"]],
  ["\\d+", "12 ٣٤ ²", ["12", "٣٤"]],
  ["\\D+", "٣a4", ["a"]],
  ["\\s", "\x1f\x85\ufeff", ["\x1f", "\x85"]],
  ["[^\\W\\d_]+", "Zoë_42é", ["Zoë", "é"]],
  ["[\\W\\d]+", "é, 4é", [", 4"]],
  ["[\\w'-]+", "l'été-là !", ["l'été-là"]],
  ["[\\s\\S]+", "a\n🙂", ["a\n🙂"]],
  ["\\A.\\Z", "🙂", ["🙂"]],
  ["\\A\\Z|\\B", "a🙂b", []],
  ["[🙂-🙄]{2}", "🙂🙃", ["🙂🙃"]],
  ["(?a)\\w+", "café", ["caf"]],
  ["(?P<w>\\w)(?P=w)\\1", "ééé", ["ééé"]],
  ["a{,2}b", "aaab", ["aab"]],
  ["\\[[^]]*]", "[a] [b]", ["[a]", "[b]"]],
  ["[]a]+", "]a", ["]a"]],
  ["{x} {} a{", "{x} {} a{", ["{x} {} a{"]],
  ["\\-\\ \\:\\'\\#\\é\\\\", "- :'#é\\", ["- :'#é\\"]],
  ["[+\\-*/^\\\\]+", "1+-*/^\\,", ["+-*/^\\"]],
  ["\\x41\\101\\u00e9\\U0001F642\\033\\a[\\b]\\t", "AAé🙂\x1b\x07\b\t", ["AAé🙂\x1b\x07\b\t"]],
])("%s finds in %j what Python does", (pattern, text, expected) => {
  expect([...found(pattern, text)]).toEqual(expected);
});

test.each([
  ["a[^]*b[0-9]", "a\nb1"],
  ["(?<n>a)\\k<n>", "aa"],
  ["[\\w-.]+", "a-.é"],
])("JavaScript's %s still matches", (pattern, text) => {
  expect([...found(pattern, text)]).toEqual([text]);
});

test("letters of any alphabet match in either case", () => {
  expect(compilePattern("\\bÉTÉ \\w+ς\\b").test("été ΟΔΌΣ")).toBe(true);
});

test("a mistake is shown in the pattern as it was written", () => {
  expect(() => compilePattern("(\\w")).toThrow("Invalid regular expression: /(\\w/: Unterminated group");
});
