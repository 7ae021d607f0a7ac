import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toText } from "../support/files.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { unzipped } from "../testing/zips.ts";
import {
  fileWith,
  grade,
  noRunner,
  SEVEN,
  sharedRunner,
  sheetOf,
  TEN,
  ZERO_TERNARY,
  zipFile,
} from "./fixtures/classes.ts";
import { openClass } from "./open-class.ts";

async function gradedClass() {
  const files = {
    "in/a/work.py": SEVEN,
    "in/b/work.py": ZERO_TERNARY,
    "in/c/old/work.py": SEVEN,
    "in/c/new/work.py": TEN,
  };
  const folder = join(temporaryFolder(files), "in");
  const { out, read } = await grade(folder);
  const decide = (...rows: string[]) =>
    writeFileSync(join(out, "adjustments.csv"), ["id,action,value,reason", ...rows].join("\n"));
  const open = await openClass(out, { newRunner: sharedRunner, jobs: 1 });
  return { folder, out, read, decide, open, scores: () => open.graded.rows.map(({ score }) => score) };
}

test("decisions applied one at a time give the very files that grade gives, and can be undone", async () => {
  const { folder, out, read, decide, open, scores } = await gradedClass();
  const files = () => ["grades.csv", "results/a.json", "results/b.json", "results/c.json"].map(read);
  const before = files();
  expect(open.graded.row("c").flags[0].files).toEqual(["new/work.py", "old/work.py"]);
  decide("b,waive,ternary,Allowed");
  expect([await open.refresh(), scores()]).toEqual([[open.sheet], [7, 10, null]]);
  decide("c,file,new/work.py,Newer", "a,points,1,Regrade", "b,waive,ternary,Allowed");
  await open.refresh();
  expect([scores(), open.graded.row("b").decisions[0].row]).toEqual([[8, 10, 10], 4]);
  await open.close();
  const decided = files();
  const { summary } = await grade(folder, { out }, noRunner);
  expect([files(), summary.changes, summary.history]).toEqual([decided, [], undefined]);
  decide();
  await open.flush();
  expect(files()).toEqual(before);
});

test("in a hurry, the grades are written, and no feedback with an old score is left to upload", async () => {
  const { out, read } = await grade(zipFile({ "one_4101_88001_work.py": SEVEN }));
  const zip = join(out, "return/canvas.zip");
  writeFileSync(join(out, "adjustments.csv"), "id,action,value,reason\n4101,points,1,Regrade");
  const open = await openClass(out, { newRunner: noRunner });
  await open.flush(AbortSignal.abort());
  expect([read("canvas.csv"), existsSync(zip)]).toEqual([expect.stringMatching(/,8\s*$/), false]);
  await open.flush();
  expect(toText((await unzipped(readFileSync(zip)))["one_4101_88001_work.py"])).toContain("8 / 10");
});

test("without the download, only another file is out of reach", async () => {
  const { folder, decide, open, scores } = await gradedClass();
  renameSync(folder, `${folder}-moved`);
  decide("b,waive,ternary,Allowed");
  await open.flush();
  expect(Buffer.from(open.graded.work("b").files.get("work.py")).toString()).toBe(ZERO_TERNARY);
  decide("c,file,new/work.py,Newer");
  await expect(open.refresh()).rejects.toThrow(`the download must be at ${folder}`);
  expect(scores()).toEqual([7, 10, null]);
});

test("a wrong row changes nothing, and a sheet that changed meanwhile is applied on opening", async () => {
  const { out, decide, open, scores } = await gradedClass();
  decide("a,points,1,Regrade", "b,points,lots,Regrade");
  await expect(open.refresh()).rejects.toThrow("row 3");
  expect(scores()).toEqual([7, 0, null]);
  decide("a,points,1,Regrade");
  expect((await openClass(out, { newRunner: noRunner })).graded.row("a").score).toBe(8);
  expect(JSON.parse(readFileSync(join(out, "results/a.json"), "utf8")).score).toBe(8);
});

const row = (id: string, action: string, value: string, reason = "Why") => ({ id, action, value, reason });
const UPLOADS = ["canvas.csv", "d2l.csv", "grades.csv", "index.html"];

test("a change takes the uploads away until they are written anew, and so does a wrong row", async () => {
  const { out, read, open, decide } = await gradedClass();
  const present = () => UPLOADS.filter((path) => existsSync(join(out, path)));
  expect(present()).toEqual(UPLOADS);
  await open.change({ add: [row("a", "points", "1")] });
  expect([present(), JSON.parse(read("results/a.json")).score]).toEqual([[], 8]);
  await open.flush();
  expect(read("history/001/changes.csv")).toContain("a,a,graded,7,,graded,8,");
  decide("a,points,lots,Why");
  await expect(open.refresh()).rejects.toThrow("row 2");
  expect(present()).toEqual([]);
});

test("a preview writes no sheet, and a quick one runs no code", async () => {
  const folder = temporaryFolder({ "a/work.py": TEN.replace("2 * n", "2 * m"), "b/work.py": ZERO_TERNARY });
  const { out } = await grade(folder);
  const change = { add: [row("a", "mend", "work.py:2=1"), row("b", "waive", "ternary")] };
  const quick = await (await openClass(out, { newRunner: noRunner })).preview(change, { isQuick: true });
  const full = await (await openClass(out, { newRunner: sharedRunner, jobs: 1 })).preview(change);
  expect([quick, full].map((rows) => rows.map(({ score }) => score))).toEqual([[9], [9, 10]]);
  expect(existsSync(join(out, "adjustments.csv"))).toBe(false);
});

test("a row that waits shows what it was made for, and can be kept, in any folder", async () => {
  const folder = temporaryFolder({ "a/work.py": SEVEN, "b/work.py": TEN });
  const adjustments = fileWith("id,action,value,reason,TA\na,score,6,By eye,Kim\n");
  const { out } = await grade(folder, { adjustments });
  writeFileSync(join(folder, "a/work.py"), TEN);
  await grade(folder, { out });
  const open = await openClass(out, { newRunner: noRunner });
  const [waiting] = open.graded.row("a").decisions;
  expect(toText(open.graded.store.findCode(waiting.madeFor.replace("code:", "")).get("work.py"))).toBe(SEVEN);
  const step = await open.change({ keep: [waiting] });
  expect(open.graded.row("a")).toMatchObject({ score: 6, isFinal: true });
  expect(readFileSync(adjustments, "utf8")).toMatch(
    /^id,action,value,reason,TA,made_for\na,score,6,By eye,Kim,code:/,
  );
  writeFileSync(join(folder, "a/work.py"), `${TEN}# Again\n`);
  expect((await grade(folder, { adjustments })).outcomes.a).toBe("not final");
  await open.undo(step);
  expect(open.graded.row("a")).toMatchObject({ score: 10, isHeld: true });
});

test.each([
  ["one sheet", 1],
  ["two sheets", 2],
])("two reviews on %s lose no row and refuse none", async (_, count) => {
  const { out } = await grade(temporaryFolder({ "a/work.py": TEN, "b/work.py": TEN }));
  const sheets = temporaryFolder();
  const reviews = await Promise.all(
    [0, 1].map((ta) =>
      openClass(out, { adjustments: [join(sheets, `${ta % count}.csv`)], newRunner: noRunner }),
    ),
  );
  const turns = [1, 2, 3, 4, 5, 6];
  await Promise.all(
    reviews.flatMap((open, ta) =>
      turns.map((turn) => open.change({ add: [row("ab"[ta], "points", "-1", `Turn ${turn}`)] })),
    ),
  );
  for (const open of reviews) await open.close();
  expect(reviews.map(({ graded }) => graded.rows.map(({ score }) => score))).toEqual([
    [4, 4],
    [4, 4],
  ]);
});

test("a review opens on any conflict, and settles it", async () => {
  const folder = temporaryFolder({ "a/work.py": SEVEN, "b/work.py": SEVEN });
  const [first, second] = [sheetOf("a,points,1,Appeal", "b,score,8,Appeal"), sheetOf("a,points,2,Appeal")];
  const { out } = await grade(folder, { adjustments: first });
  appendFileSync(first, "\nb,score,9,Appeal");
  const open = await openClass(out, { adjustments: [second], newRunner: noRunner });
  expect(open.graded.rows.map(({ isHeld }) => isHeld)).toEqual([true, true]);
  await expect(open.change({ keep: open.graded.row("b").decisions })).rejects.toThrow("cannot be kept");
  await open.change({ keep: open.graded.row("a").decisions, remove: [open.graded.row("b").decisions[0]] });
  await open.close();
  expect((await grade(folder, { adjustments: [first, second] })).outcomes).toEqual({ a: 10, b: 9 });
});
