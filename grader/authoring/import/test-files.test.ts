import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { gradeSubmission } from "../../engine/grade-submission.ts";
import { locateSubmission } from "../../intake/locate.ts";
import { toBytes } from "../../support/files.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { runner } from "../fixtures/bench.ts";
import { assignmentSoFar, readFolder } from "../folder.ts";
import { type Exercise, layOut, readExercises, variantsOf } from "./fixtures/exercises.ts";
import { importCases } from "./import.ts";

const exercises = Object.fromEntries(readExercises().map((one) => [one.name, one]));

async function imported(exercise: Exercise, only = "") {
  const { course, assignment: path } = await layOut(exercise, temporaryFolder());
  const { written, problems, notes } = await importCases(join(course, only), await readFolder(path), runner);
  const assignment = assignmentSoFar(await readFolder(path));
  const text = written
    .filter(({ cases }) => cases.length > 0)
    .map(({ path: file }) => readFileSync(file, "utf8").replaceAll(/^ +/gm, ""))
    .join("");
  const failedBy = async (files: Record<string, string>) => {
    const bytes = new Map(Object.entries(files).map(([name, source]) => [name, toBytes(source)]));
    const { sections } = await gradeSubmission(
      assignment,
      locateSubmission(assignment, "work", bytes),
      runner,
    );
    return sections.flatMap(({ cases }) =>
      cases.filter(({ status }) => status !== "passed").map(({ name }) => name),
    );
  };
  const messages = problems.map(({ at, message }) => `${basename(at.file)}:${at.line} ${message}`);
  return { assignment, text, messages, notes, failedBy };
}

const tiny = (tests: string, more = {}) => ({
  name: "tiny",
  files: {
    "solution/work.py": "def one():\n    return 1\ndef two():\n    return 2\n",
    "test_it.py": `import pytest\nfrom work import *\n${tests}`,
    ...more,
  },
});

// The lists of failing tests are real pytest's, as scripts/import-fidelity/ finds them.
describe("a case accepts and refuses what its test does", () => {
  test.each([
    ["generated-flat", [["central"], [], ["too short"], ["strict"], ["not text message"]]],
    [
      "concept-subtests",
      [["queue up gives the same list"], [], ["stock leaves its argument"], [], ["common"], []],
    ],
    [
      "mock-io",
      [
        ["age prompt", "child"],
        ["child", "banner", "banner by hand", "main"],
      ],
    ],
    ["bowling", [["negative", "message"], ["early"], [], []]],
    ["properties", [["rows are apart"], ["gives a new list", "types"], ["sorts in place", "sorts each"]]],
  ])("%s", async (name, expected) => {
    const { messages, failedBy } = await imported(exercises[name]);
    expect(messages).toEqual([]);
    const failed = [];
    for (const variant of variantsOf(exercises[name])) failed.push(await failedBy(variant));
    expect(failed).toEqual(expected);
  });
});

describe("a case is readable", () => {
  test.each([
    ["fixtures", "- run: account.withdraw(101)\nraises: Refused\nmessage: Insufficient funds\n"],
    ["pantry", 'equals: ("Air", set())\n'],
    ["from-json", "- run: roman(2)\nequals: II\n"],
    ["capsys", "- run: hello('Ada')\nprints: Hello, Ada!\n"],
    ["set-up-and-helpers", "- stack = Stack(3)\n- run: len(stack)\nequals: 0\n"],
    [
      "gradescope",
      "weight: 2\nhint: Use pi times r squared.\nsteps:\n- run: area(2)\nequals: 12.57\nwithin: 0.005\n",
    ],
    ["scripts", "script: tip.py\nstdin: 30\n"],
    ["grades", "- run: letter(69)\nequals: B\n"],
    ["cipher", "- name: wraps ('z')\nsteps:\n- assert: encode('z') < 'd'\n"],
    ["tictactoe", "- name: by name ('game')\nsteps:\n- game = Game()\n"],
    ["library", "- name: available\nsteps:\n- lib = Library("],
    ["made", "- name: early 8\nsteps:\n- assert: is_leap(8)\n"],
    ["cinema", "- self = TestCinema('run')\n"],
    ["errors", "with pytest.raises(FormError, match=\"^\\\\w+ 'x' is\"):"],
    ["logs", "- name: report\nfiles:\n"],
    ["style", "- name: prints three\nscript: test_exercise.py\n"],
    ["bank", "- run: len(recwarn)\nequals: 0\n"],
    ["notebook", "- name: eval\n"],
    ["tmp-path", "files:\ntests/data/class.csv: |\na,10\n"],
  ])("%s", async (name, part) => {
    const { messages, text } = await imported(exercises[name]);
    expect(messages).toEqual([]);
    expect(text).toContain(part);
  });
});

test("one file brings its helpers from the folders above, and is placed by what it calls", async () => {
  const { assignment, messages } = await imported(exercises["src-package"], "tests/0.D/test_grid.py");
  expect(messages).toEqual([]);
  expect(assignment.sections.map(({ id, cases }) => [id, cases.length])).toEqual([
    ["neighbours", 6],
    ["walls", 2],
    ["is-step", 0],
  ]);
});

test("each test that is left out is named once, with the reason, and the file is never run", async () => {
  const { messages, assignment } = await imported(
    tiny(`import numpy
def test_fine(): assert one() == 1
@pytest.mark.skip
def test_skipped(): assert one() == 1
@pytest.mark.parametrize("n", [1, 2])
def test_array(n): assert numpy.array(one())
def test_web(client): one()
def test_empty(): assert 1 + 1 == 2
def test_two(): assert two() == 2
raise_if_run = 1 / 0
sorted([])
`),
  );
  expect(assignment.sections.map(({ cases }) => cases.map(({ name }) => name))).toEqual([["fine"], ["two"]]);
  expect(messages).toEqual([
    "test_it.py:6 Left out test_skipped: it is marked to be skipped.",
    "test_it.py:8 Left out test_array: it needs numpy, which is not standard, provided, handed in or beside the tests.",
    "test_it.py:9 Left out test_web: it needs the fixture client, which is not defined here and has no stand-in.",
    "test_it.py:10 Left out test_empty: it uses nothing from the files that students hand in.",
  ]);
});

test("only the parameters that the model solution fails get weight 0, with one message", async () => {
  const { messages, assignment, text } = await imported(
    tiny('@pytest.mark.parametrize("n", [1, 2, 3])\ndef test_is(n): assert one() == n\n'),
  );
  expect(assignment.sections[0].cases.map(({ weight }) => weight)).toEqual([1, 0, 0]);
  expect(messages).toEqual([expect.stringContaining("test_it.py:4 The model solution fails")]);
  expect(text).toContain("equals: 3");
});

test("a file that Python cannot read is named at its line, and the others are imported", async () => {
  const { messages, text } = await imported(
    tiny("def test_a(): assert one()\n", { "test_old.py": 'def test_b():\n    print "x"\n' }),
  );
  expect(messages).toEqual([expect.stringMatching(/^test_old.py:2 test_old.py was not imported/)]);
  expect(text).toContain("assert: one()");
});

test("what looks like a test, but is not collected or is made by code, is named too", async () => {
  const { messages } = await imported(
    tiny(
      `def test_a(): assert one() == 2
def test_a(): assert one() == 1
class Forgotten:
    def test_b(self): assert one() == 1
for n in [1, 2]:
    globals()[f"test_{n}"] = lambda: one()
test_data = sorted([1])
`,
      { "empty_test.py": "print(1)\n" },
    ),
  );
  expect(messages).toEqual([
    "test_it.py:3 Left out test_a: it never runs, since a later one has the same name.",
    expect.stringMatching(/^test_it.py:6 Left out Forgotten.test_b: .* no runner collects it/),
    expect.stringMatching(/^test_it.py:8 Left out f'test_{n}': it is made while the file runs/),
    "empty_test.py:1 Not imported: this file has no test function and no assert.",
  ]);
});

test("tests in files with other names, and bare asserts, are each imported once", async () => {
  const { assignment, messages } = await imported(
    tiny("from base import Base\nclass TestOne(Base): pass\n", {
      "base.py": "from work import one\nclass Base:\n    def test_inherited(self): assert one() == 1\n",
      "checks.py": "from work import one\ndef test_elsewhere(): assert one() == 1\n",
      "two_test.py": "from work import two\nassert two() == 2\n",
    }),
  );
  expect(messages).toEqual([]);
  const names = assignment.sections.flatMap(({ cases }) => cases.map(({ name }) => name));
  expect(names.sort()).toEqual(["elsewhere", "inherited", "two"]);
});

test("a module beside the tests that the solution imports is provided", async () => {
  const { assignment, messages } = await imported(
    tiny("def test_one(): assert one() == 1\n", {
      "solution/work.py": "from facts import ONE\ndef one():\n    return ONE\n",
      "facts.py": "ONE = 1\n",
    }),
    "test_it.py",
  );
  expect(messages).toEqual([]);
  expect(Object.keys(assignment.provided)).toEqual(["facts.py"]);
});

test("with no model solution, it imports the cases and says that they have not been run", async () => {
  const { course, assignment } = await layOut(tiny("def test_one(): assert one() == 1\n"), temporaryFolder());
  rmSync(join(assignment, "solution"), { recursive: true });
  const { written, notes } = await importCases(course, await readFolder(assignment), runner);
  expect(written.flatMap(({ cases }) => cases)).toMatchObject([{ section: "one", name: "one" }]);
  expect(notes).toContainEqual(expect.stringContaining("have not been run"));
});

test("a tear-down's checks and calls count", async () => {
  const { messages, failedBy } = await imported(
    tiny(`class TestKept:
    def teardown_method(self):
        if self.id(): assert two() == 2
    def id(self):
        try: return self
        finally: pass
    def test_kept(self): assert one() == 1
@pytest.fixture
def closing():
    yield
    two()
def test_called(closing): assert one() == 1
`),
  );
  expect(messages).toEqual([]);
  expect(await failedBy({ "work.py": "def one(): return 1\ndef two(): return 3\n" })).toEqual(["kept"]);
  expect(await failedBy({ "work.py": "def one(): return 1\ndef two(): 1 / 0\n" })).toEqual([
    "kept",
    "called",
  ]);
});

test("a flag or list that other code may change is read when the case runs", async () => {
  const { messages, failedBy } = await imported(
    tiny(
      `def test_flag():
    is_fine = True
    try:
        one()
    except ValueError:
        is_fine = False
    assert is_fine
def test_silent():
    note = lambda: calls.append(1)
    calls = []
    two(note)
    assert calls == []
`,
      { "solution/work.py": "def one(): return 1\ndef two(note): return 2\n" },
    ),
  );
  expect(messages).toEqual([]);
  const wrong = "def one(): raise ValueError\ndef two(note): note()\n";
  expect(await failedBy({ "work.py": wrong })).toEqual(["flag", "silent"]);
});
