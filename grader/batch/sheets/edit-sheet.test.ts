import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import { readSheet } from "./adjustments.ts";
import { editSheet } from "./edit-sheet.ts";

const rowsIn = (file: string) => readSheet(file).rows;
const sheetWith = (content: string | Uint8Array) => join(temporaryFolder({ "a.csv": content }), "a.csv");
const entry = (reason: string, value = "-2") => ({
  cells: { id: "007", name: "Student One", action: "points", value, reason },
});
const add = (file: string, reason: string) => editSheet({ file, add: [entry(reason)], remove: [] });

const THEIRS = 'sep=;\r\nWeek 5;;;;\r\nTA;Reason;Action;Value;SID\r\nme;"Très\nbien";points;1,5;="008"\r\n';
const ENCODINGS: Record<string, (text: string) => Buffer> = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16, big end first": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "Windows-1252": (text) => Buffer.from(text, "latin1"),
};

test.each(Object.entries(ENCODINGS))("a sheet in %s keeps every byte of staff's own", (_, encoded) => {
  const before = encoded(`${THEIRS};;;;\r\n`);
  const file = sheetWith(before);
  const { undo, isConverted } = add(file, 'Déjà; "vu"');
  expect(readFileSync(file)).toEqual(encoded(`${THEIRS};"Déjà; ""vu""";points;-2;007\r\n;;;;\r\n`));
  expect(isConverted).toBe(false);
  editSheet(undo);
  expect(readFileSync(file)).toEqual(before);
  expect(readdirSync(join(file, ".."))).toEqual(["a.csv"]);
});

test("a sheet whose encoding cannot hold the text becomes UTF-8", () => {
  const file = sheetWith(Buffer.from(THEIRS, "latin1"));
  expect(add(file, "x → y").isConverted).toBe(true);
  expect(readFileSync(file, "utf8")).toBe(`\ufeff${THEIRS};x → y;points;-2;007\r\n`);
});

test("a new sheet has headings, and no cell is a formula", () => {
  const file = join(temporaryFolder(), "new.csv");
  add(file, "=SUM(A1)");
  expect(readFileSync(file, "utf8")).toBe(
    "\ufeffid,action,value,reason,name,made_for\r\n007,points,-2,'=SUM(A1),Student One,\r\n",
  );
  expect(rowsIn(file)).toMatchObject([entry("=SUM(A1)")]);
});

test("a sheet in a folder that is not there is refused for that reason", () => {
  expect(() => add(join(temporaryFolder(), "typo/new.csv"), "Late")).toThrow(/There is no folder .*typo/);
});

test("a sheet with no last line end, no ids and no reasons takes a row", () => {
  const file = sheetWith("name\taction\tvalue\nStudent Two\tseen\t");
  add(file, "Late");
  expect(readFileSync(file, "utf8")).toBe(
    "name\taction\tvalue\treason\nStudent Two\tseen\t\t\n007\tpoints\t-2\tLate\n",
  );
});

test("undoing puts a replaced row back in its place, with its other cells", () => {
  const before = "id,action,value,reason,TA\n1,score,5,A,me\n2,score,6,B,you\n3,score,7,C,us\n";
  const file = sheetWith(before);
  const { undo } = editSheet({ file, add: [entry("D")], remove: rowsIn(file).slice(0, 2) });
  expect(readFileSync(file, "utf8")).toBe("id,action,value,reason,TA\n3,score,7,C,us\n007,points,-2,D,\n");
  editSheet(undo);
  expect(readFileSync(file, "utf8")).toBe(before);
});

test("undoing finds its row after a spreadsheet has sorted the sheet and dropped the zeros", () => {
  const file = sheetWith("id,action,value,reason\n");
  const { undo } = add(file, "Late");
  writeFileSync(file, "id;action;value;reason\r\n7;points;-2;Late\r\n9;score;1;Theirs\r\n");
  editSheet(undo);
  expect(readFileSync(file, "utf8")).toBe("id;action;value;reason\r\n9;score;1;Theirs\r\n");
  expect(() => editSheet(undo)).toThrow("no longer in");
});
