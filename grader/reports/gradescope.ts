import { earnedBy, total } from "../model/points.ts";
import type { CaseResult, Result, SectionResult } from "../model/result.ts";
import { studentView } from "../model/student-view.ts";
import { heldText } from "../policy/holds.ts";
import { printable } from "../support/wording.ts";
import { caseTitle } from "./digest/causes.ts";
import { letterText, sectionTitle, withSections } from "./digest/scores.ts";
import { violationGroups } from "./digest/violations.ts";
import { jsonText } from "./json.ts";
import { caseTexts } from "./text/cause-text.ts";
import { colorsOf } from "./text/lines.ts";
import { resultText, violationLines } from "./text/result-text.ts";

// Gradescope would otherwise read `<Ship object at 0x...>` as a tag.
const SETTINGS = {
  output_format: "text",
  test_output_format: "text",
  test_name_format: "text",
  visibility: "visible",
  stdout_visibility: "hidden",
};

/** Gradescope's `results.json`. Of a hidden case it holds the verdict alone, shown once grades are published. */
export function gradescopeJson(result: Result): string {
  const banned = violationGroups(result)
    .filter(({ kind }) => kind === "zero")
    .map((group) => ({
      number: "0",
      name: group.title,
      status: "failed",
      output: violationLines(group, colorsOf({})).join("\n"),
    }));
  const held = heldText(result);
  const view = studentView(result);
  const summary = withoutHiddenCases(view);
  const texts = new Map([view, summary].flatMap((one) => [...caseTexts(one, colorsOf({}))]));
  const tests = view.sections.flatMap((section, at) =>
    section.cases.map((outcome, index) => ({
      number: `${at + 1}.${index + 1}`,
      ...testOf(section, outcome, texts.get(outcome)),
      ...(held && { score: undefined, max_score: undefined }),
    })),
  );
  // The summary cannot give a letter that hidden cases have a say in.
  const lateLetter = summary === view || held ? undefined : letterText(result);
  const status = result.letter === null ? "failed" : "passed";
  const letters = lateLetter
    ? [{ number: "0", name: printable(lateLetter), status, visibility: "after_published" }]
    : [];
  const output = resultText(summary, { restIn: "the list of tests" });
  const { letter, seed, fingerprint, casesVersion, graderVersion, isolation, files, uncheckedRules } = result;
  return jsonText({
    score: held ? 0 : result.score,
    output: held ? `${held} Until then this 0 is not your grade.\n\n${output}` : output,
    ...SETTINGS,
    extra_data: {
      letter,
      seed,
      fingerprint,
      casesVersion,
      graderVersion,
      isolation,
      files,
      uncheckedRules,
      tampering: result.tampering,
      ...(held && { fault: "held", scoreSoFar: result.score, letter: null }),
    },
    tests: [...banned, ...letters, ...tests],
  });
}

/** A `results.json` for a run that graded nothing. Gradescope demands a score, so the message must say what it means. */
export function gradescopeNotice(message: string, fault: "submission" | "grader"): string {
  return jsonText({ score: 0, output: printable(message), ...SETTINGS, extra_data: { fault }, tests: [] });
}

function testOf(section: SectionResult, outcome: CaseResult, output: string | undefined): object {
  const hasPassed = outcome.status === "passed";
  const points = shareOf(section, outcome);
  return {
    name: printable(`${sectionTitle(section)}: ${caseTitle(outcome)}`),
    ...(outcome.points > 0 && {
      score: outcome.earned ?? (hasPassed ? points : 0),
      max_score: section.extraCredit ? 0 : points,
    }),
    status: hasPassed ? "passed" : "failed",
    ...(!hasPassed && { output }),
    visibility: outcome.hidden ? "after_published" : "visible",
  };
}

// Rounding the running total, and not each case, keeps the sum of a section's cases at exactly its points.
function shareOf({ cases }: SectionResult, outcome: CaseResult): number {
  const upTo = (end: number): number =>
    Math.round(cases.slice(0, end).reduce((sum, { points }) => sum + points, 0) * 1e4);
  const index = cases.indexOf(outcome);
  return (upTo(index + 1) - upTo(index)) / 1e4;
}

// The summary is visible at once, so not even a total may tell how the hidden cases went.
function withoutHiddenCases(result: Result): Result {
  if (!result.sections.some(({ cases }) => cases.some(({ hidden }) => hidden))) return result;
  const sections = result.sections.map((section) => {
    const cases = section.cases.filter(({ hidden }) => !hidden);
    return {
      ...section,
      cases,
      score: total(cases, earnedBy),
      maxScore: total(cases, ({ points }) => points),
      withheld: section.withheld + section.cases.length - cases.length,
    };
  });
  return { ...withSections(result, sections), letter: null, tiers: [] };
}
