import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toText } from "../support/files.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { unzipped } from "../testing/zips.ts";
import { grade, noRunner, SEVEN, sharedRunner, TEN, ZERO_TERNARY, zipFile } from "./fixtures/classes.ts";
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
  const open = await openClass(out, { newRunner: sharedRunner });
  return { folder, out, read, decide, open, scores: () => open.rows.map(({ score }) => score) };
}

test("decisions applied one at a time give the very files that grade gives, and can be undone", async () => {
  const { folder, out, read, decide, open, scores } = await gradedClass();
  const files = () => ["grades.csv", "results/a.json", "results/b.json", "results/c.json"].map(read);
  const before = files();
  expect(open.row("c").flags[0].files).toEqual(["new/work.py", "old/work.py"]);
  decide("b,waive,ternary,Allowed");
  expect([await open.apply(), scores()]).toEqual([["b"], [7, 10, null]]);
  decide("c,file,new/work.py,Newer", "a,points,1,Regrade", "b,waive,ternary,Allowed");
  expect([await open.apply(), open.row("b").decisions[0].row]).toEqual([["a", "c"], 4]);
  await open.flush();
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

test("without the download, only another file or attempt is out of reach", async () => {
  const { folder, decide, open, scores } = await gradedClass();
  renameSync(folder, `${folder}-moved`);
  decide("b,waive,ternary,Allowed");
  await open.flush();
  expect(Buffer.from(open.files("b").get("work.py")).toString()).toBe(ZERO_TERNARY);
  decide("c,file,new/work.py,Newer");
  await expect(open.apply()).rejects.toThrow(`the download must be at ${folder}`);
  expect(scores()).toEqual([7, 10, null]);
});

test("a wrong row changes nothing, and a sheet that changed meanwhile is applied on opening", async () => {
  const { out, decide, open, scores } = await gradedClass();
  decide("a,points,1,Regrade", "b,points,lots,Regrade");
  await expect(open.apply()).rejects.toThrow("row 3");
  expect(scores()).toEqual([7, 0, null]);
  decide("a,points,1,Regrade");
  expect((await openClass(out, { newRunner: noRunner })).row("a").score).toBe(8);
  expect(JSON.parse(readFileSync(join(out, "results/a.json"), "utf8")).score).toBe(8);
});
