import { describe, expect, test } from "vitest";
import { fileWith, grade, SEVEN, TEN, wrapped, zipFile } from "./fixtures/classes.ts";

describe("Gradescope", () => {
  const metadata = `---
submission_1:
  :submitters:
  - :name: Student 01
    :sid: '00401'
    :email: s01@example.edu
  - :name: !binary |-
      w4lsw6h2ZSBEZXV4
    :sid:
    :email: deux@example.edu
  :created_at: 2031-03-04 02:52:07.938335000 Z
  :results:
    output: 'ends in a newline

'
    tests:
    - name: ":created_at: 1999"
  :history: []
...
submission_2:
  :submitters:
  - :name: Student 03
    :sid: 00403
  :created_at: 2031-03-04 09:30:00.000000000 Z
  :history:
  - :submitters: []
    :results: {score: 40.0, tests: []}
    :created_at: 2031-03-04 01:00:00.000000000 Z
submission_3:
  :submitters:
  - :name: Student 04
    :sid: '404'
submission_4:
  :submitters: [damaged
`;
  const files = {
    "submission_metadata.yml": metadata,
    "submission_1/work.py": TEN,
    "submission_2/work.py": SEVEN,
    "submission_4/work.py": TEN,
  };

  test("each member of a group has a row, and the active submission counts", async () => {
    const { outcomes, rows, summary } = await grade(zipFile(wrapped(files, "assignment_8_export")), {
      due: "2031-03-04T01:00-07:00",
    });
    expect(summary.layout).toBe("gradescope");
    expect(outcomes).toEqual({
      "00401": 10,
      "deux@example.edu": 10,
      "00403": 7,
      404: "empty",
      submission_4: 10,
    });
    expect(rows["deux@example.edu"]).toMatchObject({
      name: "Élève Deux",
      group: "submission_1",
      submitted: "2031-03-04 02:52:07Z",
      late: "no",
    });
    expect(rows["00403"]).toMatchObject({
      late: "yes",
      minutes_late: "90",
      notes: expect.stringContaining("2031-03-04 01:00 UTC was on time"),
    });
    expect(rows.submission_4.notes).toMatch("does not say whose submission this is");
    expect(summary.warnings).toContainEqual(
      expect.stringMatching("^No student id or username is known for Élève Deux.* d2l.csv leaves them out"),
    );
  });
});

describe("Canvas", () => {
  const download = zipFile({
    "student_01_4101_9999_work.py": SEVEN,
    "student_01_4101_10001_work-1.py": TEN,
    "deuxélève_LATE_4102_88009_work-1.py": `import helper\n${TEN}`,
    "deuxélève_LATE_4102_88010_helper-2.py": "",
    "student03_LATE_4103_88003_2031_03_work.py": TEN,
    "student04_4104_88004_work.py": SEVEN,
    "student04_4104_88005_work.py": TEN,
    "student05_4105_text.html": "<p>sorry</p>",
    "LATE_anon_x7Kq2_88006_work.py": TEN,
  });

  test("a student's files are one attempt, and Canvas's own -1 needs no look", async () => {
    const { outcomes, rows, read } = await grade(download);
    expect(outcomes).toEqual({
      4101: "ambiguous",
      4102: 10,
      4103: 10,
      4104: "ambiguous",
      4105: "no-code",
      x7Kq2: 10,
    });
    expect(rows[4102].notes).toBe("");
    expect([rows[4101].late, rows[4102].late]).toEqual(["no", "yes"]);
    expect(read("canvas.csv")).toMatch(
      /^Student,ID,SIS User ID,SIS Login ID,Section,Doubling\r\ndeuxélève,4102,,,,10\r\n/,
    );
    expect(read("canvas.csv")).not.toMatch("4105");
  });

  test.each([
    [{ "one_4101_88001_20310304_work.py": TEN, "team_2_4102_88002_work.py": SEVEN }],
    [
      {
        "one_4101_88001_20310304_work.py": TEN,
        "team_2031_4102_88002_work.py": SEVEN,
        "x_4103_88003_a.pdf": "",
      },
    ],
  ])("a number in a name or a file's name is not taken for an id: %#", async (files) => {
    expect((await grade(zipFile(files))).outcomes).toMatchObject({ 4101: 10, 4102: 7 });
  });

  test("two names with one id stay two students", async () => {
    const { outcomes, rows, read } = await grade(
      zipFile({ "one_2031_12_work.py": TEN, "two_2031_12_work.py": SEVEN }),
    );
    expect(outcomes).toEqual({ 2031: "not final", "2031 (two)": "not final" });
    expect([rows[2031].score_so_far, rows["2031 (two)"].score_so_far]).toEqual(["10", "7"]);
    expect(rows[2031].notes).toMatch("more than one name with the id 2031");
    expect(read("canvas.csv")).not.toMatch("2031");
  });

  test("a file chosen for one member of a group is not chosen for the others", async () => {
    const team = zipFile({ "red_4101_88001_work.py": SEVEN, "red_4101_88002_work-1.py": TEN });
    const roster = fileWith("id,name,group\n4101,One,Red\n4102,Two,Red\n");
    const adjustments = fileWith("id,action,value,reason\n4101,file,work.py,asked\n");
    expect((await grade(team, { roster, adjustments })).outcomes).toEqual({ 4101: 7, 4102: "ambiguous" });
  });

  test("staff can choose between two files of the attempt", async () => {
    const adjustments = fileWith(
      "id,action,value,reason\n4101,file,work.py,asked\n4102,file,work-1.py,extension\n",
    );
    expect((await grade(download, { adjustments, due: "2031-03-04 23:59" })).outcomes).toMatchObject({
      4101: 7,
      4102: 10,
    });
  });
});

describe("D2L", () => {
  const download = zipFile(
    wrapped({
      "index.html": "",
      "30101-77001 - Student Mary-Ann - Mar 4, 2031 926 PM/work.py": SEVEN,
      "30101-77001 - Student Mary-Ann - Mar 4, 2031 1105 AM/work.py": "",
      "30101-77001 - Student Mary-Ann - Mar 5, 2031 1210 AM/work.py": TEN,
      "30102-77001 - Élève Deux - 00402 - Mar 10, 2031 100 PM - work.py": TEN,
    }),
  );

  test("the latest attempt counts", async () => {
    const { outcomes, rows, read, summary } = await grade(download);
    expect(outcomes).toEqual({ 30101: 10, 30102: 10 });
    expect(rows[30101]).toMatchObject({
      name: "Student Mary-Ann",
      submitted: "2031-03-05 00:10:00",
      late: "",
    });
    expect(read("d2l.csv")).toBe(
      "OrgDefinedId,Username,Doubling Points Grade,End-of-Line Indicator\r\n#00402,,10,#\r\n",
    );
    expect(summary.warnings).toEqual([expect.stringMatching("d2l.csv lacks 1 score")]);
  });

  test.each(["2031-03-04 23:59", "2031-03-04 11:59 pm", "2031-03-04T23:59:00-07:00"])(
    "with --due %s, the last one on time",
    async (due) => {
      const { outcomes, rows, record } = await grade(download, { due });
      expect(outcomes).toEqual({ 30101: 7, 30102: 10 });
      expect([rows[30101].late, rows[30102].late]).toEqual(["no", "yes"]);
      expect(record("30101").notes[0].message).toBe(
        "Took attempt 2 of 3, of 2031-03-04 21:26: it is the last one on time.",
      );
    },
  );

  test.each(["03/04/2031 23:59", "2031-03-04", "2031-02-30 10:00", "2031-03-04 25:00"])(
    "--due %s is refused",
    async (due) => {
      await expect(grade(download, { due })).rejects.toThrow("is not a date and time");
    },
  );

  test("its gradebook export supplies the usernames and the grade item", async () => {
    const roster = fileWith(
      "OrgDefinedId,Username,Last Name,First Name,doubling Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#00401,#mas,Mary-Ann,Student,,#\n#00402,#deux,Deux,Élève,,#\n",
    );
    expect((await grade(download, { roster })).read("d2l.csv")).toBe(
      "OrgDefinedId,Username,doubling Points Grade,End-of-Line Indicator\r\n#00401,#mas,10,#\r\n#00402,#deux,10,#\r\n",
    );
  });
});

test("Moodle's folders and flat files are both read", async () => {
  const { outcomes, rows } = await grade(
    zipFile({
      "Student 01_70011_assignsubmission_file/work.py": TEN,
      "Student 01_70011_assignsubmission_onlinetext/onlinetext.html": "",
      "Élève Deux_70012_assignsubmission_file_/work.py": SEVEN,
      "Student 03_70013_assignsubmission_file_work.py": TEN,
    }),
  );
  expect(outcomes).toEqual({ 70011: 10, 70012: 7, 70013: 10 });
  expect(rows[70012].name).toBe("Élève Deux");
});
