import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hashOf } from "../support/files.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { PACKED_LIST } from "./packed-list.ts";
import { writeFolder } from "./write-folder.ts";

const write = (out, files, options = {}) =>
  writeFolder(out, new Map(Object.entries(files)), { kind: "student", ...options });

function contentsOf(folder) {
  const names = readdirSync(folder).filter((name) => name !== PACKED_LIST);
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

test("packing again replaces and removes the pack's own files, and no others", () => {
  const out = temporaryFolder({ notes: "mine" });
  write(out, { ci: "1" }, { kind: "gitlab" });
  write(out, { changed: "1", dropped: "1", "dropped but edited": "1" });
  writeFileSync(join(out, "dropped but edited"), "mine");
  write(out, { changed: "2" });
  expect(contentsOf(out)).toEqual({ notes: "mine", ci: "1", changed: "2", "dropped but edited": "mine" });
});

test("a file that is meant to be edited is updated until it has been", () => {
  const out = temporaryFolder();
  const editable = ["work"];
  write(out, { work: "1" }, { editable });
  expect(write(out, { work: "2" }, { editable })).toEqual([]);
  expect(contentsOf(out)).toEqual({ work: "2" });
  writeFileSync(join(out, "work"), "mine");
  expect([1, 2].map(() => write(out, { work: "3" }, { editable }))).toEqual([["work"], ["work"]]);
  expect(contentsOf(out)).toEqual({ work: "mine" });
});

test("nothing is written if somebody's file is in the way", () => {
  const out = temporaryFolder({ "index.html": "mine" });
  expect(() => write(out, { first: "1", "index.html": "1" })).toThrow(
    /Nothing was written.*\n {2}index.html\n/,
  );
  expect(() => write(out, { "index.html/inner": "1" })).toThrow("Nothing was written");
  expect(() => write(join(out, "index.html"), { first: "1" })).toThrow("is a file");
  expect(contentsOf(out)).toEqual({ "index.html": "mine" });
});

test("neither a link nor an edited list leads out of the folder", () => {
  const list = JSON.stringify({ "../outside": { kind: "student", sha256: hashOf("mine") } });
  const folder = temporaryFolder({ outside: "mine", [`out/${PACKED_LIST}`]: list });
  symlinkSync(folder, join(folder, "out/link"), "junction");
  expect(() => write(join(folder, "out"), { "link/new": "1" })).toThrow("Nothing was written");
  write(join(folder, "out"), { first: "1" });
  expect(readdirSync(folder)).toEqual(["out", "outside"]);
});
