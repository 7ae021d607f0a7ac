import { expect, test } from "vitest";
import { hasFullMarks } from "../model/points.ts";
import { renderResult } from "../reports/render.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { fileWith, grade, sheetOf } from "./fixtures/classes.ts";

const MANIFEST = `format: 1
id: sums
title: Sums
files: [work.py]
sections:
  - { id: cube, title: cube, points: 5, extra-credit: true }
  - { id: twice, title: twice, points: 4 }
`;
const assignmentWith = (manifest) =>
  temporaryFolder({
    "assignment.yaml": manifest,
    "twice.yaml": "section: twice\ncases: [{ name: three, steps: [{ run: twice(3), returns: 6 }] }]",
    "cube.yaml": "section: cube\ncases: [{ name: three, steps: [{ run: cube(3), returns: 27 }] }]",
  });
const [TWICE, CUBE] = ["def twice(n):\n    return 2 * n\n", "def cube(n):\n    return n ** 3\n"];
const download = temporaryFolder({
  "all_4101_88001_work.py": TWICE + CUBE,
  "plain_4102_88002_work.py": TWICE,
  "wrong_4103_88003_work.py": "def twice(n):\n    return n\n\ndef cube(n):\n    return n\n",
  "only_4104_88004_work.py": CUBE,
  "none_4105_88005_notes.txt": "Sorry",
});

test("extra credit is in the score and not in the maximum, in every report and import file", async () => {
  const roster = fileWith("Student,ID,Section,Sums (55)\nPoints Possible,,,8\nAll,4101,A,\nPlain,4102,A,\n");
  const { rows, record, read, summary } = await grade(download, {
    assignment: assignmentWith(MANIFEST),
    roster,
  });
  expect(Object.values(rows).map(({ score, max_score }) => `${score}/${max_score}`)).toEqual([
    "9/4",
    "4/4",
    "0/4",
    "5/4",
    "/4",
  ]);
  expect([summary.maxScore, record("4105").maxScore]).toEqual([4, 4]);
  expect(summary.warnings.join()).not.toContain("above the maximum");
  expect(read("canvas.csv")).toMatch(/All,4101,.*,18\r\nPlain,4102,.*,8\r/);
  expect(read("feedback/4101.html")).toMatch(/9 \/ 4.*not in the maximum: 5 \/ 5.*cube \(extra credit\)/s);

  const [all, plain, wrong, only] = ["4101", "4102", "4103", "4104"].map(record);
  expect([all, plain, wrong, only].map(hasFullMarks)).toEqual([true, true, false, false]);
  expect(hasFullMarks({ ...plain, sections: plain.sections.slice(0, 1) })).toBe(false);
  expect(renderResult(wrong, "text")).toMatch(
    /twice.*\(4 points\).*cube.*\(5\s+points\s+of\s+extra\s+credit\)/s,
  );
  expect(renderResult(plain, "junit")).toMatch(/<testsuites [^>]*failures="0" errors="0" skipped="1"/);
  expect(JSON.parse(renderResult(all, "gradescope"))).toMatchObject({
    score: 9,
    tests: [
      { score: 5, max_score: 0 },
      { score: 4, max_score: 4 },
    ],
  });
});

test("a section that is marked by hand may be extra credit", async () => {
  const assignment = assignmentWith(
    `${MANIFEST}  - { id: art, title: Art, points: 2, extra-credit: true, by-hand: {} }`,
  );
  const { record } = await grade(download, { assignment, adjustments: sheetOf("4102,mark,art=2,") });
  expect(record("4102")).toMatchObject({ score: 6, maxScore: 4 });
  expect(renderResult(record("4102"), "text")).toContain("not in the maximum: 2 / 7.");
});

test.each([
  [MANIFEST.replace("points: 4", "points: 4, extra-credit: true"), "the maximum would be 0"],
  [`${MANIFEST.replace("points: 5", "points: 5, tier: A")}tiers: [A]`, "cannot be in a tier"],
])("extra credit that makes no sense is refused: %#", async (manifest, message) => {
  await expect(grade(download, { assignment: assignmentWith(manifest) })).rejects.toThrow(message);
});

test("extra credit that is marked by hand holds only those who may have handed it in", async () => {
  const art = "  - { id: art, title: Art, points: 2, extra-credit: true, by-hand: { file: art.pdf } }\n";
  const work = temporaryFolder({
    "drew/work.py": TWICE,
    "drew/art.pdf": "%PDF-",
    "painted/work.py": TWICE,
    "painted/picture.png": "PNG",
    "skipped/work.py": TWICE,
  });
  const { rows, record } = await grade(work, { assignment: assignmentWith(MANIFEST + art) });
  expect([rows.drew.score, rows.painted.score, rows.skipped.score]).toEqual(["", "", "4"]);
  expect(record("skipped").flags.filter(({ section }) => section === "art")).toEqual([]);
});
