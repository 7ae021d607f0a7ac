import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import { fileWith, grade, noRunner, SEVEN, SIX_TRAILING, sheetOf, TEN } from "../fixtures/classes.ts";
import { summaryText } from "../summary-text.ts";
import { codeNamesOf } from "./file-names.ts";

vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  return { ...real, renameSync: vi.fn(real.renameSync), writeFileSync: vi.fn(real.writeFileSync) };
});

const newClass = () => temporaryFolder({ "a/work.py": TEN, "b/work.py": SEVEN, "c/work.py": SIX_TRAILING });
const failWith = (code: string) => () => {
  throw Object.assign(new Error(code), { code, syscall: "write" });
};

test("a rerun uses the last one's sheets and settings and says so, until it is told to forget", async () => {
  const folder = newClass();
  const options = {
    roster: fileWith("id\na\nb\nc\nd\n"),
    adjustments: sheetOf("b,points,1,Regrade"),
    whitespace: "all",
  } as const;
  const { out } = await grade(folder, options);
  fs.writeFileSync(join(out, "adjustments.csv"), "id,action,value,reason\nd,score,0,Nothing\n");
  const again = await grade(folder, { out, assignment: undefined }, noRunner);
  expect(again.outcomes).toEqual({ a: 10, b: 8, c: 10, d: 0 });
  expect(again.summary.warnings[0]).toMatch(
    /^Remembered.*--roster.*--adjustments.*--whitespace all.*--forget/,
  );
  fs.rmSync(options.adjustments);
  await expect(grade(folder, { out })).rejects.toThrow("which is no longer there");
  const fresh = await grade(folder, { out, forget: true });
  expect(fresh.outcomes).toEqual({ a: 10, b: 7, c: 6 });
  expect(fresh.read(`${fresh.summary.history}/adjustments.csv`)).toMatch("d,score,0");
  expect((await grade(folder, { out }, noRunner)).summary.changes).toEqual([]);
});

test("the remembered assignment is not used for another one's download", async () => {
  const { out } = await grade(newClass());
  const other = temporaryFolder({
    "a/battleship.py": "class Board: pass",
    "b/battleship.py": "class Ship: pass",
  });
  await expect(grade(other, { out, assignment: undefined })).rejects.toThrow(
    "holds the grades of doubling, not board-ship",
  );
});

test("what staff edited goes to the history, and an edited result is no grade", async () => {
  const folder = newClass();
  const { out, read, outcomes } = await grade(folder);
  const paths = ["results/b.json", "feedback/c.html", "grades.csv", "canvas.csv"];
  const edits = paths.map((path) => `${read(path).replaceAll('"score": 7', '"score": 9')} `);
  for (const [index, path] of paths.entries()) fs.writeFileSync(join(out, path), edits[index]);
  const again = await grade(folder, { out });
  expect(again.outcomes).toEqual(outcomes);
  expect(paths.map((path) => read(`history/001/${path}`))).toEqual(edits);
  expect(again.summary.warnings.join()).toMatch(
    /canvas.csv, grades.csv, feedback\/c.html, results\/b.json were edited by hand.*adjustments/,
  );
  expect((await grade(folder, { out }, noRunner)).summary.warnings).toEqual([]);
});

test("students whose work is gone are named first, and stay out of the imports until they have a set score", async () => {
  const folder = newClass();
  const adjustments = sheetOf("b,points,1,Design", "b,seen,,", "c,points,1,Design");
  const { out } = await grade(folder, { adjustments });
  for (const id of ["b", "c"]) fs.rmSync(join(folder, id), { recursive: true });
  const { summary } = await grade(folder, { out, roster: fileWith("id\na\nb\n") });
  expect(summaryText(summary, out)).toMatch(/^2 students who had work are gone from the download: c, b/);
  const again = await grade(folder, { out });
  expect([again.outcomes.b, again.summary.gone]).toEqual(["missing", ["b"]]);
  expect(again.summary.warnings.join()).toMatch("c is no longer in the class");
  expect(again.read("canvas.csv")).not.toMatch(/^b,/m);
  const settled = await grade(folder, { out, adjustments: sheetOf("b,score,0,Withdrawn") });
  expect([settled.summary.gone, /^b,/m.test(settled.read("canvas.csv"))]).toEqual([[], true]);
});

test.each(["{", "null", '{"format":1,"edition":1}'])(
  "the manifest %s is made again, and nothing is lost",
  async (text) => {
    const folder = newClass();
    const { out } = await grade(folder);
    await grade(folder, { out, adjustments: sheetOf("b,points,1,Regrade") }, noRunner);
    fs.writeFileSync(join(out, "shipshape-results.json"), text);
    fs.writeFileSync(join(out, "results/stray.json"), '{"student":{"id":"x","name":"x"},"flags":3}');
    fs.writeFileSync(join(folder, "c/work.py"), TEN);
    const { summary, outcomes } = await grade(folder, { out });
    expect([outcomes.b, summary.changes.map(({ id }) => id), summary.history]).toEqual([
      8,
      ["c"],
      "history/002",
    ]);
  },
);

test("a rename that is blocked for a while is tried again", async () => {
  for (const code of ["EPERM", "EBUSY", "EACCES"])
    vi.mocked(fs.renameSync).mockImplementationOnce(failWith(code));
  expect((await grade(newClass())).outcomes).toEqual({ a: 10, b: 7, c: 6 });
});

test.each([
  ["ENOSPC", "the disk is full"],
  ["EROFS", "the disk is read-only"],
])("%s names the output folder", async (code, reason) => {
  const [folder, out] = [newClass(), temporaryFolder()];
  vi.mocked(fs.writeFileSync).mockImplementationOnce(failWith(code));
  await expect(grade(folder, { out })).rejects.toThrow(new RegExp(`Cannot write ${out}.*: ${reason}`));
});

test("an output folder that is a file, or inside one, is named", async () => {
  const out = fileWith("");
  await expect(grade(newClass(), { out })).rejects.toThrow(`${out} is a file`);
  await expect(grade(newClass(), { out: join(out, "results") })).rejects.toThrow("Cannot write");
});

test("a student's paths stay as they are only where that is safe on any disk", () => {
  const unsafe = [
    "../up.py",
    "a:b.txt",
    "nul.py",
    "Data.txt",
    "data.txt",
    "x.py",
    "a\\b.py",
    `${"x".repeat(300)}.py`,
  ];
  const names = codeNamesOf([...unsafe, "src/work.py", "x.py/y.py"]);
  expect([...names].filter(([path, name]) => path !== name).map(([path]) => path)).toEqual(unsafe);
  expect(unsafe.filter((path) => !/^[^/\\:]+~\w{12}\.(?:py|txt)$/.test(names.get(path)))).toEqual([]);
});
