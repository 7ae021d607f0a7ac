import { loadFiles } from "../../engine/load-files.ts";
import { runCase } from "../../engine/run-case.ts";
import type { Case, Section } from "../../model/assignment.ts";
import type { Failure } from "../../model/failure.ts";
import type { Submission } from "../../model/submission.ts";
import type { Runner } from "../../runners/protocol.ts";
import { allCases } from "../../suite/all-cases.ts";
import { formatProblems } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { toBytes } from "../../support/files.ts";
import { landmarksIn } from "../../variations/landmarks.ts";
import { assignmentSoFar, type Folder, modelSolution, shownPath } from "../folder.ts";
import { failureSummary, loadProblems, verdictsOn } from "../model-problems.ts";
import { type NewFile, newFileText, readNewFiles } from "../new-cases.ts";
import { withSession } from "../session.ts";
import { findCase, type Rivals } from "./find-case.ts";
import { nothingToVary, type Search, type SearchOptions, searchesOf, sectionsOf } from "./searches.ts";

/** A case that the model solution passes and the submission fails. */
export interface Find {
  section: Section;
  file: NewFile;
  failure?: Failure;
  /** One of the section's present cases already fails the submission. */
  isCaught: boolean;
  /** Nothing but the model solution says that the handout allows its inputs. */
  isUnvetted: boolean;
  /** Looks for the other sections in which the submission departs, through the same bug or another. */
  others(): Promise<Pick<Find, "section" | "isCaught">[]>;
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
  const [{ seed }, { model, suspect }] = [options, rivals];
  const broken = formatProblems([...(await loadProblems(model)).values()], shownPath(folder.path));
  if (broken) throw new UsageError(broken);
  const sections = sectionsOf(model.assignment, options);
  const verdicts = await verdictsOn({ ...suspect, assignment: { ...suspect.assignment, sections } });
  const failing = ({ cases }: Section): Case[] =>
    cases.filter((one) => one.points > 0 && verdicts.get(one)?.status !== "passed");
  const departure = (section: Section) => ({ section, isCaught: failing(section).length > 0 });
  const all = searchesOf(
    model.assignment,
    options,
    landmarksIn([model.submission, suspect.submission]),
    (origin, section) => failing(section).some(({ name }) => name === origin.name),
  );
  if (all.length === 0) throw nothingToVary(options);
  const loaded = await loadFiles(suspect);
  // A program is run, and need not survive being imported.
  const loadFailure = ({ section }: Search): Failure | undefined =>
    section.cases.some(({ kind }) => kind === "script") ? undefined : loaded.get(section.file)?.failure;
  const searches = all.filter((search) => !loadFailure(search));

  for (const [index, search] of searches.entries()) {
    const completed = await findCase(rivals, search, seed, false);
    if (!completed) continue;
    const { section } = search;
    const comment = `Found and shrunk by "shipshape cases generate --against", with seed ${seed}.`;
    const file = { stem: `${section.id}-found`, comment, section, cases: [completed.written] };
    // It is run again as it will be read from its file, under the real limits.
    const written = asRead(folder, file);
    const { status, failure } = await runCase(suspect, section, written);
    if (status === "passed" || (await runCase(model, section, written)).status !== "passed") continue;
    const others = async () => {
      const departed = new Set([section]);
      for (const next of searches.slice(index + 1))
        if (!departed.has(next.section) && !next.isLastResort && (await findCase(rivals, next, seed, true)))
          departed.add(next.section);
      return [...departed].slice(1).map(departure);
    };
    return { ...departure(section), file, failure, isUnvetted: !search.whitespace, others };
  }
  const failure = all.map(loadFailure).find(Boolean);
  if (!failure) return undefined;
  throw new UsageError(
    `${failure.reason} Every case of that file fails already, so there is no case to look for.`,
  );
}

function asRead(folder: Folder, file: NewFile): Case {
  const text = newFileText(folder, folder.path, file);
  const { assignment } = readNewFiles(folder, new Map([["found.yaml", toBytes(text)]]));
  const [written] = assignment ? allCases(assignment) : [];
  if (!written) throw new Error(`This case does not read back:\n${text}`);
  return written;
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

/** Where else to look, if anywhere. */
export async function othersText(find: Find): Promise<string | undefined> {
  const names = (await find.others()).map(
    ({ section, isCaught }) => `${section.id} (${isCaught ? "caught" : "not caught"})`,
  );
  return (
    names[0] &&
    `It also departs in ${names.join(", ")}. If that is another bug, run this again with --section.`
  );
}
