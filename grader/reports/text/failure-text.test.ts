import { expect, test } from "vitest";
import { wrongOutput, wrongValue } from "../fixtures/results.ts";
import { failureHtml } from "../html/failure-html.ts";
import { failureText } from "./failure-text.ts";

const widest = (text) => Math.max(...text.split("\n").map((line) => line.length));

test("output stands beside what was expected, with a pointer at the difference", () => {
  expect(failureText(wrongOutput("a b\n0 1\n", "a b\n0 1 \n"))).toBe(`Wrong output.
To see it yourself, run:
  show()
Only whitespace differs. First difference at line 2, column 4: expected the
end of the line, got a space.
     Expected    Your output
  1  a b         a b
> 2  0␣1↵        0␣1␣
        ^           ^
  ␣ is a space. ↵ is the end of a line.`);
});

test.each([
  ["a\n", "a", "expected the end of the line, got the end of the output"],
  ["a\n", "a\n\n", "expected the end of the output, got an empty line"],
  ["a b\n", "a\tb\n", "expected a space, got a tab"],
  ["a\n", "a\r\n", "got a carriage return"],
  ["ab\n", "a\u200bb\n", 'expected "b", got "\\u200b"'],
  ["🚢a\n", "🚢b\n", 'column 2: expected "a", got "b"'],
])("%j against %j is put into words", (expected, actual, words) => {
  expect(failureText(wrongOutput(expected, actual)).replaceAll("\n", " ")).toContain(words);
});

test("where a loose policy leaves the outputs out of step, only the student's is pointed at", () => {
  const text = failureText(wrongOutput("abc\n", "a b x\n", "all"));
  expect(text).toContain("First difference at line 1, column 5.\n");
  expect(text).toContain("> 1  abc         a b x\n                     ^");
});

test("where nothing was printed, there is no difference to point at", () => {
  expect(failureText(wrongOutput("  a\nb\n", ""))).toMatch(
    /\nExpected: {3}a\n {10}b\nActual: {3}\(nothing\)$/,
  );
});

test.each([
  ["top\n1 | . X |\n0 | . . |\n", "1 | . D |"],
  ["1|.D|\n0 | o . |\n", "0 | . . |"],
  ["0 | . . |\n1 | . D |\n", undefined],
  ["a long output, cut off…", undefined],
])("where rows are missing from %j, the one named is %j", (actual, line) => {
  const failure = { kind: "output", reason: "No.", code: [], expected: "1 | . D |\n0 | . . |\n", actual };
  expect(/not in your output:\n {2}(.*)/.exec(failureText(failure))?.[1]).toBe(line);
  expect(/not in your output<\/p><pre>([^<]*)/.exec(failureHtml(failure).markup)?.[1]).toBe(line);
});

test("a large board is cut to a window around the difference", () => {
  const board = (mark) =>
    Array.from(
      { length: 99 },
      (_, y) => `${". ".repeat(80)}${y === 50 ? mark : "."}${" .".repeat(18)}\n`,
    ).join("");
  const text = failureText(wrongOutput(board("X"), board("o")));
  expect(text).toContain("line 51, column 161");
  expect(text).toContain("Only lines 49 to 53 of 99 are shown.");
  const lines = text.split("\n");
  const at = lines.findLastIndex((line) => line.startsWith("> 51"));
  expect(lines[at][lines[at + 1].indexOf("^")]).toBe("o");
  expect(lines.length).toBeLessThan(40);
  expect(widest(text)).toBeLessThanOrEqual(80);
});

test("a figure is drawn with its axes and legend", () => {
  const figure = {
    rows: [
      { label: "1", cells: ["H", "."] },
      { label: "0", cells: [".", "!"] },
    ],
    columnLabels: ["0", "1"],
    legend: [{ symbol: "!", meaning: "your shot", tone: "bad" }],
  };
  expect(failureText({ ...wrongValue, figure })).toContain("  1  H .\n  0  . !\n     0 1\n\n  !  your shot");
});

test("a runaway traceback shows each of the student's lines once, the one at fault last", () => {
  const frame = (line) => ({ file: "work.py", line, function: "f", source: "    f()" });
  const trace = [...Array.from({ length: 500 }, (_, index) => frame(3 + (index % 2))), frame(3)];
  expect(failureText({ ...wrongValue, trace })).toMatch(
    /In your code:\n {2}work.py, line 4, in f\n {4}f\(\)\n {2}work.py, line 3, in f\n {4}f\(\)$/,
  );
});

test("colour is used only when asked for", () => {
  expect(failureText(wrongValue)).not.toContain("\x1b");
  expect(failureText(wrongValue, { color: true })).toContain("\x1b[32mExpected: 2");
});
