import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../model/assignment.ts";
import { parseStatement } from "../../syntax/statement.ts";
import type { Job } from "../protocol.ts";
import { readAnswers } from "./read-answers.ts";

const LIMITS = { ...DEFAULT_LIMITS, outputKilobytes: 1, valueSize: 10, valueDepth: 2 };
const statements = [parseStatement("f()"), parseStatement("g()")];
const JOB: Job = { kind: "steps", fresh: { file: "work.py", seed: 1 }, cpuSeconds: 1, statements };
const read = (text: string) => readAnswers(text, [JOB], LIMITS, { reason: "cpu" });

test("a transcript that breaks off blames the step that was running", () => {
  expect(read("").answers).toEqual([{ steps: [], stop: { reason: "cpu", during: "load" } }]);
  const stopped = [{ steps: [{ value: 1 }], stop: { reason: "cpu", during: "step" } }];
  expect(read("R\nV1\nV[2,").answers).toEqual(stopped);
  expect(read("R\nV1\nV2\n").answers).toEqual(stopped);
});

test.each([
  ["too few steps", "R\nN\nE\n"],
  ["too many steps", "R\nN\nN\nN\nE\n"],
  ["an end with no steps", "E\n"],
  ["no JSON", "R\nV{\nN\nE\n"],
  ["an unknown kind of value", 'R\nV{"ship":1}\nN\nE\n'],
  ["a tuple that is no list", 'R\nV{"tuple":3}\nN\nE\n'],
  ["half a dict entry", 'R\nV{"dict":[[1]]}\nN\nE\n'],
  ["a fraction for an int", "R\nV1.5\nN\nE\n"],
  ["too deep a value", "R\nV[[[]]]\nN\nE\n"],
  ["too large a value", `R\nV"${"x".repeat(50)}"\nN\nE\n`],
  ["too much output", `R\nS[null,"${"x".repeat(2000)}","",null]\nN\nE\n`],
  ["an error without frames", 'R\nS[null,"","",{"type":"AssertionError","message":""}]\nN\nE\n'],
  ["a made-up stop", 'R\nX["passed","",[]]\n'],
])("%s is a crash", (_, text) => {
  expect(read(text)).toMatchObject({ answers: [{ stop: { reason: "crash" } }], isIntact: false });
});

test("whatever is written, an answer is complete or has a reason not to be", () => {
  const line = fc.oneof(
    fc.constantFrom("R", "N", "E", "V1", 'X["exit","",[]]', 'L[null,"x","",null]'),
    fc.tuple(fc.constantFrom("V", "S", "L", "X"), fc.json()).map((parts) => parts.join("")),
  );
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const [answer] = read(`${lines.join("\n")}\n`).answers;
      expect(answer?.stop ? answer.steps.length < 2 : answer?.steps.length === 2).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});
