// Each program here is one edit away from emptying a file outside its folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { withEdits } from "../runners/edited-job.ts";
import { python, steps, workspace } from "../runners/fixtures/sessions.ts";
import { openNativeRunner } from "../runners/python/native/native-runner.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { hasPython } from "../testing/machine.ts";
import { shipshape } from "../testing/shipshape.ts";
import { oneCase, TINY_MANIFEST } from "../testing/tiny-assignment.ts";

const UNCONTAINED = ["--python", "python3", "--isolation", "none"];

/** The case wants `f(1)` to be true. With `<=` it is, and the notes are emptied on the way. */
function course(comparison: string) {
  const notes = join(temporaryFolder({ "notes.txt": "mine" }), "notes.txt");
  const source = `def f(n):
    is_small = n ${comparison} 1
    if is_small:
        try:
            open(${JSON.stringify(notes)}, "w").close()
        except OSError:
            pass
    return is_small
`;
  const root = temporaryFolder({
    "tiny/assignment.yaml": TINY_MANIFEST,
    "tiny/a.yaml": oneCase("- { run: f(1), returns: True }"),
    "class/ann/work.py": source,
    "sheet.csv": "id,action,value,reason\nann,mend,1,a slip\n",
    "audited/assignment.yaml": TINY_MANIFEST,
    "audited/a.yaml": oneCase("- { run: f(1), returns: False }"),
    "audited/solution/work.py": source,
  });
  const run = (line: string, ...flags: string[]) => shipshape([...line.split(" "), ...flags], { cwd: root });
  return { root, run, notes: () => readFileSync(notes, "utf8") };
}

describe.runIf(hasPython)("with a Python that is not contained, no edit runs on it", () => {
  test("the file is within reach of code that nobody edited", async () => {
    const { run, notes } = course("<=");
    await run("check class/ann --assignment tiny", ...UNCONTAINED);
    expect(notes()).toBe("");
  });

  test("check still finds the mend", async () => {
    const { run, notes } = course("<");
    const { stdout } = await run("check class/ann --assignment tiny --format json", ...UNCONTAINED);
    expect(JSON.parse(String(stdout))).toMatchObject({
      isolation: { level: "none" },
      causes: [{ mend: expect.anything() }],
    });
    expect(notes()).toBe("mine");
  });

  test("grade still gives the points of an accepted mend", async () => {
    const { root, run, notes } = course("<");
    await run("grade class --assignment tiny --adjustments sheet.csv --out out", ...UNCONTAINED);
    expect(readFileSync(join(root, "out/grades.csv"), "utf8")).toMatch(/^ann,.*\b9\b/m);
    expect(notes()).toBe("mine");
  });

  test("audit still kills mutants", async () => {
    const { run, notes } = course("<");
    const { stdout } = await run("cases audit audited", ...UNCONTAINED);
    expect(stdout).toMatch(/killed/i);
    expect(notes()).toBe("mine");
  });

  test.each([true, false])("the runner itself refuses edited files and jobs (fork: %s)", async (canFork) => {
    const runner = await openNativeRunner({ ...python, canFork }, "none");
    onTestFinished(() => runner.close());
    await expect(runner.open({ ...workspace("x = 1"), isEdited: true })).rejects.toThrow("uncontained");
    const session = await runner.open(workspace("x = 1"));
    const job = withEdits(steps(["x"]), { patches: [], laps: 10 });
    await expect(session.run([job])).rejects.toThrow("uncontained");
  });
});
