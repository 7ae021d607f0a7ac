import { expect, test } from "vitest";
import { studentView } from "../../model/student-view.ts";
import { renderResult } from "../../reports/render.ts";
import { gradeSample } from "../../testing/grade-sample.ts";
import { sampleFolder } from "../../testing/samples.ts";
import { expectValid } from "../fixtures/classes.ts";

test.each([
  ["board-ship/two-bugs"],
  ["board-ship/misspelt-method"],
  ["board-ship/index-error"],
  ["board-ship/syntax-error"],
  ["board-ship/input-at-import"],
  ["board-ship/correct-prints-at-import"],
  ["computer-opponent/no-fallback"],
  ["computer-opponent/ternary", "is-conflict"],
])("the result for %s follows the schema", async (sample, section = undefined) => {
  const options = { waive: ["ternary"], section };
  const result = await gradeSample(sample.split("/")[0], await sampleFolder(sample), options);
  for (const view of [result, studentView(result)]) expectValid(JSON.parse(renderResult(view, "json")));
  expect(() => expectValid({ ...result, score: null })).toThrow();
});
