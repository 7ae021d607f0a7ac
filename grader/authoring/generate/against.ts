import { loadFiles } from "../../engine/load-files.ts";
import type { Failure } from "../../engine/result.ts";
import { runCase } from "../../engine/run-case.ts";
import type { Submission } from "../../intake/submission.ts";
import type { Runner } from "../../runners/protocol.ts";
import type { Section } from "../../suite/assignment.ts";
import { formatProblems } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { toBytes } from "../../support/files.ts";
import { draftOf, type Folder, modelSolution, shownPath } from "../folder.ts";
import { type NewFile, newFileText, readNewFiles } from "../new-cases.ts";
import { withSession } from "../session.ts";
import { loadProblems } from "../validate.ts";
import type { Completed } from "./complete.ts";
import { searchesOf } from "./families.ts";
import { findCase, type Rivals } from "./search.ts";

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
  /** Later sections in which it departs too, through this bug or another. */
  others: Departure[];
}

/** Where and how to search. */
export interface AgainstOptions {
  seed: number;
  section?: string;
}

/** Searches for a game on which a submission departs from the model solution, and shrinks the first one found. */
export function searchAgainst(
  folder: Folder,
  submission: Submission,
  [modelRunner, suspectRunner]: readonly [Runner, Runner],
  options: AgainstOptions,
): Promise<Find | undefined> {
  const assignment = draftOf(folder);
  return withSession(assignment, modelSolution(assignment, folder), modelRunner, (model) =>
    withSession(assignment, submission, suspectRunner, (suspect) =>
      search(folder, { model, suspect }, options),
    ),
  );
}

async function search(
  folder: Folder,
  rivals: Rivals,
  { seed, section: sectionId }: AgainstOptions,
): Promise<Find | undefined> {
  const searches = searchesOf(rivals.model.assignment, sectionId);
  const broken = [...(await loadProblems(rivals.model)).values()];
  if (broken.length > 0) throw new UsageError(formatProblems(broken, shownPath(folder.path)));
  const loaded = await loadFiles(rivals.suspect);

  let find: Find | undefined;
  for (const one of searches) {
    const { section } = one;
    const isKnown = find && [find, ...find.others].some((departure) => departure.section === section);
    if (isKnown || loaded.get(section.file)?.failure || (find && one.probe.isLastResort)) continue;
    const completed = await findCase(rivals, one, seed, find !== undefined);
    if (!completed) continue;
    const departure = { section, isCaught: await isCaught(rivals, section) };
    if (find) find.others.push(departure);
    else find = await confirmed(folder, rivals, departure, completed, seed);
  }
  const failure = searches.map(({ section }) => loaded.get(section.file)?.failure).find(Boolean);
  if (!find && failure)
    throw new UsageError(
      `${failure.reason} Every case of that file fails already, so there is no game to look for.`,
    );
  return find;
}

async function isCaught({ suspect }: Rivals, section: Section): Promise<boolean> {
  for (const testCase of section.cases.filter(({ points }) => points > 0)) {
    if ((await runCase(suspect, section, testCase)).status !== "passed") return true;
  }
  return false;
}

/** Runs the case as it will be read from its file, under the real limits, on both submissions. */
async function confirmed(
  folder: Folder,
  { model, suspect }: Rivals,
  departure: Departure,
  { testCase, entries }: Completed,
  seed: number,
): Promise<Find | undefined> {
  const { section } = departure;
  const comment = `Found and shrunk by "shipshape cases generate --against", with seed ${seed}.`;
  const file = {
    stem: `${section.id}-found`,
    comment,
    section,
    cases: [{ name: testCase.name, entries: entries() }],
  };
  const { assignment } = readNewFiles(
    folder,
    new Map([["found.yaml", toBytes(newFileText(folder, folder.path, file))]]),
  );
  const [written] = assignment?.sections.flatMap(({ cases }) => cases) ?? [];
  if (!written) throw new Error(`The case "${testCase.name}" does not read back.`);
  const { status, failure } = await runCase(suspect, section, written);
  const isFair = (await runCase(model, section, written)).status === "passed";
  return status !== "passed" && isFair ? { ...departure, file, failure, others: [] } : undefined;
}
