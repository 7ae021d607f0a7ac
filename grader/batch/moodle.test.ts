// The shapes of the downloads and worksheets that Moodle 4.5 writes.
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../testing/folders.ts";
import { unzipped } from "../testing/zips.ts";
import { fileWith, grade, SEVEN, sheetOf, TEN, zipFile } from "./fixtures/classes.ts";

const [ON_TIME, LATE] = ["Tuesday, 4 March 2031, 9:26 PM", "Wednesday, 5 March 2031, 2:10 AM"];
const SUBMITTED = "Submitted for grading -  - ";
const WHO = ["Full name", "Email address", "ID number"];
const GRADING = [
  "Grade",
  "Maximum grade",
  "Grade can be changed",
  "Last modified (submission)",
  "Last modified (grade)",
];
const terms = { due: "2031-03-04 23:59", latePenalty: 10 };

/** Each row is a participant's number, the cells up to the grade, and the time of their hand-in. */
const worksheet = (details, rows, grading = GRADING) =>
  fileWith(
    stringify(
      [
        ["Identifier", ...details, ...grading, "Feedback comments"],
        ...rows.map(([number, ...cells]) => [
          `Participant ${number}`,
          ...cells.slice(0, -1),
          "",
          "10.00",
          "Yes",
          cells.at(-1),
          "-",
          "",
        ]),
      ],
      { bom: true },
    ),
  );
const who = (name, number) => [name, `s${number}@example.edu`, `00${number}`];

/** The grade that Moodle would import for each participant, and the folders of feedback that it would be given. */
async function uploads(folders, roster, options = terms) {
  const files = Object.entries(folders).map(([start, work]) => [
    `${start}_assignsubmission_file/work.py`,
    work,
  ]);
  const graded = await grade(zipFile(Object.fromEntries(files)), { roster, ...options });
  const lines = parse(graded.read("moodle.csv"), { from: 2 });
  const zip = await unzipped(readFileSync(join(graded.out, "return/moodle.zip")));
  return {
    ...graded,
    grades: Object.fromEntries(lines.map((line) => [line[0].split(" ")[1], Number(line.at(-2))])),
    returned: Object.keys(zip)
      .map((name) => name.replace("_assignsubmission_file/feedback.html", ""))
      .sort(),
  };
}

describe("individual work", () => {
  // An assignment in separate groups has the same shape, with no column for them.
  test("names that Moodle changes, other scripts and namesakes each keep their own grade and page", async () => {
    const names = {
      3: "Pia O'Dell",
      4: "Åsa Ek-Löw",
      5: "伟 李",
      6: "Lee Twin",
      7: "Lee Twin",
      8: "Max_y Junior Jr.",
    };
    const roster = worksheet(
      [...WHO, "Status"],
      [
        ...Object.entries(names).map(([number, name]) => [
          number,
          ...who(name, number),
          SUBMITTED,
          number === "7" ? LATE : ON_TIME,
        ]),
        [2, ...who("Not Here", 2), "No submission -  - ", "-"],
      ],
    );
    const folders = {
      "Pia ODell_3": TEN,
      "Åsa Ek-Löw_4": SEVEN,
      "伟 李_5": TEN,
      "Lee Twin_6": SEVEN,
      "Lee Twin_7": TEN,
      "Max y Junior Jr._8": SEVEN,
    };
    const { grades, returned, rows, summary } = await uploads(folders, roster);
    expect(grades).toEqual({ 3: 10, 4: 7, 5: 10, 6: 7, 7: 9, 8: 7 });
    expect(returned).toEqual(Object.keys(folders).sort());
    expect(rows[7]).toMatchObject({ submitted: "2031-03-05 02:10:00", late: "yes", minutes_late: "131" });
    expect([rows[2].status, rows[3].name, summary.warnings]).toEqual(["missing", "Pia O'Dell", []]);
  });

  test("under blind marking the number is all that there is", async () => {
    const roster = worksheet(
      ["Status"],
      [
        [12, SUBMITTED, LATE],
        [11, SUBMITTED, ON_TIME],
        [13, "No submission -  - ", "-"],
      ],
    );
    const { grades, returned } = await uploads({ Participant_11: SEVEN, Participant_12: TEN }, roster);
    expect([grades, returned]).toEqual([{ 11: 7, 12: 9 }, ["Participant_11", "Participant_12"]]);
  });

  test("an extension or an override that was given in Moodle counts", async () => {
    const [usual, own] = ["Tuesday, 4 March 2031, 11:59 PM", "Thursday, 6 March 2031, 11:59 PM"];
    const row = (number, status, due, time) => [
      number,
      ...who(`Student ${number}`, number),
      status,
      "",
      due,
      "",
      time,
    ];
    const roster = worksheet(
      [...WHO, "Status", "Allow submissions from", "Due date", "Cut-off date"],
      [
        row(1, "Submitted for grading - 2 hours 11 mins late -  - ", usual, LATE),
        row(2, `Submitted for grading - Extension granted until: ${own} -  - `, usual, LATE),
        row(3, SUBMITTED, own, "Friday, 7 March 2031, 9:00 AM"),
      ],
    );
    const { grades, summary } = await uploads(
      { "Student 1_1": TEN, "Student 2_2": TEN, "Student 3_3": TEN },
      roster,
    );
    expect(grades).toEqual({ 1: 9, 2: 10, 3: 9 });
    expect(summary.warnings).toEqual([expect.stringContaining("own deadline to Student 2, Student 3.")]);

    const mostlyOwn = worksheet(
      [...WHO, "Status", "Allow submissions from", "Due date", "Cut-off date"],
      [row(1, SUBMITTED, usual, LATE), row(2, SUBMITTED, own, LATE), row(3, SUBMITTED, own, LATE)],
    );
    const again = await uploads({ "Student 1_1": TEN, "Student 2_2": TEN, "Student 3_3": TEN }, mostlyOwn);
    expect([again.grades, again.summary.warnings]).toEqual([{ 1: 9, 2: 10, 3: 10 }, summary.warnings]);

    const allOwn = worksheet(
      [...WHO, "Status", "Allow submissions from", "Due date", "Cut-off date"],
      [row(1, SUBMITTED, own, LATE), row(2, SUBMITTED, own, LATE)],
    );
    expect((await uploads({ "Student 1_1": TEN, "Student 2_2": TEN }, allOwn)).grades).toEqual({
      1: 10,
      2: 10,
    });
  });
});

describe("a worksheet that is older than the download", () => {
  const times = ["9:26 PM", "6:02 PM", "8:40 PM", "7:15 PM", "11:58 PM"];
  const roster = worksheet(
    [...WHO, "Status"],
    times.map((time, at) => [
      at + 1,
      ...who(`Student ${at + 1}`, at + 1),
      SUBMITTED,
      `Tuesday, 4 March 2031, ${time}`,
    ]),
  );
  const pathOf = (at) => `Student ${at + 1}_${at + 1}_assignsubmission_file/work.py`;
  // The third handed in again the next day, and the fourth before the deadline.
  const uploaded = ["04T21:25:10", "04T18:02:40", "05T09:30:00", "04T22:00:00", "04T23:58:58"];
  const dates = (hoursAhead) =>
    uploaded.map((time) => new Date(Date.parse(`2031-03-${time}`) + hoursAhead * 3_600_000));
  const datedZip = async (all) => {
    const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, extendedTimestamp: false });
    for (const [at, lastModDate] of all.entries())
      await zip.add(pathOf(at), new TextReader(TEN), { lastModDate });
    return fileWith(await zip.close(), "download.zip");
  };
  const datedFolder = (all) => {
    const folder = temporaryFolder(Object.fromEntries(all.map((_, at) => [pathOf(at), TEN])));
    for (const [at, date] of all.entries()) utimesSync(join(folder, pathOf(at)), date, date);
    return folder;
  };

  test.each([
    ["a zip", 0, datedZip],
    ["a zip from a server in another zone", 5.5, datedZip],
    ["an unpacked zip", -7, datedFolder],
  ])("in %s, work that came again after the deadline waits", async (_, hoursAhead, download) => {
    const { outcomes, rows, summary } = await grade(download(dates(hoursAhead)), { roster, ...terms });
    expect(outcomes).toEqual({ 1: 10, 2: 10, 3: "not final", 4: 10, 5: 10 });
    expect(rows[3].notes).toMatch("at 2031-03-04 20:40, but their files are of about 2031-03-05 09:30.");
    expect(summary.warnings[0]).toMatch("The files of Student 3, Student 4 are newer than the worksheet");
  });

  test("without dates, work that changes under one time waits until the worksheet has another", async () => {
    const folder = temporaryFolder({ [pathOf(0)]: SEVEN, [pathOf(1)]: SEVEN });
    const { out } = await grade(folder, { roster, ...terms });
    writeFileSync(join(folder, pathOf(0)), TEN);
    for (const _ of ["first", "second"]) {
      const { outcomes, rows } = await grade(folder, { out });
      expect([outcomes[1], outcomes[2]]).toEqual(["not final", 7]);
      expect(rows[1].notes).toMatch("Download the worksheet again");
    }
    const newer = fileWith(readFileSync(roster, "utf8").replace(ON_TIME, LATE));
    expect((await grade(folder, { out, roster: newer })).outcomes[1]).toBe(9);
  });

  test("staff may give the days instead", async () => {
    const adjustments = sheetOf("3,late,1,Handed in again");
    expect((await grade(datedZip(dates(0)), { roster, adjustments, ...terms })).outcomes[3]).toBe(9);
  });

  test.each([
    ["all alike", [0, 0, 0, 0, 0]],
    ["alike but for a file that staff changed", [0, 0, 90, 0, 0]],
  ])("dates that are %s tell nothing", async (_, minutes) => {
    const all = minutes.map((minute) => new Date(2031, 2, 9, 12, minute));
    const { outcomes, summary } = await grade(datedZip(all), { roster, ...terms });
    expect([Object.values(outcomes), summary.warnings]).toEqual([[10, 10, 10, 10, 10], []]);
  });
});

describe.each([
  ["are also participants'", 0],
  ["are no participant's", 40],
])("teams whose numbers %s", (_, first) => {
  const groups = ["Salt & Pepper", "Salt & Pepper", "Crew_2", "C++", "C#", "Default group"];
  const folders = {
    "Salt amp; Pepper_4": TEN,
    "Crew 2_1": SEVEN,
    "C++_2": TEN,
    "C#_3": SEVEN,
    "Default group": TEN,
  };
  const rows = groups.map((group, at) => [
    first + at + 1,
    ...who(`Student ${at}`, at),
    SUBMITTED,
    group,
    at < 2 ? LATE : ON_TIME,
  ]);
  const expected = Object.fromEntries([9, 9, 7, 10, 7, 10].map((score, at) => [first + at + 1, score]));

  test.each([
    ["in English", [...WHO, "Status", "Group"], GRADING],
    [
      "in another language",
      ["Nimi", "Posti", "Tunnus", "Tila", "Ryhmä"],
      ["Arvosana", "Enintään", "Muutettavissa", "Muutettu (palautus)", "Muutettu (arvosana)"],
    ],
  ])("with a worksheet %s, each member has the team's grade", async (_, details, grading) => {
    const { grades, returned } = await uploads(folders, worksheet(details, rows, grading));
    expect(grades).toEqual(expected);
    expect(returned).toEqual(["C#_3", "C++_2", "Crew 2_1", "Salt amp; Pepper_4"]);
  });
});

test("a time that cannot be read is never taken as on time", async () => {
  const roster = worksheet(
    [...WHO, "Status"],
    [
      [1, ...who("Student One", 1), SUBMITTED, ON_TIME],
      [2, ...who("Student Two", 2), SUBMITTED, "Some day"],
    ],
  );
  const { grades, returned, record } = await uploads({ "Student One_1": TEN, "Student Two_2": TEN }, roster);
  expect([grades, returned]).toEqual([{ 1: 10 }, ["Student One_1"]]);
  expect(record("2").flags).toMatchObject([{ kind: "late", message: expect.stringContaining('"Some day"') }]);
});

test("the members of two groups with one name get neither's grade", async () => {
  const rows = ["A/B", "AB"].map((group, at) => [
    at + 1,
    ...who(`Student ${at}`, at),
    SUBMITTED,
    group,
    ON_TIME,
  ]);
  const graded = await uploads({ AB_7: TEN, AB_8: SEVEN }, worksheet([...WHO, "Status", "Group"], rows), {});
  expect(graded.grades).toEqual({});
  expect(graded.rows[7].notes).toContain("More than one group could have this name.");
});
