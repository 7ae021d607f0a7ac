import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toText } from "../support/files.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { damaged, zipOf } from "../testing/zips.ts";
import { oneFile, twoFiles } from "./fixtures/uploads.ts";
import { locateSubmission } from "./locate.ts";
import { readPath } from "./read-path.ts";
import { unzip, ZipError } from "./unzip.ts";
import { MEGABYTE } from "./upload.ts";

test("one file is graded with the modules beside it", async () => {
  const folder = temporaryFolder({
    "src/harder_computer.py": "import top",
    "src/easy_computer.py": "",
    "old/src/easy_computer.py": "x",
    "top.py": "",
  });
  const { files, flags } = locateSubmission(
    twoFiles,
    "",
    await readPath(join(folder, "src/harder_computer.py")),
  );
  expect([[...files.keys()], flags]).toEqual([
    ["src/harder_computer.py", "src/easy_computer.py", "top.py"],
    [],
  ]);
});

test("a path that is not there names its likely spelling", async () => {
  const folder = temporaryFolder({ "battleship.py": "" });
  await expect(readPath(join(folder, "batleship.py"))).rejects.toThrow(
    /There is no file or folder .* Did you mean .*battleship\.py\?/,
  );
});

test.skipIf(process.platform === "win32")("links are followed only within the submission", async () => {
  const folder = temporaryFolder({ "secret/battleship.py": "secret", "work/real.py": "mine" });
  symlinkSync("../secret/battleship.py", join(folder, "work/battleship.py"));
  symlinkSync("../secret", join(folder, "work/folder"));
  symlinkSync("real.py", join(folder, "work/alias.py"));
  const upload = await readPath(join(folder, "work"));
  expect([...upload].map(([path, bytes]) => [path, toText(bytes)])).toEqual([
    ["alias.py", "mine"],
    ["real.py", "mine"],
  ]);
  expect(locateSubmission(oneFile, "", upload).missing["battleship.py"]).toMatch("is a link that leads out");
});

test("a file past the limit is named, as the submission or as its helper", async () => {
  const big = "#".repeat(MEGABYTE + 1);
  const locate = async (contents) => locateSubmission(oneFile, "", await readPath(temporaryFolder(contents)));
  expect((await locate({ "battleship.py": big })).missing["battleship.py"]).toMatch(
    "larger than the limit of 1 MB",
  );
  expect((await locate({ "battleship.py": "import table", "table.py": big })).flags).toEqual([
    expect.stringMatching(/^table.py is larger/),
  ]);
});

test("the search of a big folder stops, and says so", async () => {
  const folder = temporaryFolder(
    Object.fromEntries(Array.from({ length: 5001 }, (_, index) => [`${index}.jpg`, ""])),
  );
  expect(locateSubmission(oneFile, "", await readPath(folder)).missing["battleship.py"]).toMatch(
    "too big to search",
  );
});

const unzipped = (zip) => unzip({ path: "work.zip", size: zip.length, read: async () => zip });

describe("a zip", () => {
  test("gives its files, with the paths that Windows and macOS write", async () => {
    const zip = await zipOf(
      { "./hw\\e\u0301le\u0300ve.py": "a", "hw/": "", "hw/.venv/bin/python": "/usr/bin/python" },
      ["hw/.venv/bin/python"],
    );
    expect([...(await unzipped(zip))].map(([path, bytes]) => [path, toText(bytes)])).toEqual([
      ["hw/élève.py", "a"],
    ]);
  });

  test("may hold a video of any size, and a large PDF named as code", async () => {
    const pdf = `%PDF-1.7${" ".repeat(MEGABYTE)}`;
    const zip = await zipOf({ "battleship.py": pdf, "demo.mp4": new Uint8Array(51 * MEGABYTE) }, [], 0);
    const { missing } = locateSubmission(oneFile, "", await unzipped(zip));
    expect(missing["battleship.py"]).toMatch("really is a PDF");
  });

  test.each([
    ["leads out of it", () => zipOf({ "../a.py": "" })],
    ["leads out of it", () => zipOf({ "/a.py": "" })],
    ["leads out of it", () => zipOf({ "C:\\a.py": "" })],
    ["leads out of it", () => zipOf({ ".git/../../a.py": "" })],
    ["a.py is a link", () => zipOf({ "a.py": "elsewhere" }, ["a.py"])],
    [
      "more than 50 MB",
      () =>
        zipOf(
          Object.fromEntries(Array.from({ length: 51 }, (_, n) => [`${n}.txt`, new Uint8Array(MEGABYTE)])),
          [],
          0,
        ),
    ],
    ["holds a.py twice", () => zipOf({ "a.py": "1", "./a.py": "2" })],
    ["cannot be read as a zip", async () => (await zipOf({ "a.py": "x" })).subarray(0, 40)],
    ["cannot be read as a zip", () => new Uint8Array()],
    ["a.py is damaged", async () => damaged(await zipOf({ "a.py": "print" }, [], 0), "print")],
  ])("is not graded: %s", async (message, make) => {
    await expect(unzipped(await make())).rejects.toThrow(message);
  });
});

test("a zip with any one byte changed gives no changed code", async () => {
  const source = "class Board:\n    pass\n".repeat(5);
  const zip = await zipOf({ "hw/battleship.py": source });
  const property = fc.asyncProperty(fc.nat(zip.length - 1), fc.nat(255), async (place, byte) => {
    try {
      return [...(await unzipped(zip.with(place, byte))).values()].every((bytes) =>
        ["", source].includes(toText(bytes)),
      );
    } catch (error) {
      return error instanceof ZipError;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
