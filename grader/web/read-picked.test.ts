import { expect, test } from "vitest";
import { loadBundledManifests } from "../library/assignments.ts";
import { toBytes, toText } from "../support/files.ts";
import { zipOf } from "../testing/zips.ts";
import { readPicked } from "./read-picked.ts";

const manifests = await loadBundledManifests();
const [boardShip, opponent] = ["board-ship", "computer-opponent"].map((wanted) =>
  manifests.find(({ id }) => id === wanted),
);

const picked = (files) =>
  Object.entries(files).map(([path, content]) => ({
    path,
    file: new File([content], path.split("/").at(-1)),
  }));
const textsOf = ({ files }) => Object.fromEntries([...files].map(([path, bytes]) => [path, toText(bytes)]));

test("a folder is read from its top, without a tool's files", async () => {
  const submission = await readPicked(
    boardShip,
    picked({
      "Devoir é/env/pyvenv.cfg": "",
      "Devoir é/env/lib/battleship.py": "other = 1",
      "Devoir é/.history/battleship.py": "old = 1",
      "Devoir é/battleship.py": "import helper",
      "Devoir é/helper.py": "size = 1",
    }),
  );
  expect(textsOf(submission)).toEqual({ "battleship.py": "import helper", "helper.py": "size = 1" });
  expect(submission).toMatchObject({ name: "Devoir é", flags: [] });
});

test("loose files find their places under src/", async () => {
  const submission = await readPicked(
    opponent,
    picked({ "easy_computer.py": "a = 1", "computer_placement.py": "b = 2" }),
  );
  expect(textsOf(submission)).toEqual({
    "src/easy_computer.py": "a = 1",
    "src/computer_placement.py": "b = 2",
  });
  expect(Object.keys(submission.missing)).toEqual(["src/harder_computer.py"]);
});

test("a zip is unpacked, and one file is taken whatever its name", async () => {
  const zip = await zipOf({ "work/battleship.py": toBytes("a = 1") });
  for (const files of [{ "Work.ZIP": zip }, { "homework 7.py": "a = 1" }]) {
    expect(textsOf(await readPicked(boardShip, picked(files)))).toEqual({ "battleship.py": "a = 1" });
  }
});

test("a file of the other assignment is named as that, and not graded", async () => {
  const submission = await readPicked(
    { ...boardShip, others: [opponent] },
    picked({ "easy_computer.py": "a = 1" }),
  );
  expect(textsOf(submission)).toEqual({});
  expect(submission.missing["battleship.py"]).toContain(`work for "${opponent.title}"`);
});

test("a file past the size limit is named", async () => {
  const { missing } = await readPicked(boardShip, picked({ "battleship.py": "#".repeat(2 ** 20 + 1) }));
  expect(missing["battleship.py"]).toContain("larger than the limit");
});

test.each([
  [{}, "There were no files"],
  [{ "work.zip": "not a zip" }, "work.zip cannot be read as a zip"],
  [{ "battleship.ts": "export class Board {}" }, "Python only"],
])("%j is refused with its cause", async (files, message) => {
  await expect(readPicked(boardShip, picked(files))).rejects.toThrow(message);
});
