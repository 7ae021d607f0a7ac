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

test("the table comes first, then each section's first failure with its handout section and hint", () => {
  const cases = [passed("fine"), failed("first", wrongValue, { hint: "Count again." }), failed("second")];
  expect(
    resultText(resultOf([section("a", [passed("fine")]), section("b", cases, { handout: "part 2" })])),
  ).toBe(`Tiny · Student 01

    Section       Cases   Points
  ✓ Title of a   1 of 1    1 / 1
  ✗ Title of b   1 of 3    1 / 3

  Score: 2 / 4

── Title of b (handout: part 2) ${"─".repeat(48)}

  ✗ first
  f returned the wrong value.

  To see it yourself, run:
    f(1)

  Expected: 2
  Actual:   3

  Hint: Count again.

  1 more case failed. To see all, add --section b

Shipshape 1.0.0, Python 3.12.0, seed 1, whitespace exact
`);
});

test("a lone section shows every failure", () => {
  expect(prose(resultOf([section("a", [failed("first"), failed("second")])]))).toMatch(/✗ first.*✗ second/);
});

test("a section's own scored failure comes before a blocked or unscored case", () => {
  const cases = [blocked("held up"), failed("trial", wrongValue, { points: 0 }), failed("own")];
  const text = prose(resultOf([section("a", cases), section("add", [passed("fine")])]));
  expect(text.match(/✗ (own|held up|trial)/g)).toEqual(["✗ own"]);
  expect(text).toContain("1 case is run but not scored.");
});

test("a broken method is explained once, and named in the sections that it blocks", () => {
  const text = prose(
    resultOf([section("a", [blocked("x"), blocked("y")]), section("add", [failed("z", crash)])]),
  );
  expect(times(text, crash.reason)).toBe(1);
  expect(text).toContain("could not run, because add failed first. Title of a: 2 cases");
});

test("where the broken method's section is not in the report, a blocked case shows the cause", () => {
  const text = prose(resultOf([section("a", [blocked("x"), blocked("y")])]));
  expect(times(text, crash.reason)).toBe(1);
  expect(text).toContain("This case could not run, because add failed first.");
});

test("a file that does not load is explained once, without a case's hint", () => {
  const sections = ["a", "b", "c"].map((id) =>
    section(id, [failed("x", syntaxError, { hint: "Beside the point." })]),
  );
  const text = prose(resultOf([...sections, section("d", [passed("y")])]));
  expect(times(text, "work.py, line 4")).toBe(1);
  expect(text).toContain(
    "because work.py did not load. Title of a: 1 case Title of b: 1 case Title of c: 1 case",
  );
  expect(text).not.toContain("Beside the point.");
});

test("a cause that holds up every case gets no list of sections", () => {
  const sections = ["a", "b", "c"].map((id) => section(id, [failed("x", syntaxError)]));
  expect(prose(resultOf(sections))).toContain(
    "3 cases could not run, because work.py did not load. Shipshape",
  );
});

test("an error at import is explained once, however many files import the one at fault", () => {
  const importing = (file, actual) => ({ ...syntaxError, reason: `${file} raised an error.`, actual });
  const explanations = (...failures) =>
    times(prose(resultOf(failures.map((one, id) => section(`s${id}`, [failed("x", one)])))), "line 4");
  expect(explanations(importing("work.py", "NameError"), importing("more.py", "NameError"))).toBe(1);
  expect(explanations(importing("work.py", "NameError"), importing("more.py", "ImportError"))).toBe(2);
});

test("hidden cases are counted for students, and shown to staff", () => {
  const cases = [passed("x", { hidden: true }), failed("secret", wrongValue, { hidden: true })];
  const result = resultOf([section("a", cases), section("b", [passed("y")], { withheld: 3 })]);
  expect(prose(result)).toContain("✗ secret (hidden)");
  const text = prose(studentView(result));
  expect(text).toContain("includes 2 hidden cases, of which 1 passed. Not counted here: 3 hidden cases");
  expect(text).toContain("1 hidden case did not pass.");
  expect(text).not.toMatch(/secret|f\(1\)/);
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
