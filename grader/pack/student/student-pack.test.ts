import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { writeSample } from "../../../submissions/samples.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { gradeSample } from "../../testing/grade-sample.ts";
import { hasPytest } from "../../testing/machine.ts";
import { shipshape } from "../../testing/shipshape.ts";
import { nodeIn, packed, TINY, TINY_WITH_POLICY } from "../fixtures/packs.ts";

const checkIn = async (folder, script = "check.mjs", env = {}) => {
  const { stdout, exitCode } = await nodeIn(folder, [script, "--format", "json"], env);
  return { ...JSON.parse(stdout), exitCode };
};

const homework = temporaryFolder();
beforeAll(async () => {
  const run = await shipshape([
    "pack",
    "student",
    "--assignment",
    "board-ship",
    "--out",
    join(homework, "the pack"),
  ]);
  expect(run).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("node check.mjs") });
  await writeSample("board-ship/two-bugs", homework);
});
const expected = await gradeSample("board-ship", "submissions/board-ship/two-bugs", { public: true });

describe("inside somebody's homework folder", () => {
  test("check.mjs grades the current folder as `check --public` does, and not its own starter", async () => {
    const result = await checkIn(homework, "the pack/check.mjs");
    expect(result).toMatchObject({ exitCode: 1, notes: [], files: expected.files });
    expect(result.sections).toEqual(expected.sections);
  });

  test("check.mjs names work for the other assignment", async () => {
    const work = await writeSample("computer-opponent/correct", temporaryFolder());
    const { score, sections } = await checkIn(work, join(homework, "the pack/check.mjs"));
    expect(score).toBe(0);
    expect(sections[0].cases[0].failure.advice).toContain('work for "Battleship: a computer opponent"');
  });

  test("without the rest of the pack, check.mjs says what is missing", async () => {
    const folder = temporaryFolder();
    cpSync(join(homework, "the pack/check.mjs"), join(folder, "check.mjs"));
    expect(await nodeIn(folder, ["check.mjs"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("shipshape-checker is missing"),
    });
  });
});

test("packing again keeps the student's work, which passes on a machine with no Python", async () => {
  const assignment = temporaryFolder({ ...TINY, "starter/work.py": "def greet():\n    pass\n" });
  const pack = await packed("student", assignment);
  expect(readFileSync(join(pack, "work.py"), "utf8")).toContain("pass");
  writeFileSync(join(pack, "work.py"), 'def greet():\n    print("hel" + "lo")\n');
  const { stdout } = await shipshape(["pack", "student", "--assignment", assignment, "--out", pack]);
  expect(stdout).toContain("Kept work.py");
  expect(await checkIn(pack, "check.mjs", { PATH: "" })).toMatchObject({
    score: 10,
    exitCode: 0,
    runtime: { name: "embedded-python" },
  });
});

test("--whitespace goes into the pack", async () => {
  const pack = await packed("student", temporaryFolder(TINY), { whitespace: "trailing" });
  writeFileSync(join(pack, "work.py"), 'def greet():\n    print("hello ")\n');
  expect(await checkIn(pack)).toMatchObject({ exitCode: 0, whitespace: "trailing" });
});

test("an empty --out is refused", async () => {
  const run = await shipshape(["pack", "student", "--assignment", "board-ship", "--out", ""], {
    cwd: temporaryFolder(),
  });
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--out is empty") });
});

test("a starter that is still a copy of the solution is refused", async () => {
  const assignment = temporaryFolder({
    ...TINY,
    "starter/work.py": TINY["solution/work.py"].replaceAll("\n", "\r\n"),
  });
  await expect(packed("student", assignment)).rejects.toThrow("a copy of solution/work.py");
});

describe.skipIf(!hasPytest)("test_checker.py", () => {
  async function pytestIn(cwd) {
    const { stdout } = await execa("python3", ["-m", "pytest", "-v", "--color=no"], {
      cwd,
      env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
      reject: false,
    });
    const items = [...stdout.matchAll(/^test_checker\.py::(.*) (PASSED|FAILED)/gm)];
    return { stdout, items: items.map(([, name, verdict]) => ({ name, verdict })) };
  }

  test("has an item for each public case, with the checker's verdict and explanation", async () => {
    const pack = temporaryFolder();
    cpSync(join(homework, "the pack"), pack, { recursive: true });
    const { stdout, items } = await pytestIn(await writeSample("board-ship/two-bugs", pack));
    const verdicts = expected.sections.flatMap(({ cases }) =>
      cases.map(({ status }) => (status === "passed" ? "PASSED" : "FAILED")),
    );
    expect(items.map(({ verdict }) => verdict)).toEqual(verdicts);
    expect(stdout).toContain("Board.print leaves a space at the end of a line");
  });

  test("keeps sections with like ids apart, and passes over one with no public case", async () => {
    const cases = (id) => TINY["only.yaml"].replace("only", id);
    const sections = ["a-b", "a_b", "secret"].map((id) => `  - { id: ${id}, title: ${id}, points: 1 }\n`);
    const assignment = temporaryFolder({
      ...TINY,
      "assignment.yaml": TINY["assignment.yaml"] + sections.join(""),
      "more.yaml": [cases("a-b"), cases("a_b"), `hidden: true\n${cases("secret")}`].join("---\n"),
    });
    const { stdout } = await pytestIn(await packed("student", assignment));
    expect(stdout).toMatch(/=+ 3 failed in/);
  });

  test("groups items by tier, and fails one for a banned feature", async () => {
    const pack = await packed("student", temporaryFolder(TINY_WITH_POLICY));
    writeFileSync(join(pack, "work.py"), 'def greet():\n    print("hello" if greet else "")\n');
    const { stdout, items } = await pytestIn(pack);
    expect(items).toEqual([
      { name: "Test_D::test_only[one]", verdict: "PASSED" },
      { name: "test_no_banned_features", verdict: "FAILED" },
    ]);
    expect(stdout).toContain("work.py, line 2");
  });
});
