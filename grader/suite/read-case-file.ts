import type { Case, Fault, Location, Whitespace } from "../model/assignment.ts";
import { expects } from "../model/expectations.ts";
import type { Judges } from "../model/judge.ts";
import { checksSomething } from "../model/ways.ts";
import { checkSchema } from "./check-schema.ts";
import type { Problem, Report } from "./problem.ts";
import { reportClash } from "./read-expectations.ts";
import { readPattern } from "./read-expected.ts";
import { readFiles, readProgram } from "./read-program.ts";
import { readWays } from "./read-steps.ts";
import { setUpAdder } from "./shared-set-up.ts";
import { withoutTables } from "./tables.ts";
import { plainData } from "./yaml/plain-data.ts";
import { child, itemsOf, locate, textOf, type YamlNode } from "./yaml/tree.ts";

/** One document of a case file. Its cases' `points` are not yet shared out. */
export interface CaseFile {
  section: string;
  at: Location;
  cases: Case[];
  /** The places of those that have a problem. */
  faulty: Location[];
}

/** What `schemas/case-file.schema.json` allows, on a case and, in part, on its file. */
interface CaseData {
  name?: string;
  rule?: string;
  ignoring?: string;
  hint?: string;
  hidden?: boolean;
  weight?: number;
  whitespace?: Whitespace;
  "cpu-seconds"?: number;
  judge?: string;
  with?: unknown;
  test?: string;
  doctest?: string;
  catch?: Fault[];
  script?: string;
  code?: string;
}

/** Reads as much as it can of one document, so that all its problems are reported together. */
export function readCaseFile(written: YamlNode, judges: Judges, report: Report): CaseFile | undefined {
  const problems: Problem[] = [];
  const collect: Report = (problem) => {
    problems.push(problem);
    report(problem);
  };
  const document = withoutTables(written, collect);
  const data = plainData(document, collect) as Partial<CaseData> & { cases: CaseData[] };
  checkSchema("case-file", document, data, collect, judges);

  const nodes = itemsOf(child(document, "cases"));
  for (const ignoring of [document, ...nodes].map((node) => child(node, "ignoring"))) {
    if (ignoring?.kind === "scalar") readPattern(ignoring, collect);
  }
  // Shared code is the first step of each case.
  const shared = child(document, "set-up");
  const withSetUp = setUpAdder(readWays(shared && textOf(shared)?.trim() ? [shared] : [], collect).steps[0]);
  const faulty: Location[] = [];
  const cases = nodes.flatMap((node, index) => {
    const own = data.cases[index];
    if (node.kind !== "map" || !own) return [];
    const nextLine = nodes[index + 1]?.at.line ?? Number.POSITIVE_INFINITY;
    const isSound = (): boolean =>
      !problems.some(({ at }) => at.line === node.at.line || (at.line > node.at.line && at.line < nextLine));
    const testCase = readCase(
      node,
      { hidden: data.hidden, whitespace: data.whitespace, rule: data.rule, ignoring: data.ignoring, ...own },
      judges,
      withSetUp,
      isSound,
      collect,
    );
    if (!isSound()) faulty.push(testCase.at);
    return testCase;
  });
  const section = child(document, "section");
  return section && { section: textOf(section) ?? "", at: section.at, cases, faulty };
}

function readCase(
  node: YamlNode,
  data: CaseData,
  judges: Judges,
  withSetUp: ReturnType<typeof setUpAdder>,
  isSound: () => boolean,
  report: Report,
): Case {
  const { name = data.test ?? data.doctest ?? "", hint, hidden = false, weight = 1, whitespace } = data;
  const base = {
    name,
    rule: data.rule,
    hint,
    hidden,
    weight,
    points: 0,
    whitespace,
    ignoring: data.ignoring,
    cpuSeconds: data["cpu-seconds"],
    files: readFiles(child(node, "files"), report),
    at: node.at,
  };
  const reportUnfinished = (fix: string): void => {
    if (isSound())
      report({ at: node.at, message: `The case "${name}" expects nothing.`, fix, unfinished: true });
  };
  if (data.name === undefined && name === "")
    report({ at: node.at, message: 'This case has no "name".', fix: "Say what correct code does here." });
  if (isSound()) checkKind(node, report);

  if (data.judge !== undefined) {
    const options = data.with ?? {};
    const mistakes = isSound() ? (judges[data.judge]?.problems?.(options) ?? []) : [];
    for (const { path, ...problem } of mistakes)
      report({ at: locate(node, ["with", ...path]).at, ...problem });
    return { ...base, kind: "judge", judge: data.judge, options };
  }
  const test = { ...base, kind: "test", runner: "unittest", path: "", id: "" } as const;
  if (data.catch !== undefined) return { ...test, faults: isSound() ? data.catch : [] };
  if (data.doctest !== undefined) return { ...test, runner: "doctest", id: String(data.doctest) };
  if (data.test !== undefined) {
    const [path = "", ...names] = String(data.test).split("::");
    return { ...test, path, id: names.join("::") };
  }
  if (data.script !== undefined) {
    const program = readProgram(node, report);
    if (!expects(program) && (program.dialogue ?? program.writes ?? program.exit) === undefined)
      reportUnfinished('Add "prints", or run "shipshape cases record".');
    return { ...base, kind: "script", script: data.script, code: data.code, ...program };
  }
  const { steps, either } = withSetUp(readWays(itemsOf(child(node, "steps")), report));
  if (!steps.some(checksSomething)) {
    reportUnfinished('Add "returns", "prints" or "raises" to a "run" step, or run "shipshape cases record".');
  }
  return { ...base, kind: "steps", steps, either };
}

function checkKind(node: YamlNode, report: Report): void {
  const [kind, other] = ["steps", "script", "test", "doctest", "catch", "judge"].filter((key) =>
    child(node, key),
  );
  const message = 'A case needs exactly one of "steps", "script", "test", "doctest", "catch" and "judge".';
  if (!kind || other)
    report({ at: node.at, message, fix: 'Most cases have "steps": a list of lines to run.' });
  else if (kind !== "steps" && kind !== "script") reportClash(node, [kind, "files"], report);
}
