import fc from "fast-check";
import { expect, test } from "vitest";
import { tuple } from "../../model/value.ts";
import { readLines, readReturns } from "../../suite/read-expected.ts";
import { readDocuments } from "../../suite/yaml/read-documents.ts";
import { child } from "../../suite/yaml/tree.ts";
import { toBytes } from "../../support/files.ts";
import { linesEntry, valueEntry } from "./entries.ts";

const slot = { indent: 2 };

test.each([
  ["Sunk (Destroyer)", "returns: Sunk (Destroyer)"],
  ["True", 'returns: "True"'],
  ["null", 'returns: "null"'],
  ["3", 'returns: "3"'],
  ["(1, 2)", 'returns: "(1, 2)"'],
  ["", 'returns: ""'],
  ["a: b #1", 'returns: "a: b #1"'],
  ["no\u00a0break", 'returns: "no\\u00a0break"'],
  [true, "returns: True"],
  [null, "returns: None"],
  [[tuple(1, 2), tuple(3, 4)], "returns: [(1, 2), (3, 4)]"],
  [tuple("a: b", 1), `returns-python: '("a: b", 1)'`],
])("the value %j is written as %s", (value, entry) => {
  expect(valueEntry("returns", value, slot)).toBe(entry);
});

test("inside braces, a tuple is quoted and an object has no form", () => {
  expect(valueEntry("returns", tuple(1, 2), { ...slot, flow: true })).toBe('returns-python: "(1, 2)"');
  expect(valueEntry("returns", { object: "Ship" }, slot)).toBeUndefined();
});

test.each([
  ["DD  Destroyer\n", "prints: DD  Destroyer"],
  ["** Destroyer\n", 'prints: "** Destroyer"'],
  ["space \n", 'prints: "space "'],
  ["  +-+\n0 |.|\n", "prints: |2\n      +-+\n    0 |.|"],
  ["Name? ", "prints: |2-\n    Name? "],
  ["a\n\n", "prints: |2+\n    a\n"],
  ["", 'prints: ""'],
  ["a\r\nb\n", 'prints: "a\\r\\nb\\n"'],
])("the output %j is written as %j", (text, entry) => {
  expect(linesEntry("prints", text, slot)).toBe(entry);
});

test("a block that would swallow the blank line after it is quoted instead", () => {
  expect(linesEntry("prints", "a\n\n", { ...slot, following: "\n" })).toBe('prints: "a\\n\\n"');
});

test("any text reads back the same, as a value and as lines", () => {
  const awkward = fc.constantFrom(..." \n\n\t#:-*&|'\"\\([{,1é😀\u2028\ufeff\x1b", "None", "---");
  const read = (entry, key, reader) => {
    const report = (problem) => expect.fail(problem.message);
    return reader(
      child(child(readDocuments("", toBytes(`in:\n  ${entry}\n  next: 1\n`), report)?.[0], "in"), key),
      report,
    );
  };
  fc.assert(
    fc.property(fc.string({ unit: awkward }), (text) => {
      expect(read(valueEntry("returns", text, slot), "returns", readReturns)).toBe(text);
      // Half a line needs a block, and a block cannot hold what is invisible.
      const entry = linesEntry("prints", text, slot);
      if (entry !== undefined || /^[^\s\p{C}]+$|\n/u.test(text))
        expect(read(entry, "prints", readLines)).toBe(text);
    }),
    { seed: 1, numRuns: 300 },
  );
});
