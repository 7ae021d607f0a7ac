import type { CaseResult, Result, SectionResult } from "../model/result.ts";
import { studentView } from "../model/student-view.ts";
import { heldText } from "../policy/holds.ts";
import { caseTitle, causesTitle } from "./digest/causes.ts";
import { sectionTitle } from "./digest/scores.ts";
import { violationGroups } from "./digest/violations.ts";
import { type Content, type Html, html as xml } from "./html/html.ts";
import { caseTexts, causesLines } from "./text/cause-text.ts";
import { colorsOf } from "./text/lines.ts";
import { violationLines } from "./text/result-text.ts";

interface Test {
  name: string;
  verdict?: { element: "failure" | "error" | "skipped"; text: string };
}

/** A JUnit report as GitLab reads it. Students see it, so of a hidden case it holds the verdict alone. */
export function junitXml(result: Result): string {
  const view = studentView(result);
  const texts = caseTexts(view, colorsOf({}));
  const rules = violationGroups(result)
    .filter(({ kind }) => kind !== "waived")
    .map((group): Test => {
      const text = violationLines(group, colorsOf({})).join("\n");
      return { name: group.title, verdict: { element: group.kind === "zero" ? "failure" : "skipped", text } };
    });
  const held = heldText(result);
  if (held) rules.push({ name: "The score waits for staff", verdict: { element: "failure", text: held } });
  const suites = [
    ...(rules.length > 0 ? [{ number: 0, title: "Course rules", tests: rules }] : []),
    ...view.sections.map((section, index) => ({
      number: index + 1,
      title: sectionTitle(section),
      tests: section.cases.map((outcome) => testOf(section, outcome, texts.get(outcome))),
    })),
  ];
  const body = suites.map(({ number, title, tests }, at) => {
    // GitLab keeps only the first of two tests whose names match, and has ignored punctuation in matching them.
    // The student pack's test_checker.py finds each case by this id.
    const cases = tests.map((test, index) => testXml(title, `s${number}c${index + 1}`, test));
    return xml`  <testsuite name="${title}" ${countsXml(tests)}>\n${at === 0 && [versionXml(view), causesXml(view)]}${cases}  </testsuite>\n`;
  });
  return xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${result.title}" ${countsXml(suites.flatMap(({ tests }) => tests))}>
${body}</testsuites>
`.markup;
}

function versionXml({ casesVersion }: Result): Content {
  return (
    casesVersion &&
    xml`    <properties><property name="casesVersion" value="${casesVersion}"/></properties>\n`
  );
}

// It is no test, so that the counts stay those of the cases. GitLab shows only a case's own text, which names its cause.
function causesXml(view: Result): Content {
  const { length } = view.causes;
  const lines = causesLines(view, "first", "look at the failed tests.", colorsOf({}));
  return length > 0 && xml`    <system-out>${[causesTitle(length), "", ...lines].join("\n")}</system-out>\n`;
}

// A case is red exactly when it cost points, so one that ran out of time is no "skipped".
// One of weight 0 is, and so is extra credit.
function testOf({ extraCredit }: SectionResult, outcome: CaseResult, text = ""): Test {
  const name = caseTitle(outcome);
  if (outcome.status === "passed") return { name };
  const element =
    outcome.points === 0 || extraCredit ? "skipped" : outcome.status === "failed" ? "failure" : "error";
  return { name, verdict: { element, text } };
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
