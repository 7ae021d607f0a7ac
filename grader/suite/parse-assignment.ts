import type { Assignment, Section } from "../model/assignment.ts";
import type { Judges } from "../model/judge.ts";
import { contentOf, type FileContent, type Files, toText } from "../support/files.ts";
import { suggestName } from "../support/wording.ts";
import { mapCases } from "./all-cases.ts";
import { caseDocuments, testFilesIn } from "./case-documents.ts";
import { decodeText } from "./decode-text.ts";
import { withVersionsToCatch } from "./faults.ts";
import { withVersions } from "./fingerprint.ts";
import { filesIn, MANIFEST_NAMES } from "./folder-layout.ts";
import { withCalls } from "./name-calls.ts";
import { type Problem, type Report, reporterTo } from "./problem.ts";
import { readCaseFile } from "./read-case-file.ts";
import { readManifest } from "./read-manifest.ts";
import { readPackages } from "./read-packages.ts";
import { checkEarnable, withCases } from "./share-points.ts";
import { carriedTests, testFinder } from "./test-files.ts";
import { readDocuments } from "./yaml/read-documents.ts";
import { child, itemsOf, locate, textOf, type YamlNode } from "./yaml/tree.ts";

/** What came of reading an assignment's folder. */
export interface ParsedAssignment {
  /** Present if there is no problem, or none but `unfinished` ones. */
  assignment?: Assignment;
  /** Where there are other problems: the assignment with only the cases that are free of them. Never grade by it. */
  soundPart?: Assignment;
  problems: Problem[];
}

/** Reads and checks an assignment's folder, and gives all its problems at once. */
export function parseAssignment(folder: Files, judges: Judges = {}): ParsedAssignment {
  const problems: Problem[] = [];
  const report = reporterTo(problems);
  const files = new Map([...folder].sort(([a], [b]) => (a < b ? -1 : 1)));

  const document = readManifestDocument(files, report);
  const namesUnder = (key: string): string[] =>
    itemsOf(child(document, key)).flatMap((node) => textOf(node) ?? []);
  const packages = readPackages(namesUnder("packages"), files);
  const written = document && readManifest(document, readProvided(files, report), report);
  const manifest = written && { ...written, ...(packages && { packages }) };
  const documents = caseDocuments(files, namesUnder("exclude"), report).map(
    (caseDocument) => caseDocument && readCaseFile(caseDocument, judges, report),
  );
  if (!manifest) return { problems };

  const testFiles = testFilesIn(files);
  const withTest = testFinder(manifest, files, testFiles, report);
  const caseFiles = documents.flatMap((one) => (one ? { ...one, cases: one.cases.map(withTest) } : []));
  const ids = manifest.sections.map(({ id }) => id);
  const strays = caseFiles.filter(({ section }) => !ids.includes(section));
  for (const { section, at } of strays) {
    report({ at, message: `Unknown section "${section}".`, fix: suggestName(section, ids) });
  }
  // A section's cases may well be in the file that could not be placed.
  const allArePlaced = strays.length === 0 && caseFiles.length === documents.length;
  const filledSections = manifest.sections.map((section, index) => {
    const own = caseFiles.filter((caseFile) => caseFile.section === section.id);
    const message = `The section "${section.id}" is marked by hand, so it can have no cases.`;
    for (const { at } of section.byHand ? own : [])
      report({ at, message, fix: "Move them to another section." });
    if (section.byHand) return section;
    const written = own.flatMap(({ cases }) => cases);
    const filled = withCases(section, withVersionsToCatch(written, section, manifest, files, report));
    checkCases(filled, manifest, judges, report);
    if (allArePlaced)
      checkEarnable(filled, (...path) => locate(document, ["sections", index, ...path]).at, report);
    return filled;
  });
  const sections = withCalls(filledSections, manifest, files).map(withDefaultCovers);
  const tests = carriedTests(sections, testFiles, report);

  const assignment = {
    ...withVersions({ ...manifest, sections, tests }),
    givenAsserts: assertsOfStarter(files),
    judges,
  };
  if (problems.every(({ unfinished }) => unfinished)) return { assignment, problems };
  const faulty = new Set(caseFiles.flatMap((caseFile) => caseFile.faulty));
  const soundPart = mapCases(assignment, (one) => (one.kind === "test" || faulty.has(one.at) ? [] : one));
  return { soundPart, problems };
}

/** Reports repeated names among a section's cases, and what a case names that the assignment lacks. */
function checkCases(
  { id, cases, rules = [] }: Section,
  { files, provided, imports }: Pick<Assignment, "files" | "provided" | "imports">,
  judges: Judges,
  report: Report,
): void {
  const [ruleIds, firsts] = [
    rules.map((rule) => rule.id),
    new Map(cases.toReversed().map((one) => [one.name, one])),
  ];
  for (const one of cases) {
    const refuse = (message: string, fix: string): void => report({ at: one.at, message, fix });
    const first = firsts.get(one.name) ?? one;
    if (first !== one)
      refuse(
        `The name "${one.name}" is already used in this section, at ${first.at.file}:${first.at.line}.`,
        "Give each case a name of its own.",
      );
    if (one.rule !== undefined && !ruleIds.includes(one.rule)) {
      const fix = ruleIds[0]
        ? suggestName(one.rule, ruleIds)
        : 'Add "rules" to the section in assignment.yaml.';
      refuse(`The section "${id}" has no rule "${one.rule}".`, fix);
    }
    for (const needed of (one.kind === "judge" && judges[one.judge]?.needs) || []) {
      const fix = `In assignment.yaml, add ${needed} to "imports", under the provided file that defines it.`;
      if (!Object.values(imports).flat().includes(needed))
        refuse(`This case's judge needs the name ${needed}.`, fix);
    }
    if (
      one.kind === "script" &&
      one.code === undefined &&
      !files.includes(one.script) &&
      !(one.script in provided)
    )
      refuse(
        `The script ${one.script} is neither provided nor handed in.`,
        'Put its text under "code", or put the file in provided/.',
      );
  }
}

function readManifestDocument(files: Files, report: Report): YamlNode | undefined {
  const [file = "assignment.yaml", twin] = MANIFEST_NAMES.filter((name) => files.has(name));
  const at = { file, line: 1, column: 1 };
  if (twin) report({ at, message: `Both ${file} and ${twin} exist.`, fix: "Remove one of them." });
  const documents = readDocuments(file, files.get(file) ?? new Uint8Array(), report);
  if (documents?.length === 0) {
    report({ at, message: "This file is missing or empty.", fix: 'Start one with "shipshape cases init".' });
  }
  const second = documents?.[1];
  if (second)
    report({ at: second.at, message: "A second document starts here.", fix: 'Remove the "---" above it.' });
  return documents?.[0];
}

/** Text gets plain line ends. What is not text, such as a picture, stays as it is. */
function readProvided(files: Files, report: Report): Assignment["provided"] {
  const read = (path: string, bytes: Uint8Array): FileContent =>
    decodeText(`provided/${path}`, bytes, path.endsWith(".py") ? report : () => {}) ?? contentOf(bytes);
  return Object.fromEntries(
    [...filesIn(files, "provided/")].map(([path, bytes]) => [path, read(path, bytes)]),
  );
}

function assertsOfStarter(files: Files): string[] {
  const starters = [...files].filter(([path]) => /^starter\/.*\.py$/.test(path));
  return starters.flatMap(([, bytes]) => toText(bytes).match(/(?<=^[ \t]*)assert\b.*\S/gm) ?? []);
}

/** Gives each section that has no `covers` the call that its title names, if its cases make that call. */
function withDefaultCovers(section: Section): Section {
  const named = section.title.replace(/\(.*\)$/, "").replace(/\.__init__$/, "");
  const isCalled = section.cases.some(
    (testCase) => testCase.kind === "steps" && testCase.steps.some(({ calls }) => calls === named),
  );
  return section.covers.length === 0 && isCalled ? { ...section, covers: [named] } : section;
}
