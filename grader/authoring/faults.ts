// `cases faults`: the faulty versions that a student's tests are to catch.
import { DEFAULT_SEED } from "../engine/context.ts";
import { errorLine } from "../engine/explain/evidence.ts";
import { firstFailure, runOn, withoutStudentTests } from "../engine/student-tests.ts";
import type { Assignment, Fault, Section, TestCase } from "../model/assignment.ts";
import type { Runner } from "../runners/protocol.ts";
import { rightVersion } from "../suite/faults.ts";
import { UsageError } from "../support/errors.ts";
import { toText } from "../support/files.ts";
import { type Mutant, makeMutants } from "./audit/make-mutants.ts";
import { sampleFiles } from "./audit/sample-edits.ts";
import { readSamples } from "./audit/samples.ts";
import { readSettings } from "./audit/settings.ts";
import { assignmentSoFar, type Folder, modelSolution } from "./folder.ts";
import { type NewFile, sectionNamed } from "./new-cases.ts";

type Version = Record<string, string>;

interface Candidate {
  name: string;
  files: Version;
}

/** The new case file, and the names of the bugs that were left out because the model tests miss them. */
export async function faultCases(
  folder: Folder,
  runner: Runner,
  { section: id, count = 20 }: { section?: string; count?: number },
): Promise<{ file: NewFile; missed: string[] }> {
  const assignment = assignmentSoFar(folder);
  const section = id === undefined ? sectionOfTests(assignment) : sectionNamed(assignment, id);
  const path = section.file;
  const right = rightVersion(assignment, folder.files, path);
  const setting = { assignment, submission: modelSolution(assignment, folder), seed: DEFAULT_SEED };
  const runnerName = assignment.packages?.names.includes("pytest") ? "pytest" : "unittest";
  const testCase = { kind: "test", runner: runnerName, path } as TestCase;
  const answer = setting.submission.files.has(path) && (await runOn(right, setting, testCase, runner));
  if (!answer)
    throw new UsageError(`Write model tests in solution/${path}, to show that each bug can be caught.`);
  const broken = firstFailure(answer);
  if (broken || !answer.tests?.some((test) => test.id !== "")) {
    const why = broken
      ? `${broken.id || "it"} fails${broken.error ? `: ${errorLine(broken.error)}` : ""}`
      : "it has no test";
    const fix = runnerName === "pytest" ? "" : '\nFor pytest, run "shipshape cases vendor --add pytest".';
    throw new UsageError(`solution/${path} must pass under ${runnerName}, but ${why}.${fix}`);
  }

  const samples = await samplesOf(folder, assignment, right);
  const [cases, missed]: [NewFile["cases"], string[]] = [[], []];
  for (const { name, files } of samples.length > 0 ? samples : mutantsOf(folder, assignment, right)) {
    if (samples.length === 0 && cases.length === count) break;
    const failed = firstFailure(await runOn({ ...right, ...files }, setting, testCase, runner));
    // A mutant that hangs or cannot be imported fails any test at all.
    if (!failed) missed.push(name);
    else if (samples.length > 0 || (failed.status && failed.id !== ""))
      cases.push({
        name,
        catch: Object.entries(files).map(([file, text]) => faultOf(file, right[file] ?? "", text)),
      });
  }
  if (cases.length === 0)
    throw new UsageError(`solution/${path} catches no faulty version. Add tests to it.`);
  const comment = `Faulty versions for students' tests to catch, from ${samples.length > 0 ? "the samples" : "mutants of the model solution"}.`;
  return { file: { stem: `${section.id}-faults`, comment, section, cases }, missed };
}

function sectionOfTests({ sections }: Assignment): Section {
  const [section, other] = sections.filter(({ file }) => /(^|\/|_)tests?(_\w+)?\.py$/.test(file));
  if (section && !other) return section;
  throw new UsageError(
    'Name the section with --section. Its "file" is the file of tests that students hand in.',
  );
}

/** The samples that have one known bug and can be run. */
async function samplesOf(folder: Folder, assignment: Assignment, right: Version): Promise<Candidate[]> {
  const samples = readSamples(
    folder,
    readSettings(folder.files, assignment, () => {}),
    assignment,
  );
  const candidates: Candidate[] = [];
  for (const [name, { section, bug = name, blocks }] of samples ? samples.bugs : []) {
    if (!samples || section === undefined || blocks) continue;
    const texts = [...(await sampleFiles(samples.path, samples.bugs, name))].map(
      ([file, bytes]) => [file, toText(bytes).replaceAll(/\r\n?/g, "\n")] as const,
    );
    const changed = texts.filter(([file, text]) => Object.hasOwn(right, file) && right[file] !== text);
    if (changed.length > 0)
      candidates.push({ name: bug.replace(/\.$/, ""), files: Object.fromEntries(changed) });
  }
  return candidates;
}

/** The mutants, with each function and kind of bug once before any comes again. */
function mutantsOf(folder: Folder, assignment: Assignment, right: Version): Candidate[] {
  const modelled = Object.keys(right).filter((file) => folder.files.has(`solution/${file}`));
  const mutants = (modelled.length > 0 ? modelled : Object.keys(right)).flatMap((file) =>
    makeMutants(file, right[file] ?? ""),
  );
  // The name of a helper is the model solution's own.
  const given = [...folder.files].flatMap(([path, bytes]) =>
    /^(starter|provided)\/.*\.py$/.test(path) ? toText(bytes) : [],
  );
  const called = withoutStudentTests(assignment.sections).flatMap(({ covers }) => covers);
  const known = new Set([...given, ...called].join(" ").match(/\w+/g));
  const placeOf = ({ key }: Mutant): string =>
    key.in.split(".").every((name) => known.has(name)) ? key.in : key.file;
  const seen = new Map<string, number>();
  const next = (group: string): number => seen.set(group, (seen.get(group) ?? 0) + 1).get(group) ?? 0;
  return mutants
    .map((mutant) => ({ mutant, round: next(`${mutant.key.in} ${mutant.kind}`) }))
    .map((one) => ({ ...one, turn: next(`${one.round} in ${one.mutant.key.in}`) }))
    .sort((a, b) => a.round - b.round || a.turn - b.turn)
    .map(({ mutant }) => ({
      name: `${mutant.kind} in ${placeOf(mutant)}`,
      files: { [mutant.key.file]: mutant.source },
    }));
}

/** The fewest whole lines that hold the change, and stand only once in the file. */
function faultOf(file: string, before: string, after: string): Fault {
  const [old, changed] = [before.split("\n"), after.split("\n")];
  const most = Math.min(old.length, changed.length) - 1;
  let [head, tail] = [0, 0];
  while (head < most && old[head] === changed[head]) head++;
  while (head + tail < most && old.at(-tail - 1) === changed.at(-tail - 1)) tail++;
  const part = (lines: string[]): string => lines.slice(head, lines.length - tail).join("\n");
  while (before.split(part(old)).length !== 2 && head + tail > 0) head > 0 ? head-- : tail--;
  return head + tail > 0 ? { file, from: part(old), to: part(changed) } : { file, to: after };
}
