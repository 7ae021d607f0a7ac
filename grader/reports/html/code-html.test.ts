import { expect, test } from "vitest";
import { codeHtml, highlightedLines } from "./code-html.ts";
import { escaped } from "./html.ts";

test.each(["\n", "\r\n", "\r"])("a token over several lines is closed on each, with %j", (end) => {
  expect(highlightedLines("a.py", ['x = """<b>', '$&"""', "pass", ""].join(end)).map(String)).toEqual([
    'x = <i class="s">&quot;&quot;&quot;&lt;b&gt;</i>',
    '<i class="s">$&amp;&quot;&quot;&quot;</i>',
    '<i class="k">pass</i>',
  ]);
});

test("a very long line is shown as plain text, and cut", () => {
  const [line] = highlightedLines("a.py", `if <${"'\\".repeat(50_000)}`);
  expect(line?.markup).toMatch(/^if &lt;[^<]{2000,9000}…$/);
});

test("a mark stands under its line, or the last one if the file is shorter", () => {
  const { markup } = codeHtml("a.py", "a\nb\n", [
    { line: 1, tone: "bad", under: "first" },
    { line: 9, tone: "accent", under: "<late>" },
  ]);
  expect(markup).toMatch(/id="a-py-L1".*first.*id="a-py-L2".*&lt;late&gt;/s);
});

test.each([
  "def f(:\n\tprint 'a\n  x = f'{y!r:>{w}} {'",
  `x = ${"(\n".repeat(5000)}`,
  `x = ${"1 +\\\n".repeat(8000)}1`,
  `x = 1${" + 1".repeat(450)}\n`.repeat(20).trim(),
  `x = ${"[\n".repeat(5000)}${"]\n".repeat(5000).trim()}`,
])("faulty or deeply nested code loses no text: %#", (source) => {
  const shown = highlightedLines("a.py", source).map(({ markup }) => markup.replaceAll(/<[^>]*>/g, ""));
  expect(shown).toEqual(source.trim().split("\n").map(escaped));
});
