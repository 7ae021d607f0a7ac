import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import {
  DOUBLING,
  fileWith,
  grade,
  noRunner,
  SEVEN,
  SIX_TRAILING,
  sharedRunner,
  TEN,
} from "../fixtures/classes.ts";
import { buildId, hashOfBundles } from "../grading/reuse.ts";
import { summaryText } from "../summary-text.ts";
import { fileNamesOf } from "./file-names.ts";
import { LOCK, lockFolder } from "./output-folder.ts";

vi.mock("../grading/reuse.ts", { spy: true });

const newClass = () => temporaryFolder({ "a/work.py": TEN, "b/work.py": SEVEN, "c/work.py": SIX_TRAILING });

test("a second run runs no code and changes no grade", async () => {
  const folder = newClass();
  const first = await grade(folder, { out: join(folder, "results") });
  const record = first.read("results/b.json");
  const second = await grade(folder, { out: first.out }, noRunner);
  expect(second.summary).toMatchObject({ reused: 3, changes: [], history: undefined });
  expect([second.rows, second.read("results/b.json")]).toEqual([first.rows, record]);
  expect((await grade(folder)).outcomes).toEqual(first.outcomes);
});

test("a regrade runs what changed, says whose score moved, and keeps the earlier grades", async () => {
  const folder = newClass();
  const first = await grade(folder);
  const earlier = first.read("grades.csv");
  writeFileSync(join(folder, "b/work.py"), TEN);
  rmSync(join(folder, "c"), { recursive: true });
  const { summary, read, out } = await grade(folder, { out: first.out });
  expect(summary.reused).toBe(1);
  expect(summaryText(summary, "out")).toMatch("2 grades moved:\n  b: 7 -> 10 (A)\n  c: 6 (B) -> no row\n");
  expect(read("history/001/grades.csv")).toBe(earlier);
  expect(read("history/001/changes.csv")).toMatch("b,b,graded,7,,graded,10,A");
  expect(["b", "c"].map((id) => JSON.parse(read(`history/001/results/${id}.json`)).score)).toEqual([7, 6]);
  expect(readdirSync(join(out, "feedback"))).toEqual(["a.html", "b.html"]);
});

test("other settings or cases run everything again, and adjustments nothing", async () => {
  const [folder, assignment] = [newClass(), temporaryFolder()];
  cpSync(DOUBLING, assignment, { recursive: true });
  const { out, read } = await grade(folder, { assignment });
  const adjustments = fileWith("id,action,value,reason\nb,points,1,design\n");
  expect((await grade(folder, { out, assignment, adjustments }, noRunner)).outcomes.b).toBe(8);
  const looser = await grade(folder, { out, assignment, whitespace: "trailing" });
  expect([looser.summary.reused, looser.outcomes.c]).toEqual([0, 10]);
  expect((await grade(folder, { out, assignment, whitespace: "trailing", seed: 2 })).summary.reused).toBe(0);
  writeFileSync(
    join(assignment, "more.yaml"),
    "section: double\ncases:\n  - name: zero\n    steps:\n      - {run: double(0), returns: 0}\n",
  );
  expect((await grade(folder, { out, assignment, whitespace: "trailing", seed: 2 })).outcomes.b).toBe(7);
  expect(read("history/002/grades.csv")).toMatch("b,b,graded,8,");
});

test("another build of the grader runs everything again, even under the same number", async () => {
  const folder = temporaryFolder({ "a/work.py": TEN });
  const { out } = await grade(folder);
  vi.mocked(buildId).mockReturnValueOnce("another");
  expect((await grade(folder, { out })).summary.reused).toBe(0);
  const [old, mended, same] = ["1", "2", "1"].map((code) =>
    hashOfBundles(temporaryFolder({ "a.mjs": code })),
  );
  expect([old === mended, old === same]).toEqual([false, true]);
});

test("pages that a kill left without a result go when their student does", async () => {
  const folder = newClass();
  const { out } = await grade(folder);
  for (const path of [join(out, "results/c.json"), join(folder, "c")]) rmSync(path, { recursive: true });
  await grade(folder, { out }, noRunner);
  for (const pages of ["feedback", "staff"])
    expect(readdirSync(join(out, pages))).toEqual(["a.html", "b.html"]);
});

test("a damaged result and a lost page are made again", async () => {
  const folder = newClass();
  const { out, read, outcomes } = await grade(folder);
  writeFileSync(join(out, "results/a.json"), read("results/a.json").slice(0, -20));
  rmSync(join(out, "feedback/b.html"));
  const again = await grade(folder, { out });
  expect([again.summary.reused, again.outcomes, existsSync(join(out, "feedback/b.html"))]).toEqual([
    2,
    outcomes,
    true,
  ]);
});

test("an interrupted regrade still reports every move when it is resumed", async () => {
  const folder = temporaryFolder({ "a/work.py": SIX_TRAILING, "b/work.py": SIX_TRAILING });
  const { out } = await grade(folder);
  const stop = new AbortController();
  const options = { out, whitespace: "all" } as const;
  await expect(
    grade(folder, { ...options, signal: stop.signal, onProgress: (done) => done === 1 && stop.abort() }),
  ).rejects.toThrow("aborted");
  const { summary } = await grade(folder, options);
  expect([summary.reused, summary.changes.map(({ id }) => id)]).toEqual([1, ["a", "b"]]);
});

test("a fault of the grader is no zero, stays out of the imports, and is tried again", async () => {
  const folder = newClass();
  let opened = 0;
  const flaky = async () => {
    const runner = await sharedRunner();
    return {
      ...runner,
      open: (workspace) =>
        ++opened === 2 ? Promise.reject(new Error("secret fault")) : runner.open(workspace),
    };
  };
  const adjustments = fileWith("id,action,value,reason\nb,points,1,design\n");
  const { out, outcomes, read, record } = await grade(folder, { adjustments }, flaky);
  expect(outcomes).toEqual({ a: 10, b: "grader-error", c: 6 });
  expect(record("b")).toMatchObject({ score: null, problem: "secret fault" });
  expect(read("canvas.csv") + read("d2l.csv")).not.toMatch(/\bb,/);
  expect(read("feedback/b.html")).not.toMatch("secret fault");
  const again = await grade(folder, { out, adjustments });
  expect([again.outcomes.b, again.summary.reused]).toEqual([8, 2]);
});

test("a fault of the set-up stops the run", async () => {
  await expect(grade(newClass(), {}, noRunner)).rejects.toThrow("No code should run.");
});

test.each([
  [{ "grades.csv": "mine" }, "holds files that shipshape grade did not write"],
  [{ "shipshape-results.json": '{"format":2}' }, "was written by a newer version"],
  [
    { "shipshape-results.json": '{"format":1,"assignment":"other","edition":1,"grades":[]}' },
    "holds the grades of other, not doubling",
  ],
])("a folder with %j is left alone", async (files, message) => {
  const out = temporaryFolder(files);
  await expect(grade(newClass(), { out })).rejects.toThrow(message);
  expect(readdirSync(out)).toEqual(Object.keys(files));
});

test("the submissions' own folder is refused", async () => {
  const folder = newClass();
  await expect(grade(folder, { out: folder })).rejects.toThrow("cannot hold both");
});

test("a run waits for another that writes to its folder, but not for a killed one", async () => {
  const [folder, out] = [newClass(), temporaryFolder({ ".running/lock": "1" })];
  const { release } = await lockFolder(out);
  const onWait = vi.fn(release);
  expect((await grade(folder, { out, onWait })).outcomes.a).toBe(10);
  expect(onWait).toHaveBeenCalledOnce();
  mkdirSync(join(out, LOCK));
  utimesSync(join(out, LOCK), 0, 0);
  await grade(folder, { out, onWait }, noRunner);
  expect(onWait).toHaveBeenCalledOnce();
});

test("ids become file names that are safe and distinct on any disk", () => {
  const ids = [
    "4101",
    "Élève Deux",
    "ada",
    "Ada",
    "../up",
    "a/b",
    "a_b",
    "a:b",
    "NUL",
    ".",
    "",
    "x".repeat(300),
    `${"x".repeat(300)}y`,
  ];
  const names = fileNamesOf(ids);
  expect(names.slice(0, 2)).toEqual(ids.slice(0, 2));
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(ids.length);
  expect(names.filter((name) => /[/\\:]|^\.|^nul$|^$/i.test(name) || name.length > 80)).toEqual([]);
});
