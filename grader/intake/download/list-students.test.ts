import { expect, test } from "vitest";
import { filesOf, oneFile, twoFiles } from "../fixtures/uploads.ts";
import { listStudents } from "./list-students.ts";

function list(files, assignments = [oneFile, twoFiles]) {
  const contents = Array.isArray(files) ? Object.fromEntries(files.map((path) => [path, ""])) : files;
  const entries = [...filesOf(contents)].map(([path, bytes]) => ({
    path,
    size: bytes.length,
    isLink: false,
    read: async () => bytes,
  }));
  return listStudents(entries, "download", { assignments, isOnRoster: () => false });
}

test.each([
  ["Student One - 04 March 2031 926 PM", undefined],
  ["Student One - March 4, 2031 9_26\u202fp.m.", undefined],
  ["Student One - 4 mars 2031 2126", undefined],
  ["Student One - 4 de marzo de 2031 21_26", undefined],
  ["Student One - 2031-03-04 926 PM", undefined],
  ["00412345 Student One - 4 Mar, 2031 926 PM", "00412345"],
  ["Student One (A0041) - Mar 4, 2031 926 PM", "A0041"],
])("D2L's name %s", async (name, campusId) => {
  const { students } = await list([`30101-77001 - ${name}/battleship.py`]);
  expect(students.map((one) => [one.id, one.name, one.campusId, one.attempts[0].time])).toEqual([
    ["30101", "Student One", campusId, "2031-03-04T21:26:00"],
  ]);
});

test("Gradescope's CSV names each member of a group, and passes over those who handed in nothing", async () => {
  const { students } = await list({
    "submission_9/battleship.py": "",
    "submission_metadata.csv": `First Name,Last Name,Student ID,Email,Sections,Status,Submission ID,Submission Time
Student,One,00401,s01@example.edu,S1,Graded,9,2031-03-04 21:26:07 -0700
Student,Two,00402,s02@example.edu,S1,Graded,9,2031-03-04 21:26:07 -0700
Student,Three,00403,s03@example.edu,S1,Missing,,`,
  });
  expect(students).toMatchObject([
    { id: "00401", name: "Student One", section: "S1", group: "submission_9", flags: [] },
    { id: "00402", attempts: [{ time: "2031-03-04T21:26:07-07:00" }] },
  ]);
});

test("staff are told that Canvas may hide a late student's earlier attempt", async () => {
  const { warnings } = await list(["one_4101_88001_battleship.py", "two_LATE_4102_88002_battleship.py"]);
  expect(warnings).toEqual([expect.stringMatching(/Canvas: two\. .* earlier attempt/)]);
});

test.each([
  [["s01_easy_computer.py", "s01_harder_computer.py"]],
  [
    [
      "One - battleship.py",
      "One - design.pdf",
      "Two - battleship.py",
      "Two - notes.txt",
      "Three - battleship.py",
    ],
  ],
  [
    [
      "s01 2031.03.04 2126.zip",
      "s01 2031.03.05 0900.zip",
      "s02 2031.03.04 2126.zip",
      "s02 2031.03.06 1000.zip",
    ],
  ],
  [["1-7 - One - 04-03-31/battleship.py", "1-7 - One - 05-03-31/battleship.py"]],
])("an unknown download gets one message: %j", async (names) => {
  await expect(list(names)).rejects.toThrow("files rather than students would become rows");
});

test.each([
  [["one_battleship.py", "one_two_battleship.py", "three.py"], 0],
  [["hw_20310304.py", "hw_20310305.py"], 0],
  [["one_battleship.py", "one_design.pdf", "two.py", "three.py"], 2],
])("one file for each student is no unknown download: %j", async (names, flags) => {
  const { students } = await list(names);
  expect([students.length, students.flatMap((one) => one.flags).length]).toEqual([names.length, flags]);
});

test("a folder of documents is a class only for an assignment that asks for them", async () => {
  const design = { ...oneFile, files: [], sections: [{ id: "design", byHand: { file: "design.pdf" } }] };
  const ids = async (names) => (await list(names, [design])).students.map(({ id }) => id);
  expect(await ids(["week 5/one.pdf", "week 5/two.pdf"])).toEqual(["one", "two"]);
  expect(await ids(["one/design.pdf", "two/Design.pdf"])).toEqual(["one", "two"]);
});
