import { expect, test } from "vitest";
import { TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { parse } from "./fixtures/parse.ts";

const FILES = {
  "assignment.yaml": `${TINY_MANIFEST}whitespace: exact\n`,
  "provided/data.txt": "1 2",
  "a.yaml": `section: only
set-up: |
  OPEN = [1, 2]
  SECRET = [7, 8]
cases:
  - { name: open, steps: [{ run: total(OPEN), returns: 3 }] }
  - { name: secret, hidden: true, steps: [{ run: total(SECRET), returns: 15 }] }
`,
};

function changed(old: string, text: string) {
  const files = Object.entries(FILES).map(([path, content]) => [path, content.replace(old, text)]);
  const { assignment, problems } = parse(Object.fromEntries(files));
  expect(problems).toEqual([]);
  return assignment;
}

const first = parse(FILES).assignment;

test.each([
  ["returns: 3", "returns: 4"],
  ["[1, 2]", "[2, 1]"],
  ["name: open,", "name: open, weight: 2,"],
  ["hidden: true", "hidden: false"],
  ["points: 10", "points: 20"],
  ["exact", "all"],
  ["1 2", "1 3"],
])("the version of the cases changes when %j becomes %j", (old, text) => {
  expect(changed(old, text)?.casesVersion).toMatch(/^[0-9a-f]{8}$/);
  expect(changed(old, text)?.casesVersion).not.toBe(first?.casesVersion);
});

test.each([
  ["returns: 15", "returns: 16"],
  ["[7, 8]", "[9, 6]"],
  ["hidden: true", "hidden: true, weight: 5"],
  ["cases:\n", 'cases:\n  - { name: more, hidden: true, steps: [{ run: "max(1, 2)", returns: 2 }] }\n'],
  ["A tiny assignment", "Another title"],
])("only the fingerprint changes when %j becomes %j", (old, text) => {
  expect(changed(old, text)?.casesVersion).toBe(first?.casesVersion);
  expect(changed(old, text)?.fingerprint).not.toBe(first?.fingerprint);
});

test("of a file of tests, the version follows the public ones alone", () => {
  const versionOf = (answer: number, hidden: string[]) => {
    const methods = ["open", ...hidden].map(
      (name) => `    def test_${name}(self):\n        assert f() == ${answer}\n`,
    );
    const cases = ["open", ...hidden].map(
      (name) => `  - { test: "tests/test_f.py::T::test_${name}", hidden: ${name !== "open"} }\n`,
    );
    const { assignment, problems } = parse({
      "tests/test_f.py": `import unittest\nfrom work import f\n\nclass T(unittest.TestCase):\n${methods.join("\n")}`,
      "a.yaml": `section: only\ncases:\n${cases.join("")}`,
    });
    expect(problems).toEqual([]);
    return assignment?.casesVersion;
  };
  expect(versionOf(1, ["one", "two"])).toBe(versionOf(1, []));
  expect(versionOf(2, [])).not.toBe(versionOf(1, []));
});
