import type { Assignment, PolicyRule, Section, Whitespace } from "../model/assignment.ts";
import { maximumOf, total } from "../model/points.ts";
import type { Result } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import type { Runner } from "../runners/protocol.ts";
import { UsageError } from "../support/errors.ts";
import { hashOf } from "../support/files.ts";
import { version } from "../support/version.ts";
import { suggestName } from "../support/wording.ts";
import { compileOrRefuse } from "./compile-steps.ts";
import { DEFAULT_SEED, type RunContext } from "./context.ts";
import { loadFiles } from "./load-files.ts";
import { notesOn } from "./notes.ts";
import { type RunOptions, runSections } from "./run-sections.ts";
import { scanPolicy } from "./scan-policy.ts";
import { letterOf, scoreSection } from "./score.ts";
import { ofCode, runStudentTests, withoutStudentTests } from "./student-tests.ts";
import { tamperingIn } from "./tampering.ts";
import { workspaceOf } from "./workspace.ts";

/** The settings that a grade depends on. */
export interface GradeOptions {
  seed?: number;
  whitespace?: Whitespace;
  /** Run only the section with this id. */
  section?: string;
  /** Banned features that this submission may use. */
  waive?: readonly PolicyRule[];
}

/** Grades one submission. It rejects only for a fault that is not the submission's. */
export async function gradeSubmission(
  assignment: Assignment,
  submission: Submission,
  runner: Runner,
  options: GradeOptions & RunOptions = {},
): Promise<Result> {
  const { seed = DEFAULT_SEED, whitespace } = options;
  const chosen = chosenSections(assignment, options.section);
  if (submission.language === "python") await compileOrRefuse(assignment, runner);
  const session = await runner.open(workspaceOf(assignment, submission));
  const context: RunContext = { assignment: ofCode(assignment), submission, session, seed, whitespace };
  try {
    const { violations, uncheckedRules, unsearched } = await scanPolicy(context, options.waive);
    const loaded = await loadFiles(context);
    const verdicts = await runSections(context, withoutStudentTests(chosen), loaded, options);
    const [notes, tampering] = [
      notesOn(context, loaded, verdicts),
      tamperingIn({ ...context, assignment }, verdicts),
    ];
    await session.close();
    for (const [testCase, verdict] of await runStudentTests({ assignment, submission, seed }, chosen, runner))
      verdicts.set(testCase, verdict);
    const sections = chosen.map((section) => scoreSection(section, verdicts, submission));
    if (unsearched && [...loaded.values()].some(({ failure }) => !failure)) {
      throw new Error(`${unsearched} is too large or too deeply nested to search for banned features.`);
    }
    const isZeroed = violations.some(({ severity }) => severity === "zero");
    const caseScore = total(sections, ({ score }) => score);
    return {
      format: 1,
      assignment: assignment.id,
      title: assignment.title,
      submission: submission.name,
      status: "graded",
      score: isZeroed ? 0 : caseScore,
      maxScore: maximumOf(sections),
      caseScore,
      letter: isZeroed ? null : letterOf(assignment, sections),
      tiers: assignment.tiers,
      sections,
      causes: [],
      violations,
      ...(uncheckedRules && { uncheckedRules }),
      tampering,
      notes,
      seed,
      whitespace: whitespace ?? assignment.whitespace,
      files: Object.fromEntries([...submission.files].map(([path, bytes]) => [path, hashOf(bytes)])),
      fingerprint: assignment.fingerprint,
      casesVersion: assignment.casesVersion,
      graderVersion: version,
      runtime: session.runtime,
      isolation: session.isolation,
    };
  } finally {
    await session.close();
  }
}

function chosenSections({ sections, id: assignment }: Assignment, id: string | undefined): Section[] {
  const chosen = sections.filter((section) => id === undefined || section.id === id);
  if (id === undefined || chosen.length > 0) return chosen;
  const ids = sections.map((section) => section.id);
  throw new UsageError(`${assignment} has no section "${id}". ${suggestName(id, ids)}`);
}
