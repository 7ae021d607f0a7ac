import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assembleSampleClass } from "../../submissions/sample-class/assemble.ts";
import { DOUBLING, SEVEN, sheetOf, TEN } from "../batch/fixtures/classes.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { shipshape } from "../testing/shipshape.ts";

const gradesIn = (out: string) => readFileSync(join(out, "grades.csv"), "utf8");

test("the sample class gets the same grades from one job as from many", async () => {
  const { download, roster, adjustments } = await assembleSampleClass(temporaryFolder());
  const outs = [temporaryFolder(), temporaryFolder()];
  for (const [index, jobs] of ["1", "3"].entries()) {
    const run = await shipshape([
      "grade",
      download,
      "--out",
      outs[index],
      "--roster",
      roster,
      "--adjustments",
      adjustments,
      "--jobs",
      jobs,
    ]);
    expect([run.exitCode, run.stderr]).toEqual([0, ""]);
    expect(run.stdout).toMatch(
      "board-ship: 14 students from a Canvas download: 11 graded, 1 ambiguous, 1 no-code, 1 missing.",
    );
    expect(run.stdout).toContain(join(outs[index], "index.html"));
  }
  expect(gradesIn(outs[0])).toMatch("4101,Correct,graded,100,");
  expect(gradesIn(outs[1])).toBe(gradesIn(outs[0]));
});

test.skipIf(process.platform === "win32").each(["SIGKILL", "SIGINT"] as const)(
  "after %s in mid-run, the same command resumes",
  async (signal) => {
    // The slow ones leave time for the signal to arrive while a student's code is running.
    const slow = `import _thread\nlock = _thread.allocate_lock()\nlock.acquire()\n${TEN.replace("    print", "    lock.acquire(timeout=0.4)\n    print")}`;
    const folder = temporaryFolder({
      "a/work.py": SEVEN,
      "b/work.py": slow,
      "c/work.py": slow,
      "d/work.py": SEVEN,
    });
    const out = join(temporaryFolder(), "out");
    const command = ["grade", folder, "--out", out, "--assignment", DOUBLING, "--jobs", "1"];
    const running = shipshape(command, { detached: true });
    await expect
      .poll(() => existsSync(join(out, "results/a.json")), { interval: 5, timeout: 200_000 })
      .toBe(true);
    // To the whole group, as a terminal sends Ctrl-C.
    process.kill(-running.pid, signal);
    const stopped = await running;
    expect(stopped).toMatchObject(
      signal === "SIGKILL" ? { signal } : { exitCode: 130, stderr: expect.stringMatching("^Stopped") },
    );
    const finished = readdirSync(join(out, "results")).length;
    expect(finished).toBeLessThan(4);

    const resumed = await shipshape(command);
    expect(resumed.stdout).toMatch(`; ${finished} had not changed.`);
    expect(gradesIn(out).match(/graded,\d+/g)).toEqual(["graded,7", "graded,10", "graded,10", "graded,7"]);
    expect(existsSync(join(out, ".running"))).toBe(false);
  },
);

test("a class that fits no assignment exits 2 and writes nothing", async () => {
  const out = join(temporaryFolder(), "out");
  const run = await shipshape([
    "grade",
    temporaryFolder({ "a/essay.txt": "", "b/essay.txt": "" }),
    "--out",
    out,
  ]);
  expect([run.exitCode, existsSync(out)]).toEqual([2, false]);
  expect(run.stderr).toMatch("Cannot tell which assignment");
});

test("the built command answers a PDF from Canvas with a PDF, and names only Canvas's files", async () => {
  const download = temporaryFolder({ "one_4101_88001_design.pdf": "%PDF-1.4" });
  const out = temporaryFolder();
  const marks = ["--adjustments", sheetOf("4101,mark,design=8,")];
  const run = await shipshape([
    "grade",
    download,
    "--assignment",
    "board-ship-design",
    "--out",
    out,
    ...marks,
  ]);
  expect([run.exitCode, run.stderr]).toEqual([0, ""]);
  expect(run.stdout).toContain("(to import: canvas.csv)");
  expect(readFileSync(join(out, "return/canvas.zip"), "latin1")).toContain("one_4101_88001_design.pdf");
});
