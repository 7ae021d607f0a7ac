// Each file is checked against what its LMS is known to ask of an import.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { fileWith, grade, SEVEN, TEN, zipFile } from "../fixtures/classes.ts";
import { maximumOf } from "../sheets/gradebook.ts";

test.each([
  ["50.00", 50],
  ["12,5", 12.5],
  ["100.00000", 100],
  ["1,000.00", 1000],
  ["5.00E+01", 50],
  ["５０.００", 50],
  ["0.00", undefined],
  ["(read only)", undefined],
])("a maximum written %s is %s", (text, maximum) => {
  expect(maximumOf(text)).toBe(maximum);
});

describe("canvas.csv", () => {
  const download = zipFile({ "one_4101_88001_work.py": SEVEN, "two_4102_88002_essay.pdf": "" });
  const roster = fileWith(`LastName;FirstName;ID;SIS User ID;SIS Login ID;Section;Other (1);doubling (5501)
    Mögliche Punkte;;;;;;7,00;33,33
One;Student;4101;00401;s01;S1;;
Two;Student;4102;00402;s02;S1;;
Student;Test;4199;;3f2a9c;S1;;
`);

  test("is scaled, has its columns in Canvas's order, and sets no maximum", async () => {
    const { read, outcomes, summary } = await grade(download, { roster });
    expect(outcomes).toEqual({ 4101: 7, 4102: "no-code" });
    expect(parse(read("canvas.csv"))).toEqual([
      ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "doubling (5501)"],
      ["Student One", "4101", "00401", "s01", "S1", "23.33"],
    ]);
    expect(summary.warnings).toEqual([
      expect.stringMatching('scaled from 10 to 33.33, the maximum of "doubling"'),
    ]);
  });

  test.each([
    ["", "HW 5: Doubling (7)", "35"],
    ["41", "Doubling", "7"],
  ])("fills a column with a like name only while it is empty: %j", async (earlier, heading, score) => {
    const roster = fileWith(
      `Student,ID,Section,HW 5: Doubling (7)\nPoints Possible,,,50\nOne,4101,,${earlier}\n`,
    );
    const table = parse((await grade(download, { roster })).read("canvas.csv"));
    expect(table.map((row) => row.at(-1))).toEqual([heading, score]);
  });

  test("replaces no excuse with a score, and says so", async () => {
    const roster = fileWith("Student,ID,Section,Other (1),Doubling (7)\nOne,4101,,,EX\nTwo,4102,,EX,\n");
    const both = zipFile({ "one_4101_88001_work.py": SEVEN, "two_4102_88002_work.py": TEN });
    const { read, summary } = await grade(both, { roster });
    expect(parse(read("canvas.csv")).slice(1)).toEqual([["Two", "4102", "", "", "", "10"]]);
    expect(summary.warnings).toContainEqual(expect.stringMatching("leaves out One, whom .* excused"));
  });

  test("finds the column whose id stands in full-width brackets", async () => {
    const roster = fileWith("Student,ID,Section,Doubling（7）\nPoints Possible,,,50\nOne,4101,,\n");
    const table = parse((await grade(download, { roster })).read("canvas.csv"));
    expect(table.map((row) => row.at(-1))).toEqual(["Doubling (7)", "35"]);
  });

  test("takes --out-of before the roster's maximum, and says that they differ", async () => {
    const { read, summary } = await grade(download, { roster, outOf: 20 });
    expect(read("canvas.csv")).toMatch(/,14\r\n$/);
    expect(summary.warnings[1]).toMatch("--out-of is 20, but the roster says");
  });
});

test("d2l.csv is scaled, has only ids and points, and ends each line with #", async () => {
  const roster = fileWith(
    "OrgDefinedId,Username,Last Name,First Name,Doubling Points Grade <Numeric MaxPoints:50 Weight:10>,End-of-Line Indicator\n#00412345,#s01,One,Student,,#\n",
  );
  const adjustments = fileWith("id,action,value,reason\ns01,points,4,Bonus\n");
  const download = zipFile({ "30101-77001 - 00412345 One - 05 March 2031 612 PM/work.py": SEVEN });
  const { read, summary } = await grade(download, { roster, adjustments });
  expect(read("d2l.csv")).toBe(
    "OrgDefinedId,Username,Doubling Points Grade,End-of-Line Indicator\r\n#00412345,#s01,55,#\r\n",
  );
  expect(summary.warnings).toContainEqual(expect.stringMatching("Student One. D2L cuts them down"));
});

describe("blackboard.csv", () => {
  const download = zipFile({
    "hw_5_500101_attempt_2031-03-03-21-26-07.txt": "Nom : Student One (500101)\nDevoir : hw_5",
    "hw_5_500101_attempt_2031-03-03-21-26-07_work.py": TEN,
    "hw_5_500101_attempt_2031-03-04-21-26-07_work.py": SEVEN,
    "hw_5_s_02_attempt_2031-03-04-21-26-07_work.py": TEN,
  });

  test("has every cell in quotes, usernames, and the heading with the column's id", async () => {
    const rows = [
      [
        "Last Name",
        "First Name",
        "Username",
        "Student ID",
        "hw_4 [Total Pts: 9 Score] |663",
        "hw_5 [Total Pts: 25 Score] |664",
      ],
      ["One", "Student", "500101", "1", "", ""],
      ["Two", "Student", "s_02", "500101", "", ""],
    ];
    const text = rows.map((row) => `"${row.join('"\t"')}"\r\n`).join("");
    const { read, out } = await grade(download, {
      roster: fileWith(Buffer.from(`\ufeff${text}`, "utf16le"), "gc.xls"),
    });
    expect(read("blackboard.csv")).toBe(
      '"Username","hw_5 [Total Pts: 25 Score] |664"\r\n"500101","17.5"\r\n"s_02","25"\r\n',
    );
    expect(existsSync(join(out, "moodle.csv"))).toBe(false);
  });

  test("without the Grade Center's download, staff are told of the text column", async () => {
    const { rows, summary } = await grade(download);
    expect(rows[500101]).toMatchObject({
      name: "Student One",
      score: "7",
      submitted: "2031-03-04 21:26:07",
      notes: "",
    });
    expect(rows.s_02.notes).toMatch("No receipt says whose work this is");
    expect(summary.warnings).toEqual([expect.stringMatching("text column worth 0")]);
  });
});

describe("moodle.csv", () => {
  const teams = zipFile({
    "Team Blue_52_assignsubmission_file/work.py": SEVEN,
    "Team Red_70013_assignsubmission_file/work.py": TEN,
    "Default group_assignsubmission_file/work.py": SEVEN,
  });
  const worksheet = (headings, word, maximum) =>
    fileWith(`${headings}
${word}70012,Student One,s01@example.edu,x,Team Red,,"${maximum}",-,-,Well done
${word}70013,Student Two,s02@example.edu,x,Team Blue,,"${maximum}",-,"4 March 2031, 9:26 PM",
${word}70014,Student Three,s03@example.edu,x,Default group,,"${maximum}",-,-,
${word}70015,Student Four,s04@example.edu,x,Team Green,,"${maximum}",-,-,
`);

  test.each([
    [
      "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments",
      "Participant ",
      ".",
    ],
    [
      "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar",
      "Teilnehmer/in",
      ",",
    ],
    [
      "Идентификатор,Полное имя,Адрес,Статус,Группа,Оценка,Максимальная оценка,Изменение (ответ),Изменение (оценка),Отзыв",
      "Участник",
      ",",
    ],
  ])(
    "repeats the three headings, wipes no feedback and stays within the maximum: %#",
    async (line, word, mark) => {
      const adjustments = fileWith("id,action,value,reason\n70012,points,1,Bonus\n");
      const { read, outcomes } = await grade(teams, {
        roster: worksheet(line, word, `25${mark}00`),
        adjustments,
      });
      expect(outcomes).toEqual({ 70012: 11, 70013: 7, 70014: 7, 70015: "missing" });
      const headings = line.split(",");
      expect(parse(read("moodle.csv"))).toEqual([
        [0, 1, 5, 8].map((place) => headings[place]),
        [`${word}70012`, "Student One", "25", "-"],
        [`${word}70013`, "Student Two", `17${mark}5`, "4 March 2031, 9:26 PM"],
        [`${word}70014`, "Student Three", `17${mark}5`, "-"],
      ]);
    },
  );

  test("names drafts and locked grades, and a scale that takes no points", async () => {
    const roster =
      fileWith(`Identifier,Full name,Status,Grade,Scale,Grade can be changed,Last modified (grade),Feedback comments
Participant 1,One,Draft (not submitted),,Pass,Yes,-,No
Participant 2,Two,Submitted for grading,,Pass,No,-,
`);
    const download = zipFile({
      "One_1_assignsubmission_file/work.py": TEN,
      "Two_2_assignsubmission_file/work.py": TEN,
    });
    expect((await grade(download, { roster })).summary.warnings.slice(-3)).toEqual(
      ["never submitted: One\\.", "skip the grade of Two,", "grades on a scale"].map((text) =>
        expect.stringMatching(text),
      ),
    );
  });

  test("a team's number is never a participant's, even where the roster has no groups", async () => {
    const roster = fileWith("Identifier,Full name,Grade\nParticipant 70013,Student Two,\n");
    const { read, rows, summary } = await grade(teams, { roster });
    expect([read("moodle.csv"), rows[70013].notes]).toEqual([
      "Identifier,Full name,Grade\r\n",
      expect.stringMatching("Not on the roster"),
    ]);
    expect(summary.warnings).toContainEqual(expect.stringMatching("Moodle will refuse moodle.csv"));
  });
});

test("clones are matched by what follows the start that they share, and keep their ids", async () => {
  const download = zipFile({
    "hw-5-one-two/work.py": TEN,
    "hw-5-two/work.py": SEVEN,
    "hw-5-not-three/work.py": TEN,
  });
  const roster = fileWith(
    "identifier,github_username,github_id,name\n900100,one-two,501,\n900101,two,502,Student Two\n900102,three,503,\n",
  );
  const { read, rows } = await grade(download, { roster });
  expect([rows["hw-5-one-two"].notes, rows["hw-5-two"].notes, rows[900102].status]).toEqual([
    "",
    "",
    "missing",
  ]);
  expect(read("d2l.csv")).toMatch("#900100,#one-two,10,#\r\n#900101,#two,7,#");
});

test("D2L's work for two assignments is flagged, and a name in full-width letters is found", async () => {
  const download = zipFile({
    "1-7 - Student One - Mar 4, 2031 926 PM/work.py": TEN,
    "1-8 - Student One - Mar 11, 2031 926 PM/work.py": SEVEN,
  });
  const { read, rows } = await grade(download, {
    roster: fileWith("Username,Name\ns01,Ｓｔｕｄｅｎｔ Ｏｎｅ\n"),
    adjustments: fileWith("id,action,value\n1,seen,identity\n"),
  });
  expect(rows[1].notes).toMatch(/different assignments: 7.* 8/);
  expect(read("d2l.csv")).toMatch("#s01,7,#");
});
