import { loadFiles } from "../../engine/load-files.ts";
import type { Recordable } from "../../engine/recording/answers.ts";
import { runCase } from "../../engine/run-case.ts";
import type { Section } from "../../model/assignment.ts";
import type { Failure } from "../../model/failure.ts";
import type { Submission } from "../../model/submission.ts";
import type { Runner } from "../../runners/protocol.ts";
import { formatProblems } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { toBytes } from "../../support/files.ts";
import { originsIn } from "../../variations/choices.ts";
import { landmarksIn } from "../../variations/landmarks.ts";
import { assignmentSoFar, type Folder, modelSolution, shownPath } from "../folder.ts";
import { failureSummary, loadProblems } from "../model-problems.ts";
import { type NewFile, newFileText, readNewFiles } from "../new-cases.ts";
import { withSession } from "../session.ts";
import { findCase, type Rivals, type Search } from "./find-case.ts";
import { type SearchOptions, searchesOf, sectionsOf } from "./searches.ts";
import type { Completed } from "./sketch.ts";

/** A section in which a submission departs from the model solution. */
export interface Departure {
  section: Section;
  /** One of the section's present cases already fails the submission. */
  isCaught: boolean;
}

/** A case that the model solution passes and the submission fails. */
export interface Find extends Departure {
  file: NewFile;
  failure?: Failure;
  /** Nothing but the model solution says that the handout allows its inputs. */
  isUnvetted: boolean;
  /** The searches that would have come next. */
  untried: Search[];
}

/** Does some work with the model solution and a submission open side by side. */
export function withRivals<Value>(
  folder: Folder,
  submission: Submission,
  [modelRunner, suspectRunner]: readonly [Runner, Runner],
  work: (rivals: Rivals) => Promise<Value>,
): Promise<Value> {
  const assignment = assignmentSoFar(folder);
  return withSession(assignment, modelSolution(assignment, folder), modelRunner, (model) =>
    withSession(assignment, submission, suspectRunner, (suspect) => work({ model, suspect })),
  );
}

/** Searches for a case on which the submission departs from the model solution, and shrinks the first one found. */
export async function searchAgainst(
  folder: Folder,
  rivals: Rivals,
  options: SearchOptions,
): Promise<Find | undefined> {
  const { seed } = options;
  const broken = [...(await loadProblems(rivals.model)).values()];
  if (broken.length > 0) throw new UsageError(formatProblems(broken, shownPath(folder.path)));
  const loaded = await loadFiles(rivals.suspect);
  // A program is run, and need not survive being imported.
  const loadFailure = ({ section }: Search): Failure | undefined =>
    section.cases.some(({ kind }) => kind === "script") ? undefined : loaded.get(section.file)?.failure;
  const landmarks = landmarksIn([rivals.model.submission, rivals.suspect.submission]);
  const all = searchesOf(
    rivals.model.assignment,
    { ...options, landmarks },
    await failingOrigins(rivals, options),
  );
  const searches = all.filter((search) => !loadFailure(search));

  for (const [index, search] of searches.entries()) {
    const completed = await findCase(rivals, search, seed, false);
    const found = completed && (await confirmed(folder, rivals, search.section, completed, seed));
    if (found)
      return {
        ...found,
        ...(await departureIn(search.section, rivals)),
        isUnvetted: search.isVaried === true,
        untried: searches.slice(index + 1),
      };
  }
  const failure = all.map(loadFailure).find(Boolean);
  if (failure)
    throw new UsageError(
      `${failure.reason} Every case of that file fails already, so there is no case to look for.`,
    );
  return undefined;
}

async function failingOrigins({ model, suspect }: Rivals, options: SearchOptions): Promise<Set<Recordable>> {
  const failing = new Set<Recordable>();
  for (const section of sectionsOf(model.assignment, options)) {
    for (const origin of originsIn(section)) {
      const { status, failure } = await runCase(suspect, section, origin);
      if (status !== "passed") failing.add(origin);
      // Each of the others might wait for a limit too.
      if (failure?.stop) break;
    }
  }
  return failing;
}

/** The other sections in which the submission departs, through the same bug or another. */
export async function otherDepartures(rivals: Rivals, find: Find, seed: number): Promise<Departure[]> {
  const others: Departure[] = [];
  for (const search of find.untried) {
    const isKnown = [find, ...others].some(({ section }) => section === search.section);
    if (isKnown || search.probe.isLastResort) continue;
    if (await findCase(rivals, search, seed, true)) others.push(await departureIn(search.section, rivals));
  }
  return others;
}

async function departureIn(section: Section, { suspect }: Rivals): Promise<Departure> {
  for (const testCase of section.cases.filter(({ points }) => points > 0)) {
    if ((await runCase(suspect, section, testCase)).status !== "passed") return { section, isCaught: true };
  }
  return { section, isCaught: false };
}

/** Runs the case as it will be read from its file, under the real limits, on both submissions. */
async function confirmed(
  folder: Folder,
  { model, suspect }: Rivals,
  section: Section,
  completed: Completed,
  seed: number,
): Promise<Pick<Find, "file" | "failure"> | undefined> {
  const comment = `Found and shrunk by "shipshape cases generate --against", with seed ${seed}.`;
  const file = {
    stem: `${section.id}-found`,
    comment,
    section,
    cases: [completed.written],
  };
  const { assignment } = readNewFiles(
    folder,
    new Map([["found.yaml", toBytes(newFileText(folder, folder.path, file))]]),
  );
  const [written] = assignment?.sections.flatMap(({ cases }) => cases) ?? [];
  if (!written) throw new Error(`The case "${completed.written.name}" does not read back.`);
  const { status, failure } = await runCase(suspect, section, written);
  const isFair = (await runCase(model, section, written)).status === "passed";
  return status !== "passed" && isFair ? { file, failure } : undefined;
}

/** How the submission fails a find, and whether that is news to the suite. */
export function findText({ failure, section, isCaught, isUnvetted }: Find): string {
  const news = isCaught
    ? `It already loses points in ${section.id}. Keep the case only if this is another bug, or a clearer case.`
    : `It passes every other case of ${section.id}, so the suite had missed this.`;
  const caution = isUnvetted
    ? "\nIts inputs were varied from another case's. Keep it only if the handout covers them."
    : "";
  return `The model solution passes it. The submission fails it: ${failure ? failureSummary(failure) : ""}\n${news}${caution}`;
}

/** Where else to look. */
export function othersText(others: readonly Departure[]): string {
  const names = others.map(
    ({ section, isCaught }) => `${section.id} (${isCaught ? "caught" : "not caught"})`,
  );
  return `It also departs in ${names.join(", ")}. If that is another bug, run this again with --section.`;
}
