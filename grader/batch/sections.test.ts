import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../testing/folders.ts";
import { fileWith, grade, SEVEN, TEN, wrapped, zipFile } from "./fixtures/classes.ts";

describe("a download that is sorted by section", () => {
  const byDay = { "Mon/s01/work.py": TEN, "Mon/s02.py": SEVEN, "Tue/s03/hw/work.py": SEVEN };

  test("folders that are named as sections are opened", async () => {
    const { outcomes, summary, record } = await grade(
      zipFile(
        wrapped({
          "Section 1/s01/work.py": TEN,
          "Section 1/s02.docx": "",
          "section-B/s03/work.py": SEVEN,
          "sec3/s04/work.py": TEN,
          "sec3/s05.py": SEVEN,
          "sec42/hw/work.py": TEN,
          "section2_s06/hw/work.py": SEVEN,
        }),
      ),
    );
    expect(outcomes).toEqual({
      s01: 10,
      s02: "no-code",
      s03: 7,
      s04: 10,
      s05: 7,
      sec42: 10,
      section2_s06: 7,
    });
    expect(summary.warnings).toEqual([
      "Read as folders of students, not as students: Section 1, section-B, sec3.",
    ]);
    expect(record("s03").student.section).toBe("section-B");
    expect(record("sec42").flags[0].message).toContain("may be a section that holds only hw.");
  });

  test("a roster shows which folders are sections", async () => {
    const roster = fileWith("id\ns01\ns02\ns03\ns04\ns05\n");
    const files = { ...byDay, "s04/s01/work.py": TEN, "hw-s05/work.py": TEN, "hw-s05/s05.pdf": "" };
    const { outcomes } = await grade(temporaryFolder(files), { roster });
    expect(outcomes).toEqual({ s01: 10, s02: 7, s03: 7, s04: 10, "hw-s05": "not final" });
  });

  test("with nothing to go by, a folder is not split, and is flagged", async () => {
    const { outcomes, summary, record } = await grade(
      temporaryFolder({ ...byDay, "s04/v1/work.py": TEN, "s04/v2/work.py": SEVEN }),
    );
    expect(Object.keys(outcomes)).toEqual(["Mon", "s04", "Tue"]);
    expect(summary.warnings).toEqual([expect.stringMatching(/several submissions: Mon, s04\. .*--roster/)]);
    expect(JSON.stringify(record("Mon").flags)).toContain("several submissions: s01, s02.");
  });

  test("each section may be an export, and an id in two of them is not imported twice", async () => {
    const { outcomes, read } = await grade(
      temporaryFolder({
        "Mon/one_4101_88001_work.py": TEN,
        "Mon/two_4102_88002_work.py": TEN,
        "Tue/two_4102_88003_work.py": SEVEN,
        "Tue/three_4103_88004_work.py": SEVEN,
      }),
    );
    expect(outcomes).toEqual({ 4101: 10, "Mon/4102": "not final", "Tue/4102": "not final", 4103: 7 });
    expect(read("canvas.csv")).not.toContain("4102");
  });

  test("namesakes in two sections stay apart", async () => {
    const { outcomes, rows } = await grade(
      zipFile({ "Section 1/a/work.py": TEN, "Section 2/a/work.py": SEVEN }),
    );
    expect(outcomes).toEqual({ "Section 1/a": "not final", "Section 2/a": "not final" });
    expect([rows["Section 1/a"]?.score_so_far, rows["Section 2/a"]?.score_so_far]).toEqual(["10", "7"]);
    expect(rows["Section 1/a"]?.notes).toContain("a is in the download more than once.");
  });
});

describe.each([
  ["folder", temporaryFolder],
  ["zip", zipFile],
])("names that look like clutter, in a %s", (_, make) => {
  test("a student who bears one is graded, and a folder that is passed over is named", async () => {
    const { outcomes, summary } = await grade(
      make({
        "venv/work.py": TEN,
        ".s01/work.py": SEVEN,
        ".s02.py": TEN,
        "license.py": SEVEN,
        "s03/work.py": TEN,
        "s03/.old/work.py": SEVEN,
        "s03/venv/lib/work.py": SEVEN,
        "s04/venv/pyvenv.cfg": "",
        "s04/venv/work.py": SEVEN,
        ".s05/essay.docx": "",
        ".venv/lib/work.py": TEN,
        ".ipynb_checkpoints/work-checkpoint.py": TEN,
        ".gitignore": "",
      }),
    );
    expect(outcomes).toEqual({ venv: 10, ".s01": 7, ".s02": 10, license: 7, s03: 10, s04: 7 });
    expect(summary.warnings).toEqual(["Not taken as a submission: .s05, .venv."]);
  });

  test.each([
    [
      { "work.py": TEN, ".b/work.py": SEVEN },
      { work: 10, ".b": 7 },
    ],
    [{ "class/.a/work.py": TEN }, { ".a": 10 }],
    [
      { ". One_701_assignsubmission_file/work.py": TEN, ". Two_702_assignsubmission_file_(work).py": SEVEN },
      { 701: 10, 702: 7 },
    ],
  ])("nobody is lost in a small class: %#", async (files, outcomes) => {
    expect((await grade(make(files))).outcomes).toEqual(outcomes);
  });
});
