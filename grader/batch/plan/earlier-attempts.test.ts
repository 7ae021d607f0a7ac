import { join } from "node:path";
import { expect, test } from "vitest";
import { grade, SEVEN, TEN, zipFile } from "../fixtures/classes.ts";

const at = (id: number, time: string, file: string) => `${id}-77001 - Student ${id} - Mar ${time} PM/${file}`;

test("an attempt with no code does not displace one with code, but a damaged one does", async () => {
  const download = zipFile({
    [at(1, "4, 2031 900", "work.py")]: SEVEN,
    [at(1, "4, 2031 926", "work.py")]: TEN,
    [at(1, "4, 2031 930", "design.pdf")]: "",
    [at(2, "4, 2031 926", "design.pdf")]: "",
    [at(2, "5, 2031 926", "work.py")]: TEN,
    [at(3, "4, 2031 926", "work.py")]: SEVEN,
    [at(3, "4, 2031 930", "work.zip")]: "damaged",
  });
  const { outcomes, rows } = await grade(download, { due: "2031-03-04 23:59" });
  expect(outcomes).toEqual({ 1: 10, 2: 10, 3: "unreadable" });
  expect(rows[1].notes).toBe(
    "Took attempt 2 of 3, of 2031-03-04 21:26: the one that would have counted holds no code.",
  );
  expect(rows[2].late).toBe("yes");
});

test("of several files, one that is absent comes from an earlier attempt, and a misnamed one is found", async () => {
  const [one, two] = ["def one():\n    return 1\n", "def two():\n    return 2\n"];
  const download = zipFile({
    [at(1, "4, 2031 900", "first.py")]: "from .helper import one",
    [at(1, "4, 2031 900", "helper.py")]: one,
    [at(1, "4, 2031 900", "second.py")]: "old",
    [at(1, "4, 2031 926", "second.py")]: two,
    [at(2, "4, 2031 926", "first.py")]: one,
    [at(2, "5, 2031 926", "second.py")]: two,
    [at(3, "4, 2031 926", "first.py")]: one,
    [at(3, "4, 2031 926", "part2.py")]: two,
    [at(4, "4, 2031 926", "first.py")]: one,
    [at(4, "4, 2031 926", "second.py")]: two,
  });
  const assignment = join(import.meta.dirname, "../fixtures/halves");
  const { outcomes, rows, record } = await grade(download, { assignment, due: "2031-03-04 23:59" });
  expect(outcomes).toEqual({ 1: 10, 2: 6, 3: 10, 4: 10 });
  expect([1, 3, 4].map((id) => rows[id].notes)).toEqual([
    "Took src/first.py from the attempt of 2031-03-04 21:00, since the one that counts has none.",
    "Graded part2.py as src/second.py.",
    "",
  ]);
  expect(record("4").notes[0].message).toBe("Graded first.py as src/first.py.");
});
