// What counts as the files of one attempt, and what staff and the student should know of how they were found.
import { showTime } from "../../intake/download/time.ts";
import { baseName, sourceName } from "../../intake/file-names.ts";
import type { Assignment } from "../../model/assignment.ts";
import { latenessOf, rankAttempts, type Terms } from "../records/deadline.ts";
import type { Flag } from "../records/flags.ts";
import type { FoundAttempt, HandIn } from "../records/hand-in.ts";
import type { Work } from "../records/record.ts";
import { idOf } from "../store/ids.ts";
import { NO_DOCUMENT } from "./made-for.ts";

/** An attempt's files, with the documents that it lacks taken from the other attempts. */
export interface AttemptFiles {
  work: Work;
  /** The file for each hand-marked section, by the section's id. */
  documents: Record<string, { name: string; id: string }>;
  notes: string[];
  flags: Flag[];
}

/** "the attempt of 2031-03-04 21:26" */
export const nameOf = ({ time }: FoundAttempt, article = "the"): string =>
  `${article} ${time ? `attempt of ${showTime(time)}` : "other attempt"}`;

/** The files of one attempt of a hand-in, or of none. */
export function attemptFiles(
  assignment: Assignment,
  handIn: HandIn,
  attempt: FoundAttempt | undefined,
  terms: Terms,
): AttemptFiles {
  const { code = "missing", guesses = [], choices = [], found = { status: "missing" } } = attempt ?? {};
  const work: Work = { code, documents: {}, attempts: handIn.attempts.length };
  const files: AttemptFiles = { work, documents: {}, notes: [...guesses], flags: [] };
  const papers = choices.filter((path) => !sourceName(path));
  const status = "status" in found ? found.status : undefined;
  for (const [file, advice] of "missing" in found ? Object.entries(found.missing) : [])
    files.flags.push({
      kind: "missing-file",
      message: `${file} was not found. ${advice}`,
      files: unlessEmpty(choices),
    });

  for (const { id: section, title, byHand } of assignment.sections) {
    if (!byHand?.file) continue;
    // Of an attempt that waits for staff, nothing is known yet.
    const isKnown = attempt && (!status || attempt.isBlank);
    const source = isKnown
      ? sourceOf(section, attempt, handIn, assignment.files.length > 0 ? terms : undefined)
      : undefined;
    const { name = "", id, problem } = source?.documents[section] ?? {};
    work.documents[section] = id ?? `${NO_DOCUMENT}.${idOf(papers.join("\n")).slice(0, 8)}`;
    if (id) files.documents[section] = { name, id };
    if (source && source !== attempt && !handIn.choice?.files.includes(name)) {
      const late = latenessOf(source, terms).late ? ", which is late" : "";
      files.notes.push(
        `Took ${byHand.file} from ${nameOf(source)}${late}, since the one that counts has none.`,
      );
    }
    const message = `${byHand.file} ${problem ? `cannot be read (${problem})` : "was not found"}. Ask for it, or give "${title}" its mark without it.`;
    if (isKnown && !id && status !== "empty")
      files.flags.push({ kind: "missing-file", message, section, files: unlessEmpty(papers) });
  }
  // Most LMSs keep no folders, so a flat upload would put the whole class on the list for staff.
  const routine = assignment.files.map((file) => `Graded ${baseName(file)} as ${file}.`);
  for (const message of files.notes.filter((note) => !routine.includes(note)))
    files.flags.push({ kind: "guess", message, files: unlessEmpty(choices) });
  return files;
}

const unlessEmpty = (paths: string[]): string[] | undefined => (paths.length > 0 ? paths : undefined);

/** The attempt whose document is marked. Beside code, one often comes in an upload of its own, which `terms` then rank. */
function sourceOf(
  section: string,
  attempt: FoundAttempt,
  { attempts, choice }: HandIn,
  terms?: Terms,
): FoundAttempt | undefined {
  const holders = [attempt, ...(terms ? rankAttempts(attempts, terms) : [])].filter(
    ({ documents }) => documents[section],
  );
  return (
    holders.find(({ documents }) => choice?.files.includes(documents[section]?.name ?? "")) ?? holders[0]
  );
}
