import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../testing/folders.ts";
import { shipshape } from "../testing/shipshape.ts";
import { oneCase, TINY_MANIFEST } from "../testing/tiny-assignment.ts";

// A TA's own copy of a bundled assignment, with the same id.
const copy = (points: number) =>
  realpathSync(
    temporaryFolder({
      "assignment.yaml": TINY_MANIFEST.replace("tiny", "board-ship")
        .replace("work", "battleship")
        .replace("10", `${points}`),
      "a.yaml": oneCase("- run: f()\n  returns: 1"),
      "solution/battleship.py": "def f(): return 1",
    }),
  );

test("check uses the assignment that it is run inside, and says so", async () => {
  const folder = copy(7);
  const { stdout, stderr } = await shipshape(["check", "--format", "json"], {
    cwd: join(folder, "solution"),
  });
  expect([JSON.parse(String(stdout)).score, stderr]).toEqual([7, `Using the assignment in ${folder}`]);
});

test("so does grade, unless its output folder remembers another folder", async () => {
  const download = temporaryFolder({ "s01/battleship.py": "def f(): return 1" });
  const grade = (cwd: string) => shipshape(["grade", download, "--out", join(download, "out")], { cwd });
  const folder = copy(7);
  expect(await grade(folder)).toMatchObject({
    stdout: expect.stringContaining("of 7"),
    stderr: `Using the assignment in ${folder}`,
  });
  expect(await grade(copy(8))).toMatchObject({
    stdout: expect.stringMatching(/out of 7.*Remembered from before: --assignment/s),
    stderr: "",
  });
});
