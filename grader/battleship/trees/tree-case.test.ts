import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tinyFolder } from "../../authoring/fixtures/bench.ts";
import { assignmentSoFar } from "../../authoring/folder.ts";
import { saveNewFile } from "../../authoring/new-cases.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { TINY_WITH_OUTCOMES } from "../../testing/tiny-assignment.ts";
import { readFirstShot, readFleet } from "./squares.ts";
import { treeFile, treeSection } from "./tree-case.ts";

const folder = tinyFolder("", TINY_WITH_OUTCOMES, temporaryFolder({ "mine.yaml": "mine" }));
const section = treeSection(assignmentSoFar(folder), "only");
const corner = await readFleet("[[(0, 0), (1, 0)]]");

test("writes every way to go on from a first hit", async () => {
  const { path } = await saveNewFile(folder, treeFile(section, corner, readFirstShot("0,0")));
  expect(path).toBe(join(folder.path, "only-tree-0-0.yaml"));
  const tree = readFileSync(path, "utf8").split("      tree:\n")[1].replaceAll(/^ {8}/gm, "");
  expect(tree).toBe("(0, 0): # hit\n  (1, 0): # sunk\n  (0, 1): # miss\n    (1, 0): # sunk\n");
});

test("never overwrites a file", async () => {
  const mine = join(folder.path, "mine.yaml");
  await expect(saveNewFile(folder, treeFile(section, corner, [0, 0]), mine)).rejects.toThrow(
    "already exists",
  );
  expect(readFileSync(mine, "utf8")).toBe("mine");
});

test("reads a fleet from a file, as an assignment or a dict", async () => {
  const saved = temporaryFolder({
    "fleet.py": '\ufeff# ours\r\nFLEET = {\r\n  "Destroyer": [(0, 0), (1, 0)],\r\n}\r\n',
  });
  expect(await readFleet(join(saved, "fleet.py"))).toEqual(corner);
});

test("names what is wrong with a fleet or a first shot", async () => {
  await expect(readFleet("[(0, 0), (1, 0)]")).rejects.toThrow("--fleet must be a list of ships");
  expect(() => readFirstShot("A1")).toThrow("--first must be a square");
  expect(() => treeFile(section, corner, [5, 5])).toThrow("(5, 5), hits no ship");
  expect(() =>
    treeFile(
      section,
      [
        [
          [7, 0],
          [8, 0],
        ],
      ],
      [7, 0],
    ),
  ).toThrow("(8, 0) is off the board");
  expect(() => treeSection(assignmentSoFar(folder))).toThrow("--section");
});
