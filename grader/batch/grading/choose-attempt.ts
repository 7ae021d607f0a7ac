// Which attempt counts, what counts as its files, and what staff and the student should know of that.
import { instantOf, showTime } from "../../intake/download/time.ts";
import { baseName, sourceName } from "../../intake/file-names.ts";
import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import { latenessOf, penaltyOf, rankAttempts, type Terms } from "../records/deadline.ts";
import type { Flag } from "../records/flags.ts";
import type { FoundAttempt, HandIn } from "../records/hand-in.ts";
import type { Work } from "../records/record.ts";
import { idOf } from "../store/ids.ts";
import { NO_DOCUMENT } from "./made-for.ts";

/** What an attempt would give after the late penalty, with the marks to come in full. */
export interface Worth {
  /** With only the decisions that outlast new work. */
  plain(attempt: FoundAttempt): number;
  /** With its own decisions too. */
  decided(attempt: FoundAttempt): number;
  hasDecisions(attempt: FoundAttempt): boolean;
}

/** The attempt that counts, if there is one, with what the student and staff should know of that choice. */
export interface Chosen {
  attempt?: FoundAttempt;
  note?: string;
  flags: Flag[];
}

/** Finds the attempt that counts for a student. Under a late penalty, that takes grading them. */
export function chooseAttempt(
  assignment: Assignment,
  { attempts, choice }: HandIn,
  terms: Terms,
  worth: Worth,
): Chosen {
  const ranked = rankAttempts(attempts, terms);
  const picked = attempts[choice?.attempt ?? -1];
  const first = picked ?? ranked.find(({ holdsWork }) => holdsWork) ?? ranked[0];
  if (!first) return { flags: [] };
  const isContest =
    Boolean(terms.latePenalty) && !picked && ranked.length > 1 && ranked.every(({ time }) => time);
  const { attempt = first, flags } = isContest
    ? bestAfterPenalty(assignment, [first, ...ranked.filter((one) => one !== first)], terms, worth)
    : { flags: laterAttemptFlags(attempts, first, terms) };
  flags.push(
    ...absentAttemptFlags(attempt, terms),
    ...(isContest ? laterDocumentFlags(attempts, attempt) : []),
  );
  if (attempts.length === 1) return { attempt, flags };

  const number = attempts.indexOf(attempt) + 1;
  const took = `Took attempt ${number} of ${attempts.length}${attempt.time ? `, of ${showTime(attempt.time)}` : ""}`;
  const noted = (why: string): Chosen => ({ attempt, flags, note: `${took}: ${why}.` });
  if (isContest) return noted("it is the best, after any late penalty");
  if (attempt === ranked[0])
    return noted(number === attempts.length ? "it is the latest" : "it is the last one on time");
  if (picked) return noted("staff chose it");
  const chosen = noted("the one that would have counted holds no code");
  flags.push({ kind: "guess", message: chosen.note ?? "", files: attempt.choices });
  return chosen;
}

const problemOf = ({ found, isBlank }: FoundAttempt): string | undefined =>
  "problem" in found && !isBlank ? found.problem : undefined;

/**
 * The best attempt as it was handed in meets those that staff decided something for, each with its own decisions.
 * So a new attempt takes away nothing that staff gave, and a low mark does not bring up an attempt that nobody has read.
 */
function bestAfterPenalty(
  { sections }: Assignment,
  ranked: readonly FoundAttempt[],
  terms: Terms,
  worth: Worth,
): Chosen {
  // An attempt that waits for staff is not passed over for an older draft.
  if (ranked[0] && problemOf(ranked[0])) return { flags: [] };
  const most = total(sections, ({ points }) => points);
  const boundOf = (attempt: FoundAttempt): number =>
    most * (1 - penaltyOf(latenessOf(attempt, terms), terms) / 100);
  const graded = ranked.filter((attempt) => !attempt.isBlank && !problemOf(attempt));
  let [plain, highest]: [FoundAttempt | undefined, number] = [undefined, -1];
  for (const attempt of graded) {
    const points = boundOf(attempt) > highest ? worth.plain(attempt) : -1;
    if (points > highest) [plain, highest] = [attempt, points];
  }
  const rivals = graded.filter((attempt) => attempt === plain || worth.hasDecisions(attempt));
  const points = rivals.length > 1 ? rivals.map(worth.decided) : [highest];
  const flags = ranked
    .filter((attempt) => problemOf(attempt) && boundOf(attempt) > highest)
    .map(
      (attempt): Flag => ({
        kind: "attempt",
        message: `${nameOf(attempt, "The")} could not be graded, and might be their best. ${problemOf(attempt)}`,
      }),
    );
  return { attempt: rivals[points.indexOf(Math.max(...points))], flags };
}

/** Gradescope's export lists every attempt, but holds only the active one. */
function absentAttemptFlags(attempt: FoundAttempt, terms: Terms): Flag[] {
  if (!latenessOf(attempt, terms).late) return [];
  const onTime = attempt.otherTimes?.filter((time) => !latenessOf({ time }, terms).late);
  const last = onTime?.sort((a, b) => instantOf(a) - instantOf(b)).at(-1);
  if (!last) return [];
  const message = `The active submission is late. The one of ${showTime(last)} was on time, but the export does not hold it. To grade it, activate it and export again.`;
  return [{ kind: "attempt", message }];
}

function laterAttemptFlags(attempts: readonly FoundAttempt[], attempt: FoundAttempt, terms: Terms): Flag[] {
  const last = attempts.at(-1) ?? attempt;
  if (!terms.due || !latenessOf(last, terms).late || latenessOf(attempt, terms).late) return [];
  const message = `${nameOf(last, "The")} is late, so an earlier one was graded. To let it count, give an extension with a due adjustment${terms.latePenalty ? " and choose its file" : ", or use --late-penalty"}.`;
  return [{ kind: "later-attempt", message, time: last.time }];
}

/** The cases cannot tell which of two documents is the better, so staff must know of a later one. */
function laterDocumentFlags(attempts: readonly FoundAttempt[], best: FoundAttempt): Flag[] {
  for (const attempt of attempts.slice(attempts.indexOf(best) + 1).toReversed()) {
    const [document] = Object.keys(best.documents).flatMap((id) => attempt.documents[id] ?? []);
    if (!document) continue;
    if (Object.values(best.documents).some(({ id }) => id === document.id)) break;
    const message = `${nameOf(attempt, "The")} has a later ${document.name} than the one to be marked. To mark that one, choose it with a file adjustment, or give an extension.`;
    return [{ kind: "later-attempt", message, time: attempt.time }];
  }
  return [];
}

/** An attempt's files, with the documents that it lacks taken from the other attempts. */
export interface AttemptFiles {
  work: Work;
  /** The file for each hand-marked section, by the section's id. */
  documents: Record<string, { name: string; id: string }>;
  /** The sections of extra credit for which nothing was handed in. They need no mark. */
  skipped: string[];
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
  const files: AttemptFiles = { work, documents: {}, skipped: [], notes: [...guesses], flags: [] };
  const papers = choices.filter((path) => !sourceName(path));
  const status = "status" in found ? found.status : undefined;
  for (const [file, advice] of "missing" in found ? Object.entries(found.missing) : [])
    files.flags.push({
      kind: "missing-file",
      message: `${file} was not found. ${advice}`,
      files: unlessEmpty(choices),
    });

  for (const { id: section, title, byHand, extraCredit } of assignment.sections) {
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
    const taken = Object.values(attempt?.documents ?? {}).map((document) => document.name);
    const isSurelyAbsent = isKnown && !name && papers.every((path) => taken.includes(path));
    if (extraCredit && isSurelyAbsent) files.skipped.push(section);
    else if (isKnown && !id && status !== "empty")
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
