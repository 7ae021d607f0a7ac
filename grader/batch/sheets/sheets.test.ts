import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import { zipOf } from "../../testing/zips.ts";
import { fileWith, grade, SEVEN, TEN, ZERO_TERNARY, zipFile } from "../fixtures/classes.ts";
import { readRoster } from "./roster.ts";

const WORKBOOK = await zipOf({ "xl/workbook.xml": "" });

describe("a roster", () => {
  const plain = 'id,name\n007,"Deux, Élève"\n8,Student Œ’8\n';

  test.each([
    ["plain", plain],
    ["with a BOM and CRLF", `\ufeff${plain.replaceAll("\n", "\r\n")}`],
    ["in UTF-16 with tabs", Buffer.from("\ufeffid\tname\r\n007\tDeux, Élève\r\n8\tStudent Œ’8", "utf16le")],
    ["in UTF-16 with no mark", Buffer.from(plain, "utf16le").swap16()],
    ["in Windows-1252", Buffer.from(plain.replace("Œ’", "\x8c\x92"), "latin1")],
    ["with semicolons", "sep=;\nID;Name\n007;Deux, Élève\n8;Student Œ’8\n"],
    [
      "with a title, blank rows and a total",
      'Roster, week 5\n,,\n, Name ,Id\n\n,"Deux, Élève",007\n,,\n,Student Œ’8,8\n,,Total\n',
    ],
    ["with a ruled line", plain.replace("\n", "\n---,---\n")],
    ["with protected zeros", 'id,name\n"=""007""","Deux, Élève"\n\'8,Student Œ’8\n'],
  ])("%s", (_, content) => {
    expect(readRoster(fileWith(content)).entries.map(({ id, name }) => [id, name])).toEqual([
      ["007", "Deux, Élève"],
      ["8", "Student Œ’8"],
    ]);
  });

  test.each([
    ["id,name\n1,A\n\n1,B\n", 'rows 2 and 4 both stand for "1"'],
    ["id,name\n1.23457E+11,A\n", "row 2: a spreadsheet has rounded the id"],
    ["id,name\n1,Deux, Élève\n", "row 2 has more cells than there are headings"],
    ['id,name\n1,A\n2,"B\n', "row 3: Quote Not Closed"],
    ["1,A\n2,B\n", "has no row of headings"],
    ["", "is empty"],
    ["id,name\n", "has headings, but no students"],
    [WORKBOOK, "is a workbook"],
  ])("with a mistake is refused: %#", (content, message) => {
    expect(() => readRoster(fileWith(content))).toThrow(message);
  });

  test("an identifier that is a name is the student's name, before any nickname", () => {
    const roster = fileWith(`identifier,github_username,github_id,name
"Fir, Ida",fir1,1,
"Yew, Bo",yew2,2,Captain
Al Ash,ash3,3,al
s04@example.edu,elm4,4,Jo Elm
"Box, Di",,,`);
    expect(readRoster(roster).entries.map(({ name, login }) => [name, login])).toEqual([
      ["Fir, Ida", "fir1"],
      ["Yew, Bo", "yew2"],
      ["Al Ash", "ash3"],
      ["Jo Elm", "elm4"],
      ["Box, Di", undefined],
    ]);
  });

  test("Canvas's export is known with its columns in any order", () => {
    const roster = fileWith('Section,SIS User ID,ID,Student\nS1,00401,4101,One\nS1,,4999,"Student, Test"\n');
    expect(readRoster(roster).entries).toMatchObject([{ canvasId: "4101", campusId: "00401" }]);
  });

  test("Canvas's export gives names, ids, the column, groups, and those who handed in nothing", async () => {
    const download = zipFile({
      "deuxélève_4101_88001_work.py": TEN,
      "teamred_4102_88002_work.py": SEVEN,
      "visitor_4109_88003_work.py": TEN,
    });
    const roster = fileWith(`Student,ID,SIS User ID,SIS Login ID,Section,Group,Doubling (5501),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,,10,(read only)
"Deux, Élève",4101,00401,deux,S1,,,
"02, Student",4102,00402,s02,S1,Team Red,,
"03, Student",4103,00403,s03,S1,Team Red,,
"04, Student",4104,00404,s04,S1,Team Blue,,
"Student, Test",4999,,abc,S1,,,
`);
    const { outcomes, rows, read } = await grade(download, { roster });
    expect(outcomes).toEqual({ 4101: 10, 4102: 7, 4103: 7, 4104: "missing", 4109: 10 });
    expect(rows[4109].notes).toBe("Not on the roster.");
    expect(read("canvas.csv").split("\r\n")).toEqual([
      "Student,ID,SIS User ID,SIS Login ID,Section,Doubling (5501)",
      '"Deux, Élève",4101,00401,deux,S1,10',
      '"02, Student",4102,00402,s02,S1,7',
      '"03, Student",4103,00403,s03,S1,7',
      "visitor,4109,,,,10",
      "",
    ]);
  });

  test.each([
    ["Doubling (5501)", [expect.stringMatching("^The roster states no maximum .* --out-of")]],
    ["Notes", []],
    ["HW 5 (5501)", [expect.stringMatching(/^canvas.csv heads its grades "Doubling".* has "HW 5 \(5501\)"/)]],
    ["HW 5 Points Grade <Numeric>", [expect.stringMatching(/^d2l.csv heads .* has "HW 5 Points Grade"/)]],
  ])("an import that would miss the gradebook's column is noted: %s", async (heading, warnings) => {
    const roster = fileWith(`username,${heading}\na,\n`);
    expect((await grade(zipFile({ "a/work.py": TEN }), { roster })).summary.warnings).toEqual(warnings);
  });

  test("a student with no grade needs a look until their score is set", async () => {
    const roster = fileWith("id\na\nset\npoints\n");
    const adjustments = fileWith("id,action,value,reason\nset,score,0,Absent\npoints,points,2,Design\n");
    const { summary, read, rows } = await grade(zipFile({ "a/work.py": TEN }), { roster, adjustments });
    expect(summary.needALook).toBe(1);
    expect(read("index.html")).toContain("not graded</em></span><b>1</b>");
    expect(rows.set?.notes).toContain("no submission");
  });

  test("folders are matched by id, login or name, and a guess is flagged", async () => {
    const download = zipFile({
      "00401/work.py": TEN,
      "S02/work.py": TEN,
      "Trois Eleve/work.py": TEN,
      "hw5-s04/work.py": TEN,
    });
    const roster = fileWith(
      "id,name,email\n401,One,\n402,Two,s02@example.edu\n403,Élève Trois,\n404,Four,s04@example.edu\n",
    );
    const { rows, read } = await grade(download, { roster });
    expect(Object.values(rows).map(({ id, name, notes }) => [id, name, notes])).toEqual([
      ["00401", "One", ""],
      ["hw5-s04", "Four", "Took hw5-s04 to be Four, row 5 of the roster."],
      ["S02", "Two", ""],
      ["Trois Eleve", "Élève Trois", ""],
    ]);
    expect(read("d2l.csv")).toMatch("#00401,,10,#");
  });

  test("two students of one name must be told apart", async () => {
    const download = zipFile({ "Same Name_70011_assignsubmission_file/work.py": TEN });
    await expect(
      grade(download, { roster: fileWith("sid,name\n1,Same Name\n2,Same Name\n") }),
    ).rejects.toThrow("rows 2 and 3 could be the submission 70011");
    const roster = fileWith("id,sid,name\n,1,Same Name\n70011,2,Same Name\n");
    expect((await grade(download, { roster })).outcomes).toEqual({ 1: "missing", 70011: 10 });
  });

  test("an LMS's number that happens to be another student's id is no match", async () => {
    const download = zipFile({ "Student One_402_assignsubmission_file/work.py": TEN });
    const { rows } = await grade(download, {
      roster: fileWith("sid,name\n401,Student One\n402,Student Two\n"),
    });
    expect(Object.values(rows).map(({ name, status }) => [name, status])).toEqual([
      ["Student One", "graded"],
      ["Student Two", "missing"],
    ]);
  });

  test("nor is it when its owner is not on the roster, and an adjustment must say which is meant", async () => {
    const download = zipFile({ "Visitor_402_assignsubmission_file/work.py": TEN });
    const roster = fileWith("sid,name\n402,Student Two\n");
    const sheet = (name: string) => fileWith(`id,name,action,value,reason\n402,${name},score,3,x\n`);
    await expect(grade(download, { roster, adjustments: sheet("") })).rejects.toThrow('"402" could be');
    expect((await grade(download, { roster, adjustments: sheet("Student Two") })).outcomes).toEqual({
      402: 10,
      "402 (roster row 2)": 3,
    });
  });

  test("a mistyped Gradescope id is flagged, and the imports take the roster's", async () => {
    const entry = (number: number, who: string) => `submission_${number}:\n  :submitters:\n  - {${who}}\n`;
    const download = zipFile({
      "submission_metadata.yml":
        entry(1, ":name: Un, :sid: 410, :email: un@example.edu") + entry(2, ":name: Visitor, :sid: 402"),
      "submission_1/work.py": TEN,
      "submission_2/work.py": SEVEN,
    });
    const roster = fileWith("sid,name,email\n401,Élève Un,un@example.edu\n402,Élève Deux,\n");
    const { rows, read } = await grade(download, { roster });
    expect(read("d2l.csv")).toMatch("#401,,10,#");
    expect(rows[410].notes).toBe("The download gives the id 410. The import files have the roster's, 401.");
    expect(rows[402].notes).toBe("Took Visitor to be Élève Deux, row 3 of the roster.");
  });

  test("a name that starts like a total is a student's", () => {
    const { entries } = readRoster(fileWith("name\nSum Student\nTotal: 1 student\n"));
    expect(entries.map(({ name }) => name)).toEqual(["Sum Student"]);
  });
});

describe("adjustments", () => {
  const download = zipFile({
    "007/work.py": SEVEN,
    "banned/work.py": ZERO_TERNARY,
    "two/work.py": SEVEN,
    "two/work (1).py": TEN,
    "essay/design.pdf": "",
  });
  const sheet = (rows: string) => fileWith(`id;action;value;reason\n${rows}\n`);

  test("points come before percentages, whatever the order of the rows", async () => {
    const { outcomes, record } = await grade(download, {
      adjustments: sheet(
        "7;percent;10 %;late\n007;points;2,5;design\n007;Percent;-1,0E+01;later\n007;points;0,5;bonus",
      ),
    });
    expect(outcomes["007"]).toBe(8);
    expect(record("007")).toMatchObject({
      caseScore: 7,
      grading: { score: 7 },
      adjustments: { 0: { description: "2.5 points added", reason: "design" }, length: 4 },
    });
  });

  test("each action does its job, and --forget undoes it", async () => {
    const adjustments = sheet(
      "007;score;9;appeal\n007;points;5;ignored\n007;letter;a;appeal\nbanned;waive;ternary;agreed\ntwo;file;work (1).py;newer\nessay;points;3;design",
    );
    const { out, outcomes, rows, read } = await grade(download, { adjustments });
    expect(outcomes).toEqual({ "007": 9, banned: 10, two: 10, essay: 3 });
    expect([rows["007"].letter, rows.banned.letter, rows.essay.status]).toEqual(["A", "A", "no-code"]);
    expect(read("feedback/banned.html")).toMatch("Waived the rule ternary: agreed");
    const undone = await grade(download, { out, forget: true });
    expect(undone.outcomes).toEqual({ "007": 7, banned: 0, two: "ambiguous", essay: "no-code" });
    expect([undone.summary.reused, undone.record("007").adjustments, undone.record("007").letter]).toEqual([
      1,
      undefined,
      null,
    ]);
  });

  test("points never stand in for code that still waits for its grade, and no score is negative", async () => {
    const { outcomes } = await grade(download, {
      adjustments: sheet("two;points;3;design\nessay;percent;10;late\n007;points;-20;copied"),
    });
    expect(outcomes).toMatchObject({ two: "ambiguous", essay: "no-code", "007": 0 });
  });

  test.each([
    ["baned;points;1;x", 'row 2: there is no student "baned". Did you mean "banned"?'],
    ["two;ponts;1;x", 'Did you mean "points"?'],
    ["two;points;some;x", '"some" is not a number'],
    ["two;points;1.000;x", "could be thousands or decimals"],
    ["two;percent;0,1;x", "could mean 10% or 0.1%"],
    ["two;percent;110;x", "cannot be 110"],
    ["two;score;-1;x", "a score cannot be -1"],
    ["two;points;1;", "gives no reason"],
    ["two;points;1;x;y", "more cells than there are headings"],
    ["two;score;1;x\n\ntwo;score;2;y", "row 4: row 2 already has this decision"],
    ["two;letter;Z;x", '"Z" is not a letter'],
    ["two;waive;yield;x", '"yield" is not banned in this assignment'],
    ["two;file;gone.py;x", 'row 2: two has no source file "gone.py". Use one of: work.py, work (1).py.'],
    ["two;file;work.py;x\ntwo;file;work (1).py;x", "were both chosen as work.py"],
  ])("%j stops the run before it writes", async (rows, message) => {
    const out = temporaryFolder();
    await expect(grade(download, { out, adjustments: sheet(rows) })).rejects.toThrow(message);
    expect(readdirSync(out)).toEqual([]);
  });

  test("a chosen file is graded even beside a damaged zip", async () => {
    const messy = zipFile({
      "a/work.py": TEN,
      "a/old.zip": "damaged",
      "b/work.py": TEN,
      "b/old.zip": "damaged",
    });
    expect((await grade(messy, { adjustments: sheet("a;file;work.py;x") })).outcomes).toEqual({
      a: 10,
      b: "unreadable",
    });
  });

  test("an id that could be two students is an error", async () => {
    const twins = zipFile({ "007/work.py": TEN, "07/work.py": TEN });
    await expect(grade(twins, { adjustments: sheet("7;points;1;x") })).rejects.toThrow(
      'row 2: "7" could be 007 or 07.',
    );
  });
});
