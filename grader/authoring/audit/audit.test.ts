import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import { TINY_MANIFEST } from "../../testing/tiny-assignment.ts";
import { runner } from "../fixtures/bench.ts";
import { readFolder } from "../folder.ts";
import { audit } from "./audit.ts";
import { auditText } from "./audit-text.ts";

const SOLUTION = "def half(n):\n    return n // 2\ndef big(n):\n    return n > 9\n";
const check = (name: string, run: string, returns: string, more = "") =>
  `  - { name: ${name}, ${more}steps: [{ run: ${run}, returns: ${returns} }] }\n`;
const CASES = `section: half\ncases:\n${check("a", "half(7)", "3")}---\nsection: big\ncases:\n${check("a", "big(10)", "True")}`;
const NINE = (more = "") => `section: big\ncases:\n${check("nine", "big(9)", "False", more)}`;

async function audited(files: Record<string, string>) {
  const path = temporaryFolder({
    "assignment.yaml":
      "format: 1\nid: t\ntitle: T\nfiles: [work.py]\nsections:\n  - { id: half, title: half, points: 4 }\n  - { id: big, title: big, points: 6 }\n",
    "solution/work.py": SOLUTION,
    "cases.yaml": CASES,
    ...files,
  });
  const outcome = await audit(await readFolder(path), [runner]);
  return {
    ...outcome,
    text: auditText(outcome),
    survivors: outcome.mutants.survivors.map(({ mutant }) => mutant.key.to),
  };
}

describe("mutants", () => {
  test("a survivor fails the audit, until the entry that it prints is pasted with a reason", async () => {
    const first = await audited({});
    expect(first).toMatchObject({
      passed: false,
      survivors: ["return n >= 9", "return n > 8"],
      mutants: { total: 10, killed: 8 },
    });
    expect(first.text).toContain("work.py:4\n  - return n > 9\n  + return n >= 9\n");
    const entries = first.text.match(/^- file:[\s\S]*?reason: ""/gm)?.join("\n") ?? "";
    await expect(audited({ "audit/equivalent.yaml": entries })).rejects.toThrow("Say why no fair case");
    const excused = await audited({ "audit/equivalent.yaml": entries.replaceAll('""', "for this test") });
    expect(excused).toMatchObject({ passed: true, mutants: { total: 10, killed: 8, equivalent: 2 } });
  });

  test("a hidden or unscored case kills none, and no reason excuses one that a hidden case catches", async () => {
    expect((await audited({ "nine.yaml": NINE("weight: 0, ") })).survivors).toHaveLength(2);
    const equivalent = "- { file: work.py, in: big, from: return n > 9, to: return n >= 9, reason: untrue }";
    const { survivors, text } = await audited({
      "nine.yaml": NINE("hidden: true, "),
      "audit/equivalent.yaml": equivalent,
    });
    expect(survivors).toHaveLength(2);
    expect(text).toContain("Only a hidden case catches it");
  });

  test("a withdrawn case that the solution fails does not stop the audit", async () => {
    const withdrawn = `section: big\ncases:\n${check("wrong", "big(1)", "True", "weight: 0, ")}`;
    expect(await audited({ "nine.yaml": NINE(), "old.yaml": withdrawn })).toMatchObject({ passed: true });
  });

  test("stale entries are reported", async () => {
    const entry = (to: string) =>
      `- { file: work.py, in: big, from: return n > 9, to: ${to}, reason: old }\n`;
    const { passed, text } = await audited({
      "nine.yaml": NINE(),
      "audit/equivalent.yaml": entry("return n > 8") + entry("gone"),
    });
    expect(passed).toBe(true);
    expect(text).toMatch(
      /equivalent.yaml:1: Stale: a case kills.*\n.*equivalent.yaml:2: Stale: the solution no longer/,
    );
  });

  test("one that cannot be imported does not count, and one that hangs is killed", async () => {
    const solution = `${SOLUTION.replace("return n // 2", "while WAIT:\n        pass\n    return n // 2")}A = False\nWAIT = A\n`;
    // Beyond the ten: `A = True` hangs, dropping `WAIT = A` crashes in a case, and dropping `A = False` crashes on import.
    expect((await audited({ "solution/work.py": solution, "nine.yaml": NINE() })).mutants).toMatchObject({
      total: 12,
      killed: 12,
    });
  });

  test("a script is mutated under its main guard, and no mutants at all fail the audit", async () => {
    const program = {
      "assignment.yaml": TINY_MANIFEST,
      "solution/work.py": 'if __name__ == "__main__":\n    print(int(input()) > 9)\n',
    };
    const cases = (keys: string) => `section: only\ncases:\n  - { name: a, script: ${keys} }\n`;
    const run = await audited({ ...program, "cases.yaml": cases('work.py, stdin: "10", prints: "True"') });
    expect(run.survivors).toContain("print(int(input()) >= 9)");
    const idle = await audited({ ...program, "cases.yaml": cases('a.py, code: import work, prints: ""') });
    expect(idle).toMatchObject({ passed: false, breaches: [expect.stringContaining("no mutants")] });
  });

  test("a solution that fails its cases is a broken suite", async () => {
    await expect(audited({ "solution/work.py": SOLUTION.replace("9", "99") })).rejects.toThrow(
      'The model solution fails "a"',
    );
  });
});

describe("samples", () => {
  const sample = (name: string, source: string) => ({ [`audit/samples/${name}/work.py`]: source });

  test("each is charged by section, and each broken limit is named", async () => {
    const { text, breaches, passed } = await audited({
      "nine.yaml": NINE(),
      "hidden.yaml": `section: half\nhidden: true\ncases:\n${check("b", "half(8)", "4")}`,
      "audit/audit.yaml":
        "samples: samples\nmin-mutants: 11\nmin-hidden-cases: 1\nmax-points-outside: 2\nmax-cost: { nine: 2 }\nmin-cost: { both: 8, nine: 3 }\nhard-coded: [table]\n",
      "audit/samples/samples.yaml":
        ["nine", "both", "fine", "gone"].map((name) => `${name}: { section: big }\n`).join("") +
        "surprised: { section: half }\n",
      ...sample("correct", SOLUTION),
      ...sample("correct-not", SOLUTION.replace(">", ">=")),
      ...sample("nine", SOLUTION.replace(">", ">=")),
      ...sample("both", SOLUTION.replace(">", ">=").replace("//", "/")),
      ...sample("fine", SOLUTION),
      ...sample("unlisted", SOLUTION),
      ...sample("table", SOLUTION.replace("n // 2", "3")),
      ...sample("surprised", SOLUTION.replace("n // 2", "(n - 1) // 2")),
    });
    expect(passed).toBe(false);
    expect(text).toMatch(/both +7 +4 +\[big\] 3, half 4\n/);
    expect(text).toMatch(/Cost of nine +3 \(limit 2, at least 3\)/);
    expect(text).toMatch(/Correct samples at full marks +1 of 2/);
    expect(text).toMatch(/Hard-coded samples caught by hidden cases +1 of 1/);
    expect(breaches).toEqual([
      "big has 0 hidden cases, but needs 1.",
      "The solution gives 10 mutants, but needs 11.",
      "gone is listed, but there is no such sample.",
      "both loses 4 points outside its own section; the limit is 2.",
      "both loses 7 points; it should lose at least 8.",
      "correct-not is correct, but does not get full marks.",
      "fine has a bug, but loses nothing.",
      "nine loses 3 points; the limit is 2.",
      "surprised passes every public case, so the hidden ones would surprise it.",
      "unlisted is not in samples.yaml, and its name does not start with correct.",
    ]);
  });

  const withEdits = (list: string) =>
    audited({
      "nine.yaml": NINE(),
      "audit/audit.yaml": "samples: samples\n",
      "audit/samples/samples.yaml": list,
      ...sample("correct", SOLUTION),
    });

  test("one may be an edit of another, and is held to what it should lose", async () => {
    const { breaches, charges } = await withEdits(
      'nine: { base: correct, edit: [{ from: ">", to: ">=" }], loses: [big] }\n' +
        'both: { base: nine, edit: [{ from: "//", to: "/" }], loses: [big] }\n',
    );
    expect(charges.map(({ name, total }) => `${name} ${total}`)).toEqual(["both 7", "correct 0", "nine 3"]);
    expect(breaches).toEqual(["both loses points in [half, big], but should in [big]."]);
  });

  test.each([
    ["{ base: correct, edit: [{ from: nowhere, to: x }] }", 'edits "nowhere", which correct does not hold'],
    ["{ base: correct, edit: [{ from: return, to: x }] }", "holds 2 times"],
    ["{ base: correct, without: [other.py] }", "leaves out other.py, which correct lacks"],
    ["{ base: bad }", "is its own base"],
  ])("%s is refused", async (entry, reason) => {
    await expect(withEdits(`bad: ${entry}\n`)).rejects.toThrow(reason);
  });

  test("without their folder, the audit goes on and says so", async () => {
    const { passed, text } = await audited({
      "nine.yaml": NINE(),
      "audit/audit.yaml": "samples: ../../elsewhere\n",
    });
    expect(passed).toBe(true);
    expect(text).toMatch(/Samples +not checked/);
  });

  test("limits with no samples to hold to them are pointed out", async () => {
    const { text } = await audited({ "nine.yaml": NINE(), "audit/audit.yaml": "max-points-outside: 3\n" });
    expect(text).toMatch(/Samples +not checked: audit\/audit.yaml has limits/);
  });
});

test("an assignment that only grades students' tests needs no mutants", async () => {
  const path = temporaryFolder({
    "assignment.yaml": TINY_MANIFEST.replace("work.py", "test_half.py"),
    "provided/half.py": "def half(n):\n    return n // 2\n",
    "solution/test_half.py":
      "import unittest, half\nclass T(unittest.TestCase):\n    def test_a(self): self.assertEqual(half.half(7), 3)\n",
    "a.yaml": 'section: only\ncases:\n  - { name: a, catch: [{ file: half.py, from: "//", to: "/" }] }\n',
  });
  expect(await audit(await readFolder(path), [runner])).toMatchObject({ passed: true, breaches: [] });
});
