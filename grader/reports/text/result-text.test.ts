import { expect, test } from "vitest";
import { studentView } from "../../model/student-view.ts";
import {
  failed,
  passed,
  resultOf,
  section,
  syntaxError,
  violation,
  wrongValue,
} from "../fixtures/results.ts";
import { resultText } from "./result-text.ts";

const prose = (result) => resultText(result).replaceAll(/\s+/g, " ");
const times = (text, part) => text.split(part).length - 1;
const crash = { kind: "exception", reason: "add raised KeyError.", code: ["add()"] };
const blocked = (name) =>
  failed(name, crash, { status: "blocked", blockedBy: { name: "add", section: "add" } });

const cause = (name, more = {}) => ({
  title: `Bug ${name}`,
  points: 1,
  key: name,
  cases: [{ section: "b", name }],
  ...more,
});

test("the things to fix come first, each at its line, and then the table", () => {
  const place = { file: "work.py", line: 2, method: "f", source: "return n + 2" };
  const seen = { variables: [{ name: "n", value: "1" }], prints: "here", hint: "Count again." };
  const sections = [section("a", [passed("fine")]), section("b", [failed("first")], { handout: "part 2" })];
  expect(
    resultText(resultOf(sections, { causes: [cause("first", { ...place, ...seen })] })),
  ).toBe(`Tiny · Student 01
Score: 1 / 2

── 1 thing to fix ${"─".repeat(62)}

1. Bug first (1 point)
   work.py, line 2, in f:  return n + 2
   Example: first (part 2)
     f(1)
   f returned the wrong value.
   Expected: 2
   Actual:   3
   At line 2: n = 1
   Your own prints showed:
     here
   Hint: Count again.

── Scores by section ${"─".repeat(59)}

    Section       Cases   Points
  ✓ Title of a   1 of 1    1 / 1
  ✗ Title of b   0 of 1    0 / 1

Shipshape 1.0.0, cases 0a1b2c3d, Python 3.12.0, seed 1, whitespace exact
`);
});

test("every cause is listed, and three have an example unless more are asked for", () => {
  const names = ["p", "q", "r", "s", "t"];
  const causes = names.map((name) => cause(name));
  causes[0].cases.push({ section: "b", name: "u" });
  const result = resultOf(
    [
      section(
        "b",
        [...names, "u"].map((name) => failed(name)),
      ),
    ],
    { causes },
  );
  expect(prose(result)).toMatch(/5\. Bug t .*For an example of the other 2, add --all\./);
  expect(["first", "all", "cases"].map((depth) => times(resultText(result, { depth }), "f(1)"))).toEqual([
    3, 5, 6,
  ]);
  expect(resultText(result, { depth: "all" })).toContain("Also fails: u");
});

test("a result that was stored without causes still tells a blocking method or a file that does not load once", () => {
  const held = prose(
    resultOf([section("a", [blocked("x"), blocked("y")]), section("add", [failed("z", crash)])]),
  );
  expect(held).toMatch(/1 thing to fix .* add raised KeyError \(3 points\) Example: z/);
  const unloaded = prose(
    resultOf(["a", "b"].map((id) => section(id, [failed("x", syntaxError, { hint: "Beside the point." })]))),
  );
  expect(times(unloaded, "work.py, line 4")).toBe(1);
  expect(unloaded).not.toContain("Beside the point.");
});

test("staff see a hidden cause and a mend, and the student only the rule and the slip", () => {
  const rules = [{ id: "r", title: "adds up", score: 0, maxScore: 1 }];
  const cases = [failed("open"), failed("secret", wrongValue, { hidden: true, rule: "r" })];
  const causes = [
    cause("open", { slip: "Line 2: look here.", mend: { diff: "+ANSWER", score: 1 } }),
    cause("secret", { hidden: true, file: "work.py", line: 7, prints: "secret" }),
  ];
  const result = resultOf([section("b", cases, { rules, withheld: 3 })], { causes });
  expect(prose(result)).toMatch(/\+ANSWER.*line 7.*Example: secret \(hidden\)/);
  const view = studentView(result);
  expect(prose(view)).toMatch(
    /1 hidden case, of which 0 passed\. Not counted here: 3.*Line 2: look here.*hidden case of the rule "adds up" \(1 point\)/,
  );
  expect(JSON.stringify(view)).not.toMatch(/secret|ANSWER|"line":7/);
  expect(studentView(view)).toEqual(view);
});

test("full marks are said in words, and points by hand are still to come", () => {
  const done = section("a", [passed("x")]);
  expect(prose(resultOf([done]))).toContain("Full marks: every case");
  const byHand = { marked: false, file: "plan.pdf", rubric: [{ id: "care", title: "Care", maxScore: 5 }] };
  const text = prose(resultOf([done, section("plan", [], { maxScore: 5, byHand })]));
  expect(text).toMatch(
    /5 points are still to come.*plan.pdf was not found.*Care, out of 5.*\? \/ 5 still to come/,
  );
  expect(text).not.toContain("Full marks");
});

test("a score that staff set is not contradicted, and their comments and mend are shown", () => {
  const staff = {
    adjustments: [{ description: "Score set to 0.5", reason: "first offence" }],
    comments: [{ file: "work.py", line: 3, text: "Name this better." }],
    mended: { diff: "-a\n+b\n", points: 1 },
  };
  const text = prose(
    resultOf([section("a", [passed("x")])], { score: 0.5, violations: [violation()], ...staff }),
  );
  expect(text).not.toMatch(/grade (is )?0|Full marks/);
  expect(text).toMatch(/graded with this edit \S+ -a \+b.*work.py, line 3: Name this better\./);
});

test("the letter comes with what the next one needs, unless only some tiers were run", () => {
  const sections = [section("a", [passed("x")], { tier: "D" }), section("b", [failed("y")], { tier: "A" })];
  expect(prose(resultOf(sections, { tiers: ["D", "A"], letter: "D" }))).toMatch(
    /Letter: D .* For A, fix: Title of b\./,
  );
  expect(prose(resultOf(sections.slice(1), { tiers: ["D", "A"] }))).not.toMatch(/letter/i);
});

test("violations say where they are and what they cost", () => {
  const violations = [
    violation(),
    violation({ severity: "review", name: "zip", line: 12 }),
    violation({ severity: "review", waived: true, name: "yield", line: 20 }),
  ];
  const text = prose(resultOf([section("a", [passed("x")])], { score: 0, violations }));
  expect(text).toContain("Score: 0 / 1 A banned feature makes the grade 0. The cases alone earned 1 / 1.");
  expect(text).toMatch(
    /line 9: ternary x = 1 if y else 2.*may give no credit.*line 12: zip.*waiver.*line 20: yield/,
  );
});

test("adjustments and notes are listed", () => {
  const adjustments = [{ description: "+5 points", reason: "design document" }];
  const notes = [{ kind: "guess", message: "Graded Work.py as work.py." }];
  const text = prose(resultOf([section("a", [passed("x")])], { score: 6, adjustments, notes }));
  expect(text).toMatch(/cases earned 1 before.*\+5 points: design document.*Graded Work.py as work.py\./);
});
