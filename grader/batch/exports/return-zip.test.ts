import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toText } from "../../support/files.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { unzipped, zipOf } from "../../testing/zips.ts";
import { fileWith, grade, sheetOf, zipFile } from "../fixtures/classes.ts";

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
    entries: await unzipped(readFileSync(join(out, `return/${lms}.zip`))),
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
    "e_4105_88005_my_linkedlist.py": work("e"),
  });
  expect(Object.keys(entries)).toEqual([
    "a_4101_88001_hw.zip",
    "b_4102_88002_design.pdf",
    "xteam2_4103_88003_work.py",
    "e_4105_88005_my_feedback-linkedlist.py",
  ]);
  const [zip, pdf] = Object.values(entries).map((bytes) => Buffer.from(bytes));
  expect(toText((await unzipped(zip))["feedback.html"])).toContain("by a");
  expect(pdf.toString("latin1", 0, 5)).toBe("%PDF-");
  expect(warnings).toEqual([expect.stringMatching("no entry for d,.* feedback/4104.html")]);
});

// The groups' numbers are also those of participants in the other team.
const teams = {
  "Owls_7_assignsubmission_file/work.py": work("owls"),
  "Foxes_8_assignsubmission_file_work.py": work("foxes"),
  "Default group_assignsubmission_file/work.py": work("nobody"),
};
const members = ["8,Ada,Owls", "9,Ben,Owls", "7,Cleo,Foxes", "10,Dev,Foxes", "11,Elle,Default group"];
const worksheet = fileWith(
  ["Identifier,Full name,Group", ...members.map((row) => `Participant ${row}`)].join("\n"),
);

test("a Moodle team has one page, under the group's number, with nothing that is one member's", async () => {
  const adjustments = sheetOf("8,comment,work.py:2,In private", "8,comment,,To both", "9,comment,,To both");
  const { entries, warnings, read } = await returned("moodle", teams, { roster: worksheet, adjustments });
  expect(Object.keys(entries).sort()).toEqual([
    "Foxes_8_assignsubmission_file/feedback.html",
    "Owls_7_assignsubmission_file/feedback.html",
  ]);
  const page = toText(entries["Owls_7_assignsubmission_file/feedback.html"]);
  expect(page).toMatch(/<title>One: Owls<.*by owls/s);
  expect(page).toContain("To both");
  expect(page).not.toMatch(/In private|\b(?:Ada|Ben|Foxes)\b/);
  expect(read("feedback/8.html")).toContain("In private");
  expect(warnings).toContainEqual(expect.stringMatching("no entry for Elle,"));
});

test.each(["8,points,1,Did most of it", "8,letter,A,Was ill"])(
  "a team has no page where one member has the row %s",
  async (row) => {
    const { entries, warnings } = await returned("moodle", teams, {
      roster: worksheet,
      adjustments: sheetOf(row),
    });
    expect(Object.keys(entries)).toEqual(["Foxes_8_assignsubmission_file/feedback.html"]);
    expect(warnings).toContainEqual(expect.stringMatching("no entry for .*Ada.*Ben"));
  },
);

test("a team that the roster does not name is never taken for the participant with its number", async () => {
  const roster = fileWith("Identifier,Full name,Group\nParticipant 3,Fred,Owls\n");
  const files = { "Red_3_assignsubmission_file/work.py": work("red"), ...teams };
  const { entries, rows } = await returned("moodle", files, { roster });
  expect(toText(entries["Red_3_assignsubmission_file/feedback.html"])).toContain("<title>One: Red<");
  expect(Object.values(rows).find(({ name }) => name === "Fred").group).toBe("Owls");
});

test("Moodle's entries bear the download's numbers, whatever the worksheet's, and two people never share one", async () => {
  const roster = fileWith("Identifier,Full name\nParticipant 2,Ada\nParticipant 1,Ben\n");
  const folders = ["Ada_1", "Ben_2", "Cleo_3", "Dev_3"].map((start) => `${start}_assignsubmission_file`);
  const files = Object.fromEntries(folders.map((folder) => [`${folder}/work.py`, work(folder)]));
  const adjustments = fileWith("id,action,value\nAda,seen,identity\nBen,seen,identity\n");
  const { entries } = await returned("moodle", files, { roster, adjustments });
  expect(Object.keys(entries)).toEqual(folders.slice(0, 2).map((folder) => `${folder}/feedback.html`));
});

test("a Canvas group that the roster does not name gets no member's page", async () => {
  const roster = fileWith("Student,ID,Section\nAda Oak,4101,A\nBen Elm,4102,A\n");
  const { entries, warnings } = await returned(
    "canvas",
    { "red_4101_88001_work.py": work("red") },
    { roster },
  );
  expect(entries).toEqual({});
  expect(warnings).toContainEqual(expect.stringMatching("no entry for Ada Oak"));
});

test.each(["work.py", "hw.zip"])(
  "a Canvas group's %s names no member, and holds no comment to one",
  async (name) => {
    const content = name === "hw.zip" ? zipOf({ "work.py": work("red") }) : work("red");
    const { entries } = await returned(
      "canvas",
      { [`red_4101_88001_${name}`]: content },
      {
        roster: fileWith("id,name,group\n4101,Ada,Red\n4102,Ben,Red\n"),
        adjustments: sheetOf("4101,comment,,In private"),
      },
    );
    const entry = entries[`red_4101_88001_${name}`];
    const text = toText(name === "hw.zip" ? (await unzipped(entry))["feedback.html"] : entry);
    expect(text).toContain("by red");
    expect(text).not.toMatch(/In private|\bAda\b/);
  },
);

test("feedback waits for a final score, since Canvas never takes an upload back", async () => {
  const files = { "a_4101_88001_design.pdf": "%PDF-", "b_4102_88002_design.pdf": "%PDF-" };
  const options = { assignment: "board-ship-design", adjustments: sheetOf("4101,mark,design=8,") };
  const { entries, warnings } = await returned("canvas", files, options);
  expect(Object.keys(entries)).toEqual(["a_4101_88001_design.pdf"]);
  expect(warnings).toEqual(["return/canvas.zip has no entry for b, until their score is final."]);
});
