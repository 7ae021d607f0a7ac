import { describe, expect, test } from "vitest";
import { toText } from "../support/files.ts";
import { zipOf } from "../testing/zips.ts";
import { detectAssignment } from "./detect-assignment.ts";
import { type Contents, filesOf, oneFile, twoFiles } from "./fixtures/uploads.ts";
import { AmbiguousSubmissionError, locateSubmission } from "./locate.ts";

const CODE = "class Board:\n    size = 3\n";
const STARTER = "class Board:\n    def __init__(self):\n        ...\n\n    def print(self):\n        ...\n";

function locate(contents: Contents, { assignment = oneFile, chosen = undefined, strict = false } = {}) {
  const found = locateSubmission(assignment, "name", Object.assign(filesOf(contents), { chosen }), {
    strict,
  });
  return {
    ...found,
    files: Object.fromEntries([...found.files].map(([path, bytes]) => [path, toText(bytes)])),
  };
}

describe("names", () => {
  test.each(["battleship.py", "wrapping/folder/battleship.py"])("%s needs no flag", (path) => {
    expect(locate({ [path]: CODE })).toMatchObject({
      files: { "battleship.py": CODE },
      flags: [],
      missing: {},
    });
  });

  test.each([
    "Battleship.py",
    "BATTLESHIP.PY",
    "battleship (1).py",
    "battleship(2).py",
    "battleship-2.py",
    "battleship 2.py",
    "battleship - Copy.py",
    "Copy of battleship.py",
    "battleship.py.txt",
    "battleship.py-1.txt",
    "battleship.py.py",
    "battleship.txt",
    "battle_ship.py",
  ])("%s is graded with a note", (path) => {
    expect(locate({ [path]: CODE })).toMatchObject({
      files: { "battleship.py": CODE },
      flags: [`Graded ${path} as battleship.py.`],
    });
  });

  test("notes in battleship.txt are no rival", () => {
    expect(locate({ "battleship.py": CODE, "battleship.txt": "my notes" }, { strict: true }).flags).toEqual(
      [],
    );
  });

  test("what tools and the student pack leave behind is ignored", () => {
    const clutter = [
      "__MACOSX/battleship.py",
      "._battleship.py",
      ".git/battleship.py",
      "env/lib/battleship.py",
      "env/pyvenv.cfg",
      "node_modules/x/battleship.js",
      "starter/battleship.py",
      "pack/battleship.py",
      "pack/old/battleship.py",
      "pack/check.mjs",
      "shipshape-checker/battleship.py",
      "test_checker.py",
    ];
    const found = locate(
      { ...Object.fromEntries(clutter.map((path) => [path, STARTER])), "battleship.py": CODE },
      { strict: true },
    );
    expect([found.files, found.flags]).toEqual([{ "battleship.py": CODE }, []]);
  });

  test("work done inside starter/ is found when there is no other", () => {
    expect(locate({ "check.mjs": "", "starter/battleship.py": CODE }).files).toEqual({
      "battleship.py": CODE,
    });
  });

  test.each(["pack/", "starter/"])("work done in %s does not lose to an old copy elsewhere", (folder) => {
    const contents = { "pack/check.mjs": "", [`${folder}battleship.py`]: CODE, "old/battleship.py": "x = 1" };
    expect(() => locate(contents, { strict: true })).toThrow(AmbiguousSubmissionError);
  });

  test("the pack's own files are not offered as what was found instead", () => {
    expect(locate({ "check.mjs": "", "HOW-TO-CHECK.md": "" }).missing["battleship.py"]).toBe(
      "Save your work as battleship.py, and make sure that this is the right folder.",
    );
  });

  test("a flat upload goes into src/, without its copy of a provided file", () => {
    const easy = "from .shot import HIT\nfrom .near import a\nimport top";
    const found = locate(
      { "easy_computer.py": easy, "shot.py": "edited", "near.py": "", "top.py": "" },
      { assignment: twoFiles },
    );
    expect(Object.keys(found.files)).toEqual(["src/easy_computer.py", "src/near.py", "top.py"]);
    expect(found.flags).toEqual(["Graded easy_computer.py as src/easy_computer.py."]);
    expect(Object.keys(found.missing)).toEqual(["src/harder_computer.py"]);
  });

  test("TypeScript keeps its own names, and leaves out tests, declarations and compiled copies", () => {
    const found = locate(
      {
        "src/easyComputer.ts": 'import { pick } from "../random.js";',
        "src/harder-computer.ts": "a",
        "src/harder-computer.js": "b",
        "src/harder-computer.d.ts": "c",
        "src/harder-computer.test.ts": "d",
        "random.ts": "",
      },
      { assignment: twoFiles, strict: true },
    );
    expect(found).toMatchObject({
      language: "javascript",
      flags: [],
      modules: { "src/harder_computer.py": "src/harder-computer.ts" },
    });
    expect(Object.keys(found.files)).toEqual(["src/easyComputer.ts", "src/harder-computer.ts", "random.ts"]);
  });
});

describe("two candidates", () => {
  const both = { "battleship.py": CODE, "battleship (1).py": "newer" };

  test("the exact name wins with a note, but not when strict", () => {
    expect(locate(both).flags).toEqual(["Graded battleship.py, and not battleship (1).py, which differs."]);
    expect(() => locate(both, { strict: true })).toThrow(AmbiguousSubmissionError);
  });

  test.each([
    ["a/battleship.py", "b/battleship.py"],
    ["battleship-1.py", "battleship-2.py"],
    ["a/battleship.ts", "b/c/battleship.py"],
  ])("%s or %s is never guessed", (a, b) => {
    expect(() => locate({ [a]: "1", [b]: "2" })).toThrow(
      `2 different files could be battleship.py: ${a}, ${b}.`,
    );
  });

  test("copies that differ only in line ends are one file", () => {
    expect(
      locate({ "battleship.py": CODE, "old/battleship.py": CODE.replaceAll("\n", "\r\n") }, { strict: true })
        .flags,
    ).toEqual([]);
  });

  test("a chosen file wins, whatever its name", () => {
    expect(locate({ ...both, "mine.py": "mine" }, { chosen: ["mine.py"], strict: true }).files).toEqual({
      "battleship.py": "mine",
    });
  });

  test("of several files, a chosen one is told by what it defines", () => {
    const contents = { "bot.py": "def get_hits(): pass", "other.py": "" };
    expect(locate(contents, { assignment: twoFiles, chosen: ["bot.py"] }).modules).toEqual({
      "src/harder_computer.py": "src/harder_computer.py",
    });
    expect(() => locate(contents, { assignment: twoFiles, chosen: ["other.py"] })).toThrow(
      "other.py is none of the files of two-files",
    );
  });
});

describe("helpers", () => {
  test("files past the limit are not dropped in silence", () => {
    const data = Array.from({ length: 201 }, (_, index) => [`map${index}.txt`, ""]);
    const { files, flags } = locate({ "battleship.py": 'open("map1.txt")', ...Object.fromEntries(data) });
    expect(Object.keys(files)).toHaveLength(201);
    expect(flags).toEqual([expect.stringContaining("Only 200 helper modules and data files")]);
  });

  test.each([
    ["import helper", ["helper.py"]],
    ["\ufeffimport os, helper as h", ["helper.py"]],
    ["x = 1\rimport helper\r", ["helper.py"]],
    ["try: from helper import *\nexcept: pass", ["helper.py"]],
    ["from helper \\\n  import a", ["helper.py"]],
    [
      "from package import (\n  inner,  # (the one)\n  second)",
      ["package/__init__.py", "package/inner.py", "package/second.py", "helper.py"],
    ],
    ["importlib.import_module('helper')", ["helper.py"]],
    ["importlib.import_module('hel' + 'per')", ["helper.py"]],
    ["__import__(NAME)", ["helper.py"]],
    ["__import__('math')", []],
    ["open('words.txt')", ["words.txt"]],
    ["# helper.py is my scratch file", []],
  ])("%j brings %j", (source, expected) => {
    const found = locate({
      "battleship.py": source,
      "helper.py": "",
      "old/helper.py": "",
      "test_mine.py": "import battleship",
      "words.txt": "",
      "package/__init__.py": "",
      "package/inner.py": "import helper",
      "package/second.py": "",
    });
    expect(Object.keys(found.files).sort()).toEqual(["battleship.py", ...expected].sort());
  });

  test("names and sources made to slow the search do not", () => {
    const source = `from${" ".repeat(300_000)}\n${"import (\n".repeat(50_000)}${"\n".repeat(200_000)}`;
    const found = locate(
      { "harder_computer.py": source, [`a${" (1)".repeat(60)}x.py`]: "" },
      { assignment: twoFiles },
    );
    expect(Object.keys(found.files)).toEqual(["src/harder_computer.py"]);
  });

  test("a helper that the LMS renamed gets its name back", () => {
    const found = locate({ "battleship.py": "import ship", "ship-1.py": "x" });
    expect([found.files["ship.py"], found.flags]).toEqual(["x", ["Used ship-1.py as the helper ship.py."]]);
  });
});

test.each([
  ["battelship.py", "Did you mean battelship.py? Rename it to battleship.py."],
  ["battleship_final.py", "Did you mean battleship_final.py?"],
  ["hw5.py", "Did you mean hw5.py?"],
  ["battleship.docx", "battleship.docx is a document, not a program."],
  ["homework.pdf", "homework.pdf is a document"],
  ["battleship.ipynb", "is a notebook"],
  ["battleship.cpython-311.pyc", "is compiled code"],
  ["homework.rar", "is an archive"],
  ["main.py", "make sure that this is the right folder"],
])("with only %s, the advice is: %s", (path, advice) => {
  expect(locate({ [path]: CODE })).toMatchObject({
    modules: {},
    missing: { "battleship.py": expect.stringContaining(advice) },
  });
});

test.each([
  [{ "Battleship (1).py": "" }, "one-file"],
  [{ "hw/harder_computer.py": "" }, "two-files"],
  [{ "src/easyComputer.ts": "", "last-week/battleship.py": "" }, "two-files"],
  [{ "hw5.py": CODE }, "one-file"],
  [{ "battleship.docx": "" }, "one-file"],
  [{ "battleship.py": "", "src/easy_computer.py": "" }, undefined],
  [{ "essay.txt": "" }, undefined],
])("%j is work for %s", (contents, id) => {
  expect(detectAssignment([oneFile, twoFiles], filesOf(contents))?.id).toBe(id);
});

describe("an exact name wins before any mark of copying", () => {
  const labs = { ...oneFile, files: ["lab-1.py", "lab-2.py"], sections: [], provided: { "lab-3.py": "" } };

  test.each([
    [{ "lab-1.py": "1", "lab-2.py": "2", "lab-3.py": "3" }, []],
    [{ "lab-1 (1).py": "1", "lab-2.py": "2", "lab.py": "0" }, ["Graded lab-1 (1).py as lab-1.py."]],
  ])("%j", (contents, flags) => {
    const found = locate(contents, { assignment: labs });
    expect([found.files, found.flags]).toEqual([{ "lab-1.py": "1", "lab-2.py": "2" }, flags]);
  });

  test.each(["list_copy", "battleship_copy", "random_copy"])("the helper %s.py keeps its name", (helper) => {
    const contents = { "battleship.py": `import random, ${helper}`, [`${helper}.py`]: "x = 1" };
    const found = locate(contents, { strict: true });
    expect([found.files, found.flags]).toEqual([contents, []]);
  });
});

test.each([
  ['\ufeff{\n "cells": [\n  {"source": ["class Board:"]}]}', "a notebook"],
  ['{"metadata":{"kernelspec":{}},"nbformat":4}', "a notebook"],
  ["{\\rtf1\\ansi\nclass Board:\\par}", "rich text"],
  ["%PDF-1.7", "a PDF"],
  [await zipOf({ "[Content_Types].xml": "", "word/document.xml": "" }), "a Word"],
  [await zipOf({ "battleship.py": CODE }), "a zip"],
])("a file that is only named .py is no code: %#", (content, what) => {
  for (const chosen of [undefined, ["battleship.py"]]) {
    const { files, missing } = locate({ "battleship.py": content }, { chosen });
    expect([files, missing["battleship.py"]]).toEqual([{}, expect.stringContaining(`really is ${what}`)]);
  }
});

describe("the file of a hand-marked section", () => {
  const sections = [...oneFile.sections, { id: "design", covers: [], byHand: { file: "design.pdf" } }];
  const assignment = { ...oneFile, sections };

  test.each([
    [["Design (1).PDF", "handout.pdf"], "Design (1).PDF", []],
    [["my design doc.pdf", "handout.pdf"], "my design doc.pdf", []],
    [["scan.pdf"], "scan.pdf", []],
    [["a.pdf", "b.pdf"], "a.pdf", ["Took a.pdf as design.pdf, and not b.pdf."]],
    [["design.docx"], "design.docx", [expect.stringContaining("another type")]],
    [["notes.txt"], undefined, []],
  ])("among %j is %s", async (names, name, flags) => {
    const contents = Object.fromEntries(names.map((one) => [one, one]));
    const found = locate({ "battleship.py": CODE, ...contents }, { assignment });
    const document = found.documents?.design;
    expect([document && toText(await document.read()), found.flags]).toEqual([name, flags]);
    expect(Object.keys(found.files)).toEqual(["battleship.py"]);
  });
});
