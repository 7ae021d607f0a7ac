import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { zipOf } from "../../intake/fixtures/uploads.ts";
import { toText } from "../../support/files.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { fileWith, grade, zipFile } from "../fixtures/classes.ts";

const assignment = temporaryFolder({
  "assignment.yaml":
    "format: 1\nid: one\ntitle: One\nfiles: [work.py]\nsections: [{id: all, title: All, points: 10}]",
  "cases.yaml": `section: all
cases:
  - { name: open, steps: [{ run: f('a'), returns: b }] }
  - { name: SECRET name, hidden: true, hint: SECRET hint, steps: [{ run: f('SECRET input'), returns: SECRET value }] }
`,
});

const work = (who: string) => `def f(text):\n    print(text)\n    return "by ${who}"\n`;

async function returned(lms: string, files, options = {}) {
  const { out, summary, read, rows } = await grade(zipFile(files), { assignment, ...options });
  return {
    entries: unzipSync(readFileSync(join(out, `return/${lms}.zip`))),
    warnings: summary.warnings,
    read,
    rows,
  };
}

test.each([
  ["canvas", ["alpha_4101_88001_work.py", "beta_LATE_4102_88002_work-1.py"], (name) => name],
  [
    "moodle",
    ["alpha_70012_assignsubmission_file_/work.py", "beta_70013_assignsubmission_file_work.py"],
    (name) => `${name.split("_file")[0]}_file/feedback.html`,
  ],
  [
    "d2l",
    ["30101-77 - alpha - Mar 4, 2031 926 PM/work.py", "30102-77 - beta - Mar 4, 2031 927 PM - work.py"],
    (name) => `${name.split(" PM")[0]} PM/feedback.html`,
  ],
])("%s: each entry holds its student's feedback only, and nothing hidden", async (lms, names, entryFor) => {
  const adjustments = fileWith(
    'id,action,value,reason\nalpha,comment,work.py:3,"Remark to alpha\nexit()"\nbeta,points,1,Remark to beta\n',
  );
  const files = { [`HW/${names[0]}`]: work("alpha"), [`HW/${names[1]}`]: work("beta") };
  const { entries, read, rows } = await returned(lms, files, { adjustments });
  expect(Object.keys(entries)).toEqual(names.map(entryFor));
  for (const [index, content] of Object.values(entries).map(toText).entries()) {
    const [own, other] = index === 0 ? ["alpha", "beta"] : ["beta", "alpha"];
    expect(read(`results/${Object.keys(rows)[index]}.json`)).toContain("SECRET");
    expect(content).toContain(`by ${own}`);
    expect(content).toContain(`Remark to ${own}`);
    expect(content).not.toMatch(new RegExp(`SECRET|${other}`));
    if (lms === "canvas") expect(content.replaceAll(/^(?:#.*)?\n/gm, "")).toBe(work(own));
  }
});

test("Canvas's entry is of the type that its name says, and its first two numbers are the ids", async () => {
  const { entries, warnings } = await returned("canvas", {
    "a_4101_88001_hw.zip": zipOf({ "work.py": work("a") }),
    "b_4102_88002_design.pdf": "%PDF-",
    "team_2_4103_88003_work.py": work("c"),
    "d_4104_88004_work.docx": "",
  });
  expect(Object.keys(entries)).toEqual([
    "a_4101_88001_hw.zip",
    "b_4102_88002_design.pdf",
    "xteam2_4103_88003_work.py",
  ]);
  const [zip, pdf] = Object.values(entries).map((bytes) => Buffer.from(bytes));
  expect(toText(unzipSync(zip)["feedback.html"])).toContain("by a");
  const drawn = inflateSync(pdf.subarray(pdf.indexOf("stream\n") + 7)).toString();
  expect(drawn).toContain(Buffer.from("One: not graded").toString("hex").toUpperCase());
  expect(warnings).toEqual([expect.stringMatching("no entry for d,.* feedback/4104.html")]);
});

test("a Moodle team's members each get a folder, and a Canvas group none where staff told one of them more", async () => {
  const roster = fileWith("Identifier,Full name,Group\nParticipant 11,One,Red\nParticipant 12,Two,Red\n");
  const moodle = await returned(
    "moodle",
    { "Red_12_assignsubmission_file/work.py": work("red") },
    { roster },
  );
  expect(Object.keys(moodle.entries)).toEqual([
    "One_11_assignsubmission_file/feedback.html",
    "Two_12_assignsubmission_file/feedback.html",
  ]);

  const group = [
    { "red_4101_88001_work.py": work("red") },
    { roster: fileWith("id,name,group\n4101,One,Red\n4102,Two,Red\n") },
  ];
  expect(Object.keys((await returned("canvas", ...group)).entries)).toEqual(["red_4101_88001_work.py"]);
  const adjustments = fileWith("id,action,value,reason\n4101,comment,,In private\n");
  expect((await returned("canvas", group[0], { ...group[1], adjustments })).entries).toEqual({});
});
