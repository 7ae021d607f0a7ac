import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { unzipped } from "../testing/zips.ts";
import { fileWith, grade, SEVEN, sheetOf, TEN, zipFile } from "./fixtures/classes.ts";

const roster = fileWith("username,name\ns01,Ann One\ns02,Bob Two\ns03,Cy Three\n");

test("a score that was matched by part of a name is in no import file until staff have seen that", async () => {
  const download = await zipFile({ "s01/work.py": TEN, "for-s02/work.py": SEVEN, "s09/work.py": TEN });
  const before = await grade(download, { roster });
  expect(before.outcomes).toEqual({ s01: 10, "for-s02": "not final", s03: "missing", s09: 10 });
  expect(before.read("canvas.csv") + before.read("d2l.csv")).not.toMatch("s02");

  const after = await grade(download, { out: before.out, adjustments: sheetOf("s02,seen,identity,") });
  expect(after.read("d2l.csv")).toMatch("#s02,7,#");
});

test("nor is its page returned", async () => {
  const download = zipFile({
    "Ann One_1_assignsubmission_file/work.py": TEN,
    "Bob Two_9_assignsubmission_file/work.py": SEVEN,
  });
  const worksheet = fileWith(
    "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\nParticipant 1,Ann One,,10,-\nParticipant 2,Bob Two,,10,-\n",
  );
  const { out, read } = await grade(download, { roster: worksheet });
  expect(read("moodle.csv")).not.toMatch("Bob");
  expect(Object.keys(await unzipped(readFileSync(join(out, "return/moodle.zip"))))).toEqual([
    "Ann One_1_assignsubmission_file/feedback.html",
  ]);
});

test.each(["hw5-ID", "ID_hw5"])(
  "a class whose folders are all named like %s is not held up",
  async (name) => {
    const files = {
      [`${name.replace("ID", "s01")}/work.py`]: TEN,
      [`${name.replace("ID", "s02")}/work.py`]: SEVEN,
    };
    const { read, summary } = await grade(zipFile(files), { roster });
    expect(read("d2l.csv")).toMatch(/#s01,10,#\s+,#s02,7,#/);
    expect(summary.notFinal).toEqual([]);
  },
);
