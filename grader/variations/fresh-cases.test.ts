import { afterAll, expect, test } from "vitest";
import { loadAssignment } from "../library/assignments.ts";
import { showValue } from "../model/show-value.ts";
import { openRunner } from "../runners/open-runner.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { freshCasesOf } from "./fresh-cases.ts";

const runner = await openRunner({});
afterAll(() => runner.close());

/** `shown` and `hidden` are calls of `f`, whose written answers do not matter here. */
function loaded(body: string | undefined, shown: string[], hidden: string[] = [], setting = "") {
  const cases = [...shown, ...hidden].map((run) => ({
    name: run,
    hidden: hidden.includes(run),
    steps: [{ run, returns: 0 }],
  }));
  return loadAssignment(
    temporaryFolder({
      "assignment.yaml": TINY_MANIFEST + setting,
      "only.yaml": JSON.stringify({ section: "only", cases }),
      ...(body && { "solution/work.py": `def f(x):\n    ${body}\n` }),
    }),
  );
}

async function fresh(...given: Parameters<typeof loaded>) {
  const { only = [] } = await freshCasesOf(await loaded(...given), runner);
  return only.map(({ steps: [{ statement, returns }] }) => [
    JSON.parse(statement.source.slice(2, -1).replaceAll("(", "[").replaceAll(")", "]").replaceAll("'", '"')),
    showValue(returns.value),
  ]);
}

test("fresh inputs are new, differ from each other, and have the model solution's answers", async () => {
  const cases = await fresh("return sum(x)", ["f([1, 2])", "f([5,3,3])"]);
  const inputs = cases.map(([input]) => `${input}`);
  expect(new Set([...inputs, "1,2", "5,3,3"]).size).toBe(102);
  for (const [input, answer] of cases) expect(answer).toBe(`${input.reduce((a, b) => a + b)}`);
  expect(await fresh("return sum(x)", ["f([1, 2])", "f([5,3,3])"])).toEqual(cases);
});

test("they are made once, and an assignment's JSON holds no solution", async () => {
  const assignment = await loaded("return x * 1234567", ["f(1)"]);
  expect(await freshCasesOf({ ...assignment }, runner)).toBe(await freshCasesOf(assignment, runner));
  expect(JSON.stringify(assignment)).not.toContain("1234567");
});

test("none repeats a hidden case or comes of one", async () => {
  expect((await fresh("return x", ["f(4)"])).map(([input]) => input)).toContain(5);
  const inputs = (await fresh("return x", ["f(4)"], ["f(0x5)", "f(-987654)"])).map(([input]) => input);
  expect(inputs).not.toContain(5);
  expect(Math.min(...inputs)).toBeGreaterThan(0);
});

test("lists stay sorted, and fields free of repeats, where all the known ones are", async () => {
  for (const [input] of await fresh("return 0", ["f([1, 5, 5, 9])", "f([2, 3])"]))
    expect(input).toEqual(input.toSorted((a, b) => a - b));
  const tables = await fresh("return 0", ["f([('a', 3), ('a', 1), ('b', 2)])"]);
  expect(tables.length).toBeGreaterThan(50);
  for (const [rows] of tables) expect(new Set(rows.map((row) => row[1])).size).toBe(rows.length);
});

test("there is none on which the model solution crashes, is slow or draws at random", async () => {
  const inputs = async (body: string) => (await fresh(body, ["f(3)"])).map(([input]) => input);
  expect(Math.max(...(await inputs("return [0, 1, 2, 3, 4][x]")))).toBe(4);
  expect(Math.max(...(await inputs("return x if x < 2 else f(x - 1) + f(x - 2)")))).toBeLessThan(30);
  expect(await inputs("return __import__('random').random()")).toEqual([]);
});

test("there are none without a model solution, or with mends off", async () => {
  expect(await fresh(undefined, ["f(3)"])).toEqual([]);
  expect(await fresh("return x", ["f(3)"], [], 'mends: "off"\n')).toEqual([]);
});
