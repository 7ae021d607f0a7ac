// The rules in assignment.yaml that can be read off the cases themselves, so that a new case cannot break them.
import { describe, expect, test } from "vitest";
import { loadAssignment } from "../../grader/library/assignments.ts";
import type { Step } from "../../grader/model/assignment.ts";

const { sections } = await loadAssignment("board-ship");
const cases = sections.flatMap(({ id, cases }) =>
  cases.map((testCase) => ({ ...testCase, section: id, steps: "steps" in testCase ? testCase.steps : [] })),
);
type SuiteCase = (typeof cases)[number];

const sectionsWith = (matches: (step: Step) => boolean) => [
  ...new Set(cases.filter(({ steps }) => steps.some(matches)).map(({ section }) => section)),
];
const namesOf = (matches: (testCase: SuiteCase) => boolean) => cases.filter(matches).map(({ name }) => name);
const readsOutput = (step: Step) => step.prints !== undefined || step.printsContaining !== undefined;
const rotates = (step: Step) => step.calls === "Ship.rotate";
const isRefusal = (step: Step) => step.raises === "AssertionError";

test("every step's method is known, so the rules below see them all", () => {
  const unknown = cases.flatMap(({ steps }) => steps).filter((step) => step.calls === undefined);
  expect(unknown.map(({ statement }) => statement.source).filter((line) => !/^shape\b/.test(line))).toEqual(
    [],
  );
});

describe("one bug is charged once", () => {
  test("only rotate and the Tetris game rotate", () => {
    const elsewhere = cases.filter(({ section, steps }) => section !== "rotate" && steps.some(rotates));
    expect(elsewhere.map(({ rule }) => rule)).toEqual(["tetris"]);
  });

  test("only attempt-move reads the wording of a result", () => {
    expect(sectionsWith((step) => step.calls === "Board.attempt_move" && !!step.returns)).toEqual([
      "attempt-move",
    ]);
  });

  test("only board-print-large uses a size above 9", () => {
    expect(sectionsWith((step) => /Board\(\d\d/.test(step.statement.source))).toEqual(["board-print-large"]);
  });

  test("only the printing sections and whole games need a printed board", () => {
    expect(sectionsWith((step) => step.calls === "Board.print" && readsOutput(step))).toEqual([
      "board-print",
      "board-print-large",
      "full-game",
    ]);
  });

  test("three cases are strict about whitespace", () => {
    const isStrict = ({ whitespace = "exact", steps }: SuiteCase) =>
      whitespace === "exact" && steps.some((step) => readsOutput(step) && step.prints !== "");
    expect(cases.filter(isStrict).map(({ section }) => section)).toEqual([
      "board-print",
      "board-print-large",
      "ship-print",
    ]);
  });

  test("one case shoots at a board that has not been printed", () => {
    const shootsFirst = ({ steps }: SuiteCase) =>
      steps.find(({ calls }) => calls === "Board.print" || calls === "Board.attempt_move")?.calls ===
      "Board.attempt_move";
    expect(namesOf(shootsFirst)).toEqual(["a shot works before the board has been printed"]);
  });
});

describe("a case that expects an assert", () => {
  test("first shows a legal call of the same method", () => {
    const lacksLegalCall = ({ steps }: SuiteCase) =>
      steps.some(
        (refused) =>
          isRefusal(refused) &&
          !steps.some((step) => step.calls === refused.calls && !step.setUp && !isRefusal(step)),
      );
    expect(namesOf(lacksLegalCall)).toEqual([]);
  });

  test("ends there, since the handout leaves the state after it open", () => {
    expect(namesOf(({ steps }) => steps.slice(0, -1).some(isRefusal))).toEqual([]);
  });
});

test("a very large board has time for a search of every square, for every square", () => {
  const isVeryLarge = ({ steps }: SuiteCase) =>
    steps.some(({ statement }) => /Board\([4-9]\d\)/.test(statement.source));
  expect(cases.filter(isVeryLarge).map(({ cpuSeconds }) => cpuSeconds)).toEqual([15]);
});

test("every case belongs to a rule", () => {
  expect(namesOf(({ rule }) => rule === undefined)).toEqual([]);
});

test("every public case has a hint, and every section has hidden cases", () => {
  expect(namesOf(({ hidden, hint }) => !hidden && !hint)).toEqual([]);
  expect(sections.filter(({ cases }) => !cases.some(({ hidden }) => hidden))).toEqual([]);
});
