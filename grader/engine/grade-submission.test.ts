import { expect, test } from "vitest";
import type { CheckOptions } from "../library/check.ts";
import { hasFullMarks } from "../model/points.ts";
import type { Result } from "../model/result.ts";
import { studentView } from "../model/student-view.ts";
import { whitespaceFor } from "../model/whitespace.ts";
import { gradeTiny } from "../testing/tiny-work.ts";

const files = {
  "assignment.yaml": `format: 1
id: stack
title: A stack
files: [work.py]
limits: { cpu-seconds: 0.5, section-seconds: 0.5 }
tiers: [C, A]
policy: { rules: { ternary: zero, lazy-builtin: review } }
sections:
  - { id: push, title: Stack.push, points: 4, tier: C }
  - { id: pop, title: Taking items off, points: 6, tier: A, covers: [Stack.pop] }
`,
  "cases.yaml": `section: push
cases:
  - { name: counts, steps: [s = Stack(), { run: s.push(1), returns: 1 }] }
  - { name: again, steps: [s = Stack(), { run: s.push(2), returns: 1 }] }
---
section: pop
cases:
  - { name: secret, hidden: true, steps: [s = Stack(), s.push(4242), { run: s.pop(), returns: 4242 }] }
  - { name: last, steps: [s = Stack(), s.push(1), { run: s.pop(), returns: 1 }] }
  - { name: empty, steps: [s = Stack(), { run: s.pop(), returns: None }] }
  - { name: on trial, weight: 0, steps: [s = Stack(), { run: s.pop(), returns: 5 }] }
`,
};

const PUSH = "self.items.append(item); return len(self.items)";
const POP = "if self.items: return self.items.pop()";

function grade({ push = PUSH, pop = POP, extra = "" }, options?: CheckOptions) {
  const source = `class Stack:
    def __init__(self):
        self.items = []
    def push(self, item):
        ${push}
    def pop(self):
        ${pop}
${extra}`;
  return gradeTiny(files, source, options);
}

const statuses = ({ sections }: Result) =>
  sections.map(({ cases }) => cases.map(({ status }) => status).join(" "));

test("a failing case of weight 0 is shown, and costs nothing", async () => {
  const result = await grade({});
  expect(statuses(result)).toEqual(["passed passed", "passed passed failed passed"]);
  expect([result.score, result.maxScore, result.letter, hasFullMarks(result)]).toEqual([10, 10, "A", true]);
});

test("a letter needs the tiers below it", async () => {
  expect(await grade({ pop: "return None" })).toMatchObject({ score: 6, letter: "C" });
  expect(await grade({ push: "self.items.append(item)" })).toMatchObject({ score: 6, letter: null });
  expect(await grade({}, { section: "pop" })).toMatchObject({ score: 6, maxScore: 6, letter: null });
});

test("the public view leaves hidden points out, and does not rescale", async () => {
  const result = await grade({}, { public: true });
  expect([result.score, result.maxScore, result.sections[1]?.withheld]).toEqual([8, 8, 1]);
});

test("a crash in another section's method blocks a case, and is named in it", async () => {
  const result = await grade({ push: "raise KeyError(item)" });
  expect(statuses(result)).toEqual(["error error", "blocked passed failed blocked"]);
  expect(result.sections[1]?.cases[0]?.blockedBy).toEqual({ name: "Stack.push", section: "push" });
});

test("an observer that gives the wrong type blocks a case, but a wrong value fails it", async () => {
  const observed =
    "section: push\ncases: [{ name: kept, steps: [s = Stack(), s.push(1), { run: s.pop(), returns: 1 }] }]";
  const statusWith = async (pop: string) => {
    const source = `class Stack:\n    def push(self, item): return 1\n    def pop(self): return ${pop}`;
    return (await gradeTiny({ ...files, "more.yaml": observed }, source)).sections[0]?.cases.at(-1)?.status;
  };
  expect([await statusWith("None"), await statusWith("2")]).toEqual(["blocked", "failed"]);
});

test.each([
  ["crashes", "    def push(self, item): return self.nothing"],
  ["has the wrong parameters", "    def push(item): return 1"],
  ["is missing", ""],
])("a case is blocked when its own method calls another section's, which %s", async (_, push) => {
  const throughPop =
    "section: push\ncases: [{ name: via, steps: [s = Stack(), { run: s.pop(), returns: None }] }]";
  const source = `class Stack:\n    def pop(self): self.push(1)\n${push}`;
  const result = await gradeTiny({ ...files, "more.yaml": throughPop }, source);
  expect(statuses(result)).toEqual(["error error error", "blocked blocked blocked blocked"]);
  expect(result.sections[1]?.cases[1]?.blockedBy).toEqual({ name: "Stack.push", section: "push" });
});

test.each([
  ["a wrong argument", { push: `item + 1; ${PUSH}`, pop: "self.push(None)" }],
  ["too few arguments", { pop: "self.push()" }],
])("a method that gives a sound one %s is not excused", async (_, methods) => {
  expect(statuses(await grade(methods))).toEqual(["passed passed", "error error error error"]);
});

test("two methods that crash through each other do not block each other", async () => {
  const result = await grade({
    push: "return self.pop() if item else lost()",
    pop: "return self.push(0)",
    extra: "def lost(): raise KeyError",
  });
  expect(result.causes).toHaveLength(1);
  expect(statuses(result).filter((section) => section.includes("blocked"))).toHaveLength(1);
});

test("a method that passes its own section is not blamed", async () => {
  const result = await grade({ push: `assert item < 10; ${PUSH}` });
  expect(statuses(result)).toEqual(["passed passed", "passed passed failed error"]);
});

test("a hang spends its budget, and cases that it does not touch still pass", async () => {
  const result = await grade({ push: "while True: pass" });
  expect(statuses(result)).toEqual(["timeout skipped", "blocked passed failed blocked"]);
  expect(result.sections[0]?.cases[0]?.failure?.reason).toContain("CPU time limit of 0.5 s");
  expect(result.sections[0]?.cases[1]?.failure?.reason).toContain("budget of 0.5 s");
});

test("a method that has returned once is tried again in other sections", async () => {
  const more = `section: push
cases:
  - { name: third, steps: [s = Stack(), { run: s.push(3), returns: 1 }] }`;
  const source = (hangs: string) =>
    `class Stack:\n    def push(self, item):\n        self.top = item\n        while ${hangs}: pass\n        return 1\n    def pop(self): return getattr(self, "top", None)`;
  const run = async (hangs: string) =>
    statuses(await gradeTiny({ ...files, "more.yaml": more }, source(hangs)));
  expect(await run("item in (1, 2)")).toEqual(["timeout skipped passed", "blocked passed failed passed"]);
  expect(await run("item < 4")).toEqual(["timeout skipped skipped", "blocked passed failed blocked"]);
});

test("nothing of a hidden case reaches the student's view", async () => {
  const keep =
    'import sys; sys.seen = getattr(sys, "seen", []) + [item]; print(sys.seen); raise KeyError(sys.seen)';
  const result = await grade({ push: keep });
  expect(JSON.stringify(result)).toContain("push(4242)");
  expect(JSON.stringify(studentView(result).sections) + JSON.stringify(result.notes)).not.toMatch(
    /4242|secret/,
  );
});

test("a banned feature zeroes the grade until it is waived, and review changes nothing", async () => {
  const extra = "x = 1 if zip([]) else 2";
  const banned = await grade({ extra });
  expect([banned.score, banned.caseScore, banned.letter, hasFullMarks(banned)]).toEqual([0, 10, null, false]);
  const waived = await grade({ extra }, { waive: ["ternary"] });
  expect([waived.score, waived.letter, waived.violations.length, hasFullMarks(waived)]).toEqual([
    10,
    "A",
    2,
    true,
  ]);
});

test("each case starts from fresh state and its own fixed seed", async () => {
  const cases = ["a", "b"]
    .map((name) => `  - { name: ${name}, steps: [{ run: draw(), returns: 0 }] }`)
    .join("\n");
  const source = "import random\nseen = []\ndef draw():\n    seen.append(random.random())\n    return seen";
  const draws = async (seed: number) => {
    const result = await gradeTiny({ "a.yaml": `section: only\ncases:\n${cases}` }, source, { seed });
    return result.sections[0]?.cases.map(({ failure }) => failure?.actual) ?? [];
  };
  const first = await draws(1);
  expect(first).toEqual([expect.stringMatching(/^\[[^,]+\]$/), expect.stringMatching(/^\[[^,]+\]$/)]);
  expect(await draws(1)).toEqual(first);
  expect(new Set([...first, ...(await draws(2))]).size).toBe(4);
});

test.each([
  [undefined, "trailing", undefined, "trailing"],
  [undefined, "trailing", "exact", "exact"],
  ["exact", "all", undefined, "exact"],
  ["exact", "exact", "trailing", "trailing"],
  ["all", "exact", "exact", "all"],
  ["trailing", "all", undefined, "all"],
  ["trailing", "all", "exact", "trailing"],
] as const)("case %s, assignment %s and flag %s give %s", (own, assignment, flag, policy) => {
  expect(whitespaceFor(own, assignment, flag)).toBe(policy);
});
