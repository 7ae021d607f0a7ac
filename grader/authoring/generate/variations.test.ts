import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { locateSubmission } from "../../intake/locate.ts";
import { toBytes } from "../../support/files.ts";
import { oneCase, TINY_MANIFEST } from "../../testing/tiny-assignment.ts";
import { originsIn } from "../../variations/choices.ts";
import { inputsOf } from "../../variations/inputs.ts";
import { runner, secondRunner, tinyFolder } from "../fixtures/bench.ts";
import { assignmentSoFar } from "../folder.ts";
import { newFileText } from "../new-cases.ts";
import { searchAgainst, withRivals } from "./find-departure.ts";

const MANIFEST = `${TINY_MANIFEST}    rules: [{ id: big, title: a rule, points: 4 }]\n`;

/** The case that is found, as YAML reads it. */
async function found(cases: string, model: string, work: string) {
  const folder = tinyFolder(model, { "assignment.yaml": MANIFEST, "a.yaml": `rule: big\n${cases}` });
  const submission = locateSubmission(assignmentSoFar(folder), "work", new Map([["work.py", toBytes(work)]]));
  const find = await withRivals(folder, submission, [runner, secondRunner], (rivals) =>
    searchAgainst(folder, rivals, { seed: 1 }),
  );
  return find && parse(newFileText(folder, "new.yaml", find.file)).cases[0];
}
const returning = (value: string) => `import random\ndef f(x):\n    return ${value}\n`;

test("inputs are whole literal arguments and named values, outside helpers", () => {
  const steps =
    "- |\n  def helper(): return g(5)\n  xs = [1, 2]\n- assert: f(xs, (1, -2), key=[g(3), 'a'])[0] == 9";
  const [origin] = assignmentSoFar(tinyFolder("", { "a.yaml": oneCase(steps) })).sections.flatMap(originsIn);
  expect(inputsOf(origin).map(({ role }) => role)).toEqual(["xs", "f(1)", "g(0)", "f(key)[]"]);
});

describe("a search in any assignment", () => {
  test("finds the one row that shows a bug, under its origin's rule and keys", async () => {
    const table = "- run: f(x=n)\n  table:\n    - { n: 3, equals: False }\n    - { n: 12, equals: True }";
    expect(await found(oneCase(table), returning("x >= 10"), returning("x > 10"))).toEqual({
      name: "one, varied",
      rule: "big",
      steps: [{ run: "f(x=10)", equals: true }],
    });
  });

  test.each([
    ["f([10, 500])", 1, "len([n for n in x if n >= 437])", "len([n for n in x if n > 437])", /437/],
    ["f(1.5)", "False", "x >= 18.5", "x > 18.5", /f\(18.5\)/],
    ["f('a')", "False", "x in ('yes', 'sure')", "x == 'yes'", /sure/],
  ])("tries the values that are written in the code, from %s", async (call, answer, model, work, wanted) => {
    const { steps } = await found(
      oneCase(`- run: ${call}\n  returns: ${answer}`),
      returning(model),
      returning(work),
    );
    expect(steps[0].run).toMatch(wanted);
  });

  test("varies a program's input, and keeps a hidden case hidden", async () => {
    const program = (text: string) => `import sys\nopen("out", "w").write(str(len(${text})))\n`;
    const cases = `section: only\ncases:\n  - { name: a, hidden: true, script: work.py, args: [in], files: { in: "a\\nb\\n" }, writes: { out: "2" } }`;
    const lines = "open(sys.argv[1]).readlines()";
    const { hidden, args, files, writes } = await found(cases, program(lines), program(`set(${lines})`));
    expect([hidden, args, writes.out]).toEqual([true, ["in"], `${files.in.split("\n").length - 1}`]);
  });

  test.each([
    ["a crash of the model's", "- run: f([2])\n  returns: 2", "max(x)", "max(x, default=0)"],
    ["a float's last digits", "- run: f(1)\n  returns: 0.3\n  within: 0.001", "x * 0.3", "x * 0.1 * 3"],
    ["a random draw", "- run: f(1)\n  returns: 1", "random.randint(1, x)", "x + 1 - random.randint(1, x)"],
  ])("never demands %s", async (_, steps, model, work) => {
    expect(await found(oneCase(steps), returning(model), returning(work))).toBeUndefined();
  });
});
