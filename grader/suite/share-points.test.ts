import { describe, expect, test } from "vitest";
import { hasFullMarks, pointsToCome } from "../model/points.ts";
import { publicPart } from "../model/public-part.ts";
import { studentView } from "../model/student-view.ts";
import { TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { gradeTiny } from "../testing/tiny-work.ts";
import { parse, problemsOf } from "./fixtures/parse.ts";

const RULES = `${TINY_MANIFEST}    rules:
      - { id: small, title: handles small numbers, points: 4, hint: Try 1. }
      - { id: large, title: handles large numbers, points: 3, hint: Try 1000. }
`;
const entry = (name, extra, value = 1) =>
  `  - { name: ${name}, ${extra}, steps: [{ run: f(), returns: ${value} }] }\n`;
const file = (...entries) => `section: only\ncases:\n${entries.join("")}`;
const CASES = [
  entry("a", "rule: small, weight: 3"),
  entry("b", "rule: small, hint: My own.", 2),
  entry("c", "rule: large, hidden: true", 2),
  entry("d", "weight: 1"),
];

describe("rules", () => {
  const files = { "assignment.yaml": RULES, "a.yaml": file(...CASES) };
  const summary = (given) =>
    parse(given).assignment.sections[0].cases.map(({ name, points, hint }) => `${name} ${points} ${hint}`);

  test("a rule's cases share its points, and the others share the rest", () => {
    expect(summary(files)).toEqual(["a 3 Try 1.", "b 1 My own.", "d 3 undefined", "c 3 Try 1000."]);
  });

  test("a case file that knows nothing of the rules still counts where they leave no points", () => {
    const cases = [entry("a", "rule: small, weight: 2"), entry("b", "rule: large"), entry("d", "weight: 1")];
    const given = { "assignment.yaml": RULES.replace("points: 4", "points: 7"), "a.yaml": file(...cases) };
    expect(summary(given)).toEqual(["a 5.25 Try 1.", "b 2.25 Try 1000.", "d 2.5 undefined"]);
  });

  test("a new case moves no other rule's points", () => {
    const more = { ...files, "b.yaml": `rule: large\n${file(entry("e", "weight: 2"))}` };
    expect(summary(more)).toEqual([
      "a 3 Try 1.",
      "b 1 My own.",
      "d 3 undefined",
      "e 2 Try 1000.",
      "c 1 Try 1000.",
    ]);
  });

  test("a result scores each rule, and the student learns no more of a hidden one than its title", async () => {
    const result = studentView(await gradeTiny(files, "def f():\n    return 1\n"));
    expect(result.sections[0].rules.map(({ id, score, maxScore }) => `${id} ${score}/${maxScore}`)).toEqual([
      "small 3/4",
      "large 0/3",
    ]);
    expect(JSON.stringify([result, publicPart(parse(files).assignment)])).not.toContain("Try 1000");
  });

  test.each([
    [RULES.replace("points: 4", "points: 8"), CASES, 'add up to 11, but the section "only" has 10'],
    [RULES, CASES.slice(0, 3), "leave 3 of its points"],
    [RULES, CASES.slice(2), 'The rule "small" has no scored case'],
    [RULES, [...CASES, entry("e", "rule: smal")], 'Did you mean "small"?'],
    [RULES.replace("id: large", "id: small"), CASES, 'The id "small" is used twice'],
  ])("points that cannot be shared are a problem: %#", (manifest, cases, problem) => {
    expect(problemsOf({ "assignment.yaml": manifest, "a.yaml": file(...cases) })).toContain(problem);
  });
});

describe("sections marked by hand", () => {
  const DESIGN = `  - id: design
    title: Design
    points: 5
    by-hand:
      rubric:
        - { id: care, title: Care, points: 3 }
        - { id: effort, title: Effort, points: 2 }
`;

  test("their points count in the maximum, and are still to come", async () => {
    const files = { "assignment.yaml": TINY_MANIFEST + DESIGN, "a.yaml": file(CASES[3]) };
    const result = await gradeTiny(files, "def f():\n    return 1\n");
    expect([result.score, result.maxScore, pointsToCome(result), hasFullMarks(result)]).toEqual([
      10,
      15,
      5,
      true,
    ]);
    expect(result.sections[1].byHand.rubric[0]).toEqual({ id: "care", title: "Care", maxScore: 3 });
  });

  test("only they can do without files", () => {
    const head = "format: 1\nid: a\ntitle: A\nsections:\n";
    expect(problemsOf({ "assignment.yaml": head + DESIGN })).toBe("");
    expect(problemsOf({ "assignment.yaml": `${head}  - { id: a, title: A, points: 1 }` })).toContain(
      'has no "files"',
    );
  });

  test.each([
    [DESIGN.replace("points: 2", "points: 1"), "only", "add up to 4"],
    [`${DESIGN}    file: design.pdf\n`, "only", 'Indent it to stand under "by-hand"'],
    [DESIGN, "design", "marked by hand, so it can have no cases"],
  ])("a mistake in one is a problem: %#", (design, section, problem) => {
    const files = {
      "assignment.yaml": TINY_MANIFEST + design,
      "a.yaml": file(CASES[3]).replace("only", section),
    };
    expect(problemsOf(files)).toContain(problem);
  });
});
