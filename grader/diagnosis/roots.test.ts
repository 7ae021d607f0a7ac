import { expect, test } from "vitest";
import { stringify } from "yaml";
import { gradeTiny } from "../testing/tiny-work.ts";

/** Grades with a section for each function. A case is its steps, the last with what it must return. */
async function causesOf(source, sections) {
  const manifest = { format: 1, id: "tiny", title: "Tiny", files: ["work.py"], sections: [] };
  const files = {};
  for (const [id, cases] of Object.entries(sections)) {
    manifest.sections.push({ id, title: id, points: 10, ...(id !== "together" && { covers: [id] }) });
    files[`${id}.yaml`] = stringify({
      section: id,
      cases: cases.map(({ hidden, ...steps }, index) => ({
        name: `case ${index + 1}`,
        hidden,
        steps: Object.entries(steps).map(([run, returns]) => ({ run, returns })),
      })),
    });
  }
  const all = { ...files, "assignment.yaml": stringify(manifest) };
  const { causes } = await gradeTiny(all, source, { mends: "never" });
  return causes.map(({ line, points }) => ({ line, points }));
}

const TWICE = [{ "twice(3)": 6 }, { "twice(4)": 8 }];
const MORE = [{ "more(3)": 7 }, { "more(4)": 9 }];
const CALLS_TWICE = "def more(n):\n  return twice(n) + 1\n";

test.each([
  ["is missing", CALLS_TWICE, undefined],
  ["is not written", `def twice(n):\n  pass\n${CALLS_TWICE}`, 1],
  ["is wrong all over", `def twice(n):\n  return n + 2\n${CALLS_TWICE}`, 2],
])("a function that %s explains the failures of its caller", async (_, source, line) => {
  expect(await causesOf(source, { twice: TWICE, more: MORE })).toEqual([{ line, points: 20 }]);
});

test("a line that is wrong at one edge explains what runs through it there", async () => {
  const source = `def twice(n):\n  if n <= 1:\n    return 0\n  return 2 * n\ndef last(items):\n  return twice(items[-1])\n`;
  const sections = { twice: [...TWICE, { "twice(0)": 0 }, { "twice(1)": 2 }], last: [{ "last([1])": 2 }] };
  expect(await causesOf(source, sections)).toEqual([{ line: 2, points: 12.5 }]);
});

test("two functions that are each wrong are two causes", async () => {
  const source = "def twice(n):\n  return 2 * abs(n)\ndef less(n):\n  return n + 1\n";
  const sections = { twice: [{ "twice(-1)": -2 }], less: [{ "less(3)": 2 }] };
  expect(await causesOf(source, sections)).toEqual([
    { line: 2, points: 10 },
    { line: 4, points: 10 },
  ]);
});

test("a hidden case, and one that uses the functions together, join the function that fails its own", async () => {
  const source = "def twice(n):\n  return n + 2\ndef less(n):\n  return n - 1\n";
  const sections = {
    twice: [{ "twice(3)": 6 }, { hidden: true, "twice(9)": 18 }],
    together: [{ "less(3)": 2, "twice(5)": 10 }],
  };
  expect(await causesOf(source, sections)).toEqual([{ line: 2, points: 20 }]);
});

test("a function that leaves its work undone is one cause, whichever rules that fails", async () => {
  const source = "def keep(items):\n  items = [1]\ndef size(items):\n  return len(items)\n";
  const steps = (rule) => ({
    name: rule,
    rule,
    steps: ["a = []", "keep(a)", { run: "size(a)", returns: 1 }],
  });
  const rules = ["one", "two"].map((id) => ({ id, title: id, points: 5 }));
  const sections = [{ id: "only", title: "Only", points: 10, covers: ["keep"], rules }];
  const files = {
    "assignment.yaml": stringify({ format: 1, id: "tiny", title: "Tiny", files: ["work.py"], sections }),
    "a.yaml": stringify({ section: "only", cases: [steps("one"), steps("two")] }),
  };
  expect((await gradeTiny(files, source, { mends: "never" })).causes).toMatchObject([
    { line: 1, points: 10 },
  ]);
});
