import type { CaseResult, Result, SectionResult } from "../model/result.ts";
import { studentView } from "../model/student-view.ts";
import { caseTitle } from "./digest/failures.ts";
import { violationGroups } from "./digest/violations.ts";
import { type Html, html as xml } from "./html/html.ts";
import { caseText } from "./text/failure-text.ts";
import { colorsOf } from "./text/lines.ts";
import { violationLines } from "./text/result-text.ts";

interface Test {
  name: string;
  verdict?: { element: "failure" | "error" | "skipped"; text: string };
}

/** A JUnit report as GitLab reads it. Students see it, so of a hidden case it holds the verdict alone. */
export function junitXml(result: Result): string {
  const rules = violationGroups(result)
    .filter(({ kind }) => kind !== "waived")
    .map((group): Test => {
      const text = violationLines(group, colorsOf({})).join("\n");
      return { name: group.title, verdict: { element: group.kind === "zero" ? "failure" : "skipped", text } };
    });
  const suites = [
    ...(rules.length > 0 ? [{ number: 0, title: "Course rules", tests: rules }] : []),
    ...studentView(result).sections.map((section, index) => ({
      number: index + 1,
      title: section.title,
      tests: section.cases.map((outcome) => testOf(section, outcome)),
    })),
  ];
  const body = suites.map(({ number, title, tests }) => {
    // GitLab keeps only the first of two tests whose names match, and has ignored punctuation in matching them.
    // The student pack's test_checker.py finds each case by this id.
    const cases = tests.map((test, index) => testXml(title, `s${number}c${index + 1}`, test));
    return xml`  <testsuite name="${title}" ${countsXml(tests)}>\n${cases}  </testsuite>\n`;
  });
  return xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${result.title}" ${countsXml(suites.flatMap(({ tests }) => tests))}>
${body}</testsuites>
`.markup;
}

// A case is red exactly when it cost points, so one that ran out of time is no "skipped" and one of weight 0 is.
function testOf(section: SectionResult, outcome: CaseResult): Test {
  const name = caseTitle(outcome);
  if (outcome.status === "passed") return { name };
  const element = outcome.points === 0 ? "skipped" : outcome.status === "failed" ? "failure" : "error";
  return { name, verdict: { element, text: caseText(section, outcome) } };
}

function testXml(suite: string, id: string, { name, verdict }: Test): Html {
  const opening = xml`    <testcase classname="${suite}" name="${id} ${name}"`;
  if (!verdict) return xml`${opening}/>\n`;
  const { element, text } = verdict;
  const message = text.split("\n\n", 1)[0]?.replaceAll("\n", " ");
  return xml`${opening}>\n      <${element} message="${message}">${text}</${element}>\n    </testcase>\n`;
}

function countsXml(tests: Test[]): Html {
  const count = (element: string): number =>
    tests.filter(({ verdict }) => verdict?.element === element).length;
  return xml`tests="${tests.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
}
