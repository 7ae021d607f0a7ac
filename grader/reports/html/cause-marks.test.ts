import { expect, test } from "vitest";
import { causeMarks } from "./cause-marks.ts";

test("a cause is marked at its line, and its trail at the lines of that file", () => {
  const trail = [
    { file: "other.py", line: 1 },
    { file: "a.py", line: 2, note: "is False, with x = <4>" },
    { file: "a.py", line: 5 },
  ];
  const marks = causeMarks({ causes: [{ title: "Wrong", points: 2, file: "a.py", line: 5, trail }] }, "a.py");
  expect(marks.map(({ line, tone, under }) => [line, tone, String(under).replaceAll(/<.*?>/g, "")])).toEqual([
    [5, "bad", "1. Wrong −2"],
    [2, "trail", "Trail of 1: is False, with x = &lt;4&gt;"],
  ]);
});
