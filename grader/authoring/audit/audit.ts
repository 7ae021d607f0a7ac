import type { Assignment } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import { mapCases } from "../../suite/all-cases.ts";
import { parseAssignment } from "../../suite/parse-assignment.ts";
import { reporterTo, SuiteError } from "../../suite/problem.ts";
import { type Folder, modelSolution, shownPath } from "../folder.ts";
import { solutionProblems } from "../model-problems.ts";
import { auditMutants, type MutantAudit } from "./audit-mutants.ts";
import { sampleBreaches, suiteBreaches } from "./limits.ts";
import { type Charge, chargeSamples, readSamples } from "./samples.ts";
import { readEquivalents, readSettings, type Settings } from "./settings.ts";

/** How complete and how fair a suite is. */
export interface Audit {
  assignment: Assignment;
  folder: string;
  settings: Settings;
  mutants: MutantAudit;
  /** Absent if the assignment has no samples here. */
  charges?: Charge[];
  /** A sentence for each broken limit. */
  breaches: string[];
  /** There is no new survivor and no broken limit. */
  passed: boolean;
}

/** Mutation-tests a suite and grades its samples. Throws if the suite is broken or its solution fails it. */
export async function audit(folder: Folder, runners: readonly [Runner, ...Runner[]]): Promise<Audit> {
  const { assignment, problems } = parseAssignment(folder.files, folder.judges);
  const refusal = (): SuiteError => new SuiteError(problems, shownPath(folder.path));
  if (!assignment) throw refusal();
  const settings = readSettings(folder.files, assignment, reporterTo(problems));
  const equivalents = readEquivalents(folder.files, reporterTo(problems));
  // A case that is worth nothing makes no bug cost anything, and may have been withdrawn for being wrong.
  const scored = mapCases(assignment, (one) => (one.points > 0 ? one : []));
  const solution = modelSolution(assignment, folder);
  problems.push(...(await solutionProblems(scored, solution, runners[0])));
  if (problems.length > 0) throw refusal();

  const samples = readSamples(folder, settings, assignment);
  const mutants = await auditMutants(scored, solution, equivalents, runners);
  const charges =
    samples && (await chargeSamples(assignment, samples, settings["shared-sections"] ?? [], runners));
  const breaches = [
    ...suiteBreaches(assignment, mutants.total, settings),
    ...(samples && charges ? sampleBreaches(samples, charges, settings) : []),
  ];
  const passed = mutants.survivors.length === 0 && breaches.length === 0;
  return { assignment, folder: folder.path, settings, mutants, charges, breaches, passed };
}
