import { describe, expect, test } from "vitest";
import { problemsOf } from "../suite/fixtures/parse.ts";
import { oneCase, TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { gradeTiny } from "../testing/tiny-work.ts";

const STEPS = `- box = Box()
- either:
    - - { run: box.take(), returns: 1 }
      - { run: box.take(), returns: 0 }
    - - { run: box.show(), prints: "1" }`;

const box = (take, show) =>
  `class Box:\n    n = 1\n${take ? `    def take(self): ${take}\n` : ""}${show ? `    def show(self): ${show}\n` : ""}`;
const TAKE = "n, self.n = self.n, 0; return n";

describe("either", () => {
  test.each([
    [box(TAKE, ""), "passed", undefined],
    [box("", "print(self.n)"), "passed", undefined],
    [box("self.n = 5; return 5", "print(self.n)"), "passed", undefined],
    [box("return 5", "print(5)"), "failed", "Box.take returned the wrong value."],
    [box("", "print(5)"), "failed", "Box.show did not print what was expected."],
    [box("pass", "print(5)"), "failed", "Box.show did not print what was expected."],
    [box("raise NotImplementedError", "1 / 0"), "error", "Box.show raised ZeroDivisionError."],
    [box("", "pass"), "error", "Box has no method take."],
  ])("%j is %s", async (source, status, reason) => {
    const [outcome] = (await gradeTiny({ "a.yaml": oneCase(STEPS) }, source)).sections[0].cases;
    expect([outcome.status, outcome.failure?.reason]).toEqual([status, reason]);
  });

  test("a way that hangs costs no case that another way passes", async () => {
    const files = Object.fromEntries(
      [1, 2, 3, 4].map((number) => [`${number}.yaml`, oneCase(STEPS).replace("one", `case ${number}`)]),
    );
    const limits = "limits: { cpu-seconds: 0.3, section-seconds: 0.3 }\n";
    const source = box("\n        while True: pass", "print(self.n)");
    expect((await gradeTiny({ ...files, "assignment.yaml": TINY_MANIFEST + limits }, source)).score).toBe(10);
  });

  test.each([
    [`${STEPS}\n- box.show()`, "Only the last step"],
    [`${STEPS}\n    - [box.show()]`, 'This list of "either" expects nothing'],
    [`${STEPS}\n  returns: 1`, 'both "either" and "returns"'],
  ])("a misplaced one is a problem: %#", (steps, problem) => {
    expect(problemsOf({ "a.yaml": oneCase(steps) })).toContain(problem);
  });
});

describe("ignoring", () => {
  const outcomeOf = async (printed) => {
    const cases = `ignoring: "[^.A-Z]"\n${oneCase('- run: f()\n  prints: "| . A |\\n| B . |\\n"')}`;
    return (await gradeTiny({ "a.yaml": cases }, `def f(): print(${JSON.stringify(printed)})`)).sections[0]
      .cases[0];
  };

  test("what matches does not count", async () => {
    expect((await outcomeOf("1: .A x\n0: B.")).status).toBe("passed");
  });

  test("a difference points into the real output", async () => {
    expect((await outcomeOf("1: .A x\n0: B C")).failure).toMatchObject({
      actual: "1: .A x\n0: B C\n",
      difference: { line: 2, column: 6 },
    });
  });
});
