import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toBytes } from "../../support/files.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { ESSAY, fileWith, grade, noRunner, TEN } from "../fixtures/classes.ts";
import { shapeOf } from "./same-work.ts";

const counter = (name: string, step: string) => `
def ${name}(items, limit):
    count = 0
    for item in items:
        if item > limit and item != "none":
            count = count ${step} 1
        elif item < 0:
            return [count, items[0], limit * 2]
    return count
`;
const OWN = counter("above", "+") + counter("below", "-") + counter("scaled", "*");
const DISGUISED = `"""My own work."""\r\n${counter("f", "*")}# mine\n${counter("g", "+")}${counter("h", "-")}`
  .replaceAll("count", "n")
  .replaceAll("    ", "\t")
  .replaceAll('"none":', "'none' :  # it's odd")
  .replaceAll("limit * 2]", "\n  limit*2,\n]");

const shape = (source: string, starter: string[] = []) =>
  shapeOf({ language: "python", files: new Map([["work.py", toBytes(source)]]) }, starter);

test("a shape ignores comments, layout, names and order, and nothing else", () => {
  expect(shape(OWN)).toMatch(/^\w{64}$/);
  expect(shape(DISGUISED)).toBe(shape(OWN));
  for (const [from, to] of [
    ["> limit", ">= limit"],
    ["* 2", "* 3"],
    ["none", "#"],
    ["elif", "if"],
  ])
    expect(shape(OWN.replace(from, to))).not.toBe(shape(OWN));
});

test("a shape ignores the names within an f-string, and a raw docstring", () => {
  const sunk = (name: string, more = "") =>
    `${OWN}def sunk(${name}):\n${more}    return f"Sunk ({${name}.name})"\n`;
  expect(shape(sunk("boat", '    r"""Mine."""\n'))).toBe(shape(sunk("ship")));
  expect(shape(sunk("ship").replace("Sunk", "Hit"))).not.toBe(shape(sunk("ship")));
});

test("short work, and the starter with little added, have no shape", () => {
  expect([shape(TEN), shape(OWN + TEN, [OWN])]).toEqual([undefined, undefined]);
});

test("the same work is flagged on both sides, not within a team, and no student is told", async () => {
  const folder = temporaryFolder({
    "s01/work.py": TEN + OWN,
    "s02/work.py": TEN + DISGUISED,
    "s03/work.py": TEN,
    "s04/work.py": TEN,
    "Red/work.py": TEN + OWN + OWN,
  });
  const roster = fileWith("id,group\ns01,\ns02,\ns03,\ns04,\ns05,Red\ns06,Red\n");
  const { out, rows, read, record, summary } = await grade(folder, { roster, jobs: 1 });
  expect([rows.s01.notes, rows.s02.notes]).toEqual([
    expect.stringMatching("s02"),
    expect.stringMatching("s01"),
  ]);
  expect([summary.needALook, summary.history, record("s01").flags[0].others]).toEqual([
    2,
    undefined,
    ["s02"],
  ]);
  expect(read("feedback/s01.html")).not.toMatch(/s02|same as/);
  expect((await grade(folder, { out }, noRunner)).summary.history).toBeUndefined();
  rmSync(join(folder, "s02"), { recursive: true });
  expect((await grade(folder, { out }, noRunner)).record("s01").flags).toEqual([]);
});

test("work that passes only the public cases is flagged", async () => {
  const work = (value: string) => `def double(n):\n    return ${value}\n`;
  const folder = temporaryFolder({ "a/work.py": work("4"), "b/work.py": work("5"), "c/work.py": TEN });
  const { rows, read } = await grade(folder, { assignment: ESSAY });
  expect(
    ["a", "b", "c"].map((id) => rows[id].notes.includes("Passes every public case, but fails 2 of 2")),
  ).toEqual([true, false, false]);
  expect(read("feedback/a.html")).not.toMatch("written into");
});
