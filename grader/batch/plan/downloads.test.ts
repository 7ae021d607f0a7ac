import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import { damaged, zipOf } from "../../testing/zips.ts";
import { fileWith, grade, SEVEN, TEN, wrapped, zipFile } from "../fixtures/classes.ts";

describe("a folder, zip or file per student", async () => {
  const contents = {
    "folder/work.py": TEN,
    "folder/.git/work.py": SEVEN,
    "Élève Deux/hw/Work (1).py": SEVEN,
    "zipped.zip": await zipOf({ "hw/work.py": TEN, "__MACOSX/hw/._work.py": "" }),
    "zip-in-zip.zip": await zipOf({ "inner.zip": await zipOf({ "work.py": SEVEN }) }),
    "single.py": SEVEN,
    "single.pdf": "design",
    "misnamed/hw5.py": TEN,
    "lookalike/work.py": SEVEN,
    "lookalike/work_final.py": TEN,
    "two/work.py": TEN,
    "two/work-2.py": SEVEN,
    "blank/work.py": "\n",
    "only-git/.git/HEAD": "",
    "essay.docx": "words",
    "broken.zip": "not a zip",
    "escapes.zip": await zipOf({ "work.py": TEN, "../x.py": "" }),
    "linked.zip": await zipOf({ "work.py": "../other/work.py" }, ["work.py"]),
    "__MACOSX/folder/._work.py": "",
    "README.md": "",
  };

  test.each([
    ["folder", () => temporaryFolder(contents)],
    ["wrapped zip", () => zipFile({ ...wrapped(contents), "download/notes.txt": "" })],
  ])("as a %s, everyone gets a row", async (_, make) => {
    const { outcomes, record, summary } = await grade(make());
    expect(outcomes).toEqual({
      folder: 10,
      "Élève Deux": 7,
      zipped: 10,
      "zip-in-zip": 7,
      single: 7,
      misnamed: 10,
      lookalike: 7,
      two: "ambiguous",
      blank: "empty",
      "only-git": "empty",
      essay: "no-code",
      broken: "unreadable",
      escapes: "refused",
      linked: "refused",
    });
    const notes = Object.keys(outcomes).flatMap((id) => record(id).notes.map(({ message }) => message));
    expect(notes).toEqual([
      "Graded hw/Work (1).py as work.py.",
      "work_final.py was not graded, though it also looks like work.py.",
      "Graded hw5.py as work.py.",
    ]);
    expect(summary.warnings).toEqual([expect.stringMatching(/^Not taken as a submission: .*README.md\.$/)]);
  });

  test("a fault in the class's own zip costs only its student", async () => {
    const zip = await zipOf(
      {
        "a/work.py": TEN,
        "b/work.py": `#mark\n${TEN}`,
        "c/../../x.py": "",
        "c/work.py": TEN,
        "d/work.py": "../a/work.py",
        "e/": "",
        "../x.py": "",
      },
      ["d/work.py"],
      0,
    );
    const { outcomes, summary } = await grade(fileWith(damaged(zip, "#mark"), "class.zip"));
    expect(outcomes).toEqual({ a: 10, b: "unreadable", c: "refused", d: "refused", e: "empty" });
    expect(summary.warnings).toEqual(["Not taken as a submission: ../x.py."]);
  });

  test.skipIf(process.platform === "win32")("a link to another's work is not followed", async () => {
    const folder = temporaryFolder({ "a/work.py": TEN });
    mkdirSync(join(folder, "b"));
    symlinkSync("../a/work.py", join(folder, "b/work.py"));
    symlinkSync("a", join(folder, "c"));
    expect((await grade(folder)).outcomes).toEqual({ a: 10, b: "unreadable", c: "unreadable" });
  });

  test.skipIf(process.platform === "darwin")(
    "two spellings of one accent hide neither folder's file",
    async () => {
      const folder = temporaryFolder({ "\u00e9/work.py": TEN, "e\u0301/work.py": SEVEN, "b/work.py": TEN });
      expect((await grade(folder)).outcomes).toEqual({ é: "refused", b: 10 });
    },
  );

  test.each([
    [{ "class/only/work.py": TEN }, { only: 10 }],
    [
      { "work.py": TEN, "other.py": SEVEN },
      { work: 10, other: 7 },
    ],
    [
      { "a/work.py": TEN, "b.docx": "" },
      { a: 10, b: "no-code" },
    ],
    [
      { "a/work.py": TEN, "a.py": SEVEN },
      { a: "not final", "a.py": "not final" },
    ],
    [{ "work.py": TEN, "helper.py": "" }, { download: 10 }],
  ])("nobody is lost in a small class: %#", async (files, outcomes) => {
    expect((await grade(zipFile(files))).outcomes).toEqual(outcomes);
  });

  test("a download that is no zip, or holds nothing, stops the run", async () => {
    await expect(grade(fileWith("<html>", "download.zip"))).rejects.toThrow("cannot be read as a zip");
    await expect(grade(temporaryFolder())).rejects.toThrow("There are no submissions in");
  });
});
