import type { Assignment, Case, Section } from "../model/assignment.ts";
import type { Judges } from "../model/judge.ts";
import { contentOf, type FileContent, type Files, toText } from "../support/files.ts";
import { suggestName } from "../support/wording.ts";
import { caseDocuments, testFilesIn } from "./case-documents.ts";
import { checkCases } from "./check-section.ts";
import { decodeText } from "./decode-text.ts";
import { withVersionsToCatch } from "./faults.ts";
import { withVersions } from "./fingerprint.ts";
import { MANIFEST_NAMES } from "./folder-layout.ts";
import { withCalls } from "./name-calls.ts";
import type { Problem, Report } from "./problem.ts";
import { type CaseFile, readCaseFile } from "./read-case-file.ts";
import { readManifest } from "./read-manifest.ts";
import { readPackages } from "./read-packages.ts";
import { checkEarnable, checkRulesOfCases, withCases } from "./share-points.ts";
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
export function parseAssignment(files: Files, judges: Judges = {}): ParsedAssignment {
  const problems: Problem[] = [];
  const seen = new Set<string>();
  const report: Report = (problem) => {
    // A table or an anchor can repeat one line many times.
    const key = JSON.stringify(problem);
    if (!seen.has(key)) problems.push(problem);
    seen.add(key);
  };
  const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));

  const document = readManifestDocument(files, report);
  const namesUnder = (key: string): string[] =>
    itemsOf(child(document, key)).flatMap((node) => textOf(node) ?? []);
  const packages = readPackages(namesUnder("packages"), new Map(sorted));
  const written = document && readManifest(document, readProvided(sorted, report), report);
  const manifest = written && { ...written, ...(packages && { packages }) };
  const documents = caseDocuments(new Map(sorted), namesUnder("exclude"), report).map(
    (caseDocument) => caseDocument && readCaseFile(caseDocument, judges, report),
  );
  if (!manifest) return { problems };

  const testFiles = testFilesIn(sorted);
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
    if (section.byHand) {
      const message = `The section "${section.id}" is marked by hand, so it can have no cases.`;
      for (const { at } of caseFiles.filter((caseFile) => caseFile.section === section.id))
        report({ at, message, fix: "Move them to another section." });
      return section;
    }
    const cases = withVersionsToCatch(casesOf(section, caseFiles), section, manifest, files, report);
    const filled = withCases(section, cases);
    checkCases(filled.cases, manifest, judges, report);
    checkRulesOfCases(filled, report);
    if (allArePlaced)
      checkEarnable(filled, (...path) => locate(document, ["sections", index, ...path]).at, report);
    return filled;
  });
  const sections = withCalls(filledSections, manifest, files).map(withDefaultCovers);
  const tests = carriedTests(sections, testFiles, report);

  const assignment = {
    ...withVersions({ ...manifest, sections, tests }),
    givenAsserts: assertsOfStarter(sorted),
    judges,
  };
  if (problems.every(({ unfinished }) => unfinished)) return { assignment, problems };
  const soundFiles = caseFiles.map((caseFile) => ({
    ...caseFile,
    cases: caseFile.soundCases.filter(({ kind }) => kind !== "test"),
  }));
  const soundSections = manifest.sections.map((section) =>
    withCases(section, section.byHand ? [] : casesOf(section, soundFiles)),
  );
  return { soundPart: { ...assignment, sections: withCalls(soundSections, manifest, files) }, problems };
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

function readProvided(files: readonly [string, Uint8Array][], report: Report): Assignment["provided"] {
  const provided = files.filter(([path]) => path.startsWith("provided/"));
  // Text gets plain line ends. What is not text, such as a picture, stays as it is.
  const read = (path: string, bytes: Uint8Array): FileContent =>
    path.endsWith(".py")
      ? (decodeText(path, bytes, report) ?? "")
      : (decodeText(path, bytes, () => {}) ?? contentOf(bytes));
  return Object.fromEntries(
    provided.map(([path, bytes]) => [path.slice("provided/".length), read(path, bytes)]),
  );
}

function assertsOfStarter(files: readonly [string, Uint8Array][]): string[] {
  const starters = files.filter(([path]) => /^starter\/.*\.py$/.test(path));
  return starters.flatMap(([, bytes]) => toText(bytes).match(/(?<=^[ \t]*)assert\b.*\S/gm) ?? []);
}

function casesOf({ id }: Section, caseFiles: readonly CaseFile[]): Case[] {
  return caseFiles.filter(({ section }) => section === id).flatMap(({ cases }) => cases);
}

/** Gives each section that has no `covers` the call that its title names, if its cases make that call. */
function withDefaultCovers(section: Section): Section {
  const named = section.title.replace(/\(.*\)$/, "").replace(/\.__init__$/, "");
  const isCalled = section.cases.some(
    (testCase) => testCase.kind === "steps" && testCase.steps.some(({ calls }) => calls === named),
  );
  return section.covers.length === 0 && isCalled ? { ...section, covers: [named] } : section;
}
