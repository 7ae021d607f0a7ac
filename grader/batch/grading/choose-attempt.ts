import type { Attempt } from "../../intake/download/student.ts";
import { instantOf, showTime } from "../../intake/download/time.ts";
import { baseName, sourceName } from "../../intake/file-names.ts";
import { total } from "../../model/points.ts";
import { messageOf } from "../../support/errors.ts";
import { mayHoldCode } from "../plan/earlier-attempts.ts";
import { type Course, type Download, type Task, termsFor } from "../plan/plan.ts";
import { rankAttempts } from "../plan/rank-attempts.ts";
import { latenessOf, penaltyOf, type Terms } from "../records/deadline.ts";
import type { Flag } from "../records/flags.ts";
import { findSubmission } from "./find-submission.ts";
import type { HandIn } from "./hand-in.ts";
import type { Runs } from "./runs.ts";

const MOST_ENTRIES = 20;

type Read = Awaited<ReturnType<typeof findSubmission>> & { attempt: Attempt };

/** One student's attempts, on the way to the one that counts. */
interface Search extends Download {
  course: Course;
  terms: Terms;
  ranked: Attempt[];
  read(attempt: Attempt): Promise<Read>;
}

/** Finds the attempt that counts for a student. Under a late penalty, that takes grading them. */
export async function chooseAttempt(
  course: Course,
  task: Task,
  download: Download,
  runs: Runs,
): Promise<HandIn> {
  const terms = termsFor(course, task.adjustments);
  const ranked = rankAttempts(download.attempts, terms);
  const identity = download.flags.map((message): Flag => ({ kind: "identity", message }));
  if (!ranked[0]) {
    const problem = "The download has no submission under this name or id.";
    return { work: { status: "missing", problem }, documents: {}, notes: [], flags: identity };
  }
  const read = async (attempt: Attempt): Promise<Read> => ({
    ...(await findSubmission(course.assignment, task.student.id, download, attempt)),
    attempt,
  });
  const search: Search = { ...download, course, terms, ranked, read };
  const first = await read(download.choice?.attempt ?? (await firstWithWork(search)) ?? ranked[0]);
  const isContest =
    Boolean(terms.latePenalty) &&
    !download.choice?.attempt &&
    ranked.length > 1 &&
    ranked.every(({ time }) => time);
  const { best, flags } = isContest
    ? await bestAfterPenalty(search, first, runs)
    : { best: first, flags: [] };

  const { attempt, choices } = best;
  const { documents, notes: fetched, flags: lacking } = await documentsOf(search, best);
  const { note, isFallback } = whyItCounts(search, attempt, isContest);
  const guesses = [...(note && isFallback ? [note] : []), ...best.guesses, ...fetched];
  // Most LMSs keep no folders, so a flat upload would put the whole class on the list for staff.
  const routine = course.assignment.files.map((file) => `Graded ${baseName(file)} as ${file}.`);
  const missing = "submission" in best ? Object.entries(best.submission.missing) : [];
  const files = choices?.length ? choices : undefined;
  return {
    work: "submission" in best ? best.submission : { status: best.status, problem: best.problem },
    documents,
    choices: files,
    attempt: {
      number: download.attempts.indexOf(attempt) + 1,
      of: ranked.length,
      time: attempt.time,
      ...latenessOf(attempt, terms),
      entries: attempt.parts.slice(0, MOST_ENTRIES).map(({ entry }) => entry.path),
    },
    notes: note && !isFallback ? [note, ...guesses] : guesses,
    flags: [
      ...identity,
      ...flags,
      ...absentAttemptFlags(attempt, terms),
      ...(isContest ? await laterDocumentFlags(search, best) : laterAttemptFlags(search, attempt)),
      ...guesses
        .filter((message) => !routine.includes(message))
        .map((message): Flag => ({ kind: "guess", message, files })),
      ...missing.map(
        ([file, advice]): Flag => ({
          kind: "missing-file",
          message: `${file} was not found. ${advice}`,
          files,
        }),
      ),
      ...lacking,
    ],
  };
}

async function firstWithWork({
  ranked,
  course: { assignment },
  isInZip,
  read,
}: Search): Promise<Attempt | undefined> {
  for (const attempt of ranked.length > 1 ? ranked : []) {
    const holdsWork =
      assignment.files.length > 0
        ? await mayHoldCode(attempt, assignment, isInZip)
        : !isBlank(await read(attempt));
    if (holdsWork) return attempt;
  }
  return undefined;
}

/** Whether an attempt surely holds nothing to grade or mark. */
const isBlank = (read: Read): boolean =>
  "submission" in read
    ? read.submission.files.size === 0 && Object.keys(read.documents ?? {}).length === 0
    : read.status === "empty" || read.status === "no-code";

/** Hand-marked points count in full here, so that marking an attempt never makes another one count. */
async function bestAfterPenalty(
  search: Search,
  first: Read,
  runs: Runs,
): Promise<{ best: Read; flags: Flag[] }> {
  const { sections } = search.course.assignment;
  const byHand = total(sections, (section) => (section.byHand ? section.points : 0));
  const most = total(sections, ({ points }) => points);
  const shareOf = (attempt: Attempt): number =>
    100 - penaltyOf(latenessOf(attempt, search.terms), search.terms).percent;
  const worthOf = async (read: Read): Promise<number> =>
    "submission" in read && !isBlank(read)
      ? ((await runs.scoreOf(read.submission)) + byHand) * shareOf(read.attempt)
      : -1;
  // An attempt that waits for staff is not passed over for an older draft.
  if (!("submission" in first) && !isBlank(first)) return { best: first, flags: [] };

  let [best, worth] = [first, await worthOf(first)];
  const unread: { attempt: Attempt; problem: string }[] = [];
  for (const attempt of search.ranked) {
    if (attempt === first.attempt || most * shareOf(attempt) <= worth) continue;
    const read = await search.read(attempt);
    if (!("submission" in read) && !isBlank(read)) unread.push(read);
    const other = await worthOf(read);
    if (other > worth) [best, worth] = [read, other];
  }
  const flags = unread
    .filter(({ attempt }) => most * shareOf(attempt) > worth)
    .map(
      ({ attempt, problem }): Flag => ({
        kind: "attempt",
        message: `${nameOf(attempt, "The")} could not be graded, and might be their best. ${problem}`,
      }),
    );
  return { best, flags };
}

const nameOf = ({ time }: Attempt, article = "the"): string =>
  `${article} ${time ? `attempt of ${showTime(time)}` : "other attempt"}`;

function whyItCounts(
  { attempts, ranked, choice }: Search,
  attempt: Attempt,
  isContest: boolean,
): { note?: string; isFallback?: true } {
  if (attempts.length === 1) return {};
  const number = attempts.indexOf(attempt) + 1;
  const took = `Took attempt ${number} of ${attempts.length}${attempt.time ? `, of ${showTime(attempt.time)}` : ""}`;
  if (isContest) return { note: `${took}: it is the best, after any late penalty.` };
  if (attempt === ranked[0])
    return { note: `${took}: it is ${number === attempts.length ? "the latest" : "the last one on time"}.` };
  if (choice?.attempt) return { note: `${took}: staff chose it.` };
  return { note: `${took}: the one that would have counted holds no code.`, isFallback: true };
}

/** Gradescope's export lists every attempt, but holds only the active one. */
function absentAttemptFlags(attempt: Attempt, terms: Terms): Flag[] {
  if (!latenessOf(attempt, terms).late) return [];
  const onTime = attempt.otherTimes?.filter((time) => !latenessOf({ time }, terms).late);
  const last = onTime?.sort((a, b) => instantOf(a) - instantOf(b)).at(-1);
  if (!last) return [];
  const message = `The active submission is late. The one of ${showTime(last)} was on time, but the export does not hold it. To grade it, activate it and export again.`;
  return [{ kind: "attempt", message }];
}

function laterAttemptFlags({ attempts, terms }: Search, attempt: Attempt): Flag[] {
  const last = attempts.at(-1);
  if (
    !terms.due ||
    !last ||
    last === attempt ||
    !latenessOf(last, terms).late ||
    latenessOf(attempt, terms).late
  )
    return [];
  const message = `${nameOf(last, "The")} is late, so an earlier one was graded. To let it count, give an extension with a due adjustment${terms.latePenalty ? " and choose its file" : ", or use --late-penalty"}.`;
  return [{ kind: "later-attempt", message, time: last.time }];
}

/** The cases cannot tell which of two documents is the better, so staff must know of a later one. */
async function laterDocumentFlags({ attempts, read }: Search, best: Read): Promise<Flag[]> {
  const sections = Object.keys(best.documents ?? {});
  const later = sections.length > 0 ? attempts.slice(attempts.indexOf(best.attempt) + 1) : [];
  for (const attempt of later.toReversed()) {
    const { documents = {} } = await read(attempt);
    const [document] = sections.flatMap((id) => documents[id] ?? []);
    if (!document) continue;
    const message = `${nameOf(attempt, "The")} has a later ${document.name} than the one to be marked. To mark that one, choose it with a file adjustment, or give an extension.`;
    return [{ kind: "later-attempt", message, time: attempt.time }];
  }
  return [];
}

/** The files for hand marks. Beside code, one often comes in an upload of its own. */
async function documentsOf(
  search: Search,
  best: Read,
): Promise<Pick<HandIn, "documents" | "notes" | "flags">> {
  const { sections, files } = search.course.assignment;
  const found: Pick<HandIn, "documents" | "notes" | "flags"> = { documents: {}, notes: [], flags: [] };
  const chosen = search.choice?.files.filter((path) => !sourceName(path)) ?? [];
  const isSettled = (document?: { name: string }): boolean =>
    document !== undefined && (chosen.length === 0 || chosen.includes(document.name));
  // Of an attempt that waits for staff, nothing is known yet.
  for (const { id, title, byHand } of "submission" in best || isBlank(best) ? sections : []) {
    if (!byHand?.file) continue;
    let document = best.documents?.[id];
    for (const attempt of files.length > 0 ? search.ranked : []) {
      if (isSettled(document) || attempt === best.attempt) continue;
      const other = (await search.read(attempt)).documents?.[id];
      if (!other || (document && !isSettled(other))) continue;
      document = other;
      const late = latenessOf(attempt, search.terms).late ? ", which is late" : "";
      if (!chosen.includes(document.name))
        found.notes.push(
          `Took ${byHand.file} from ${nameOf(attempt)}${late}, since the one that counts has none.`,
        );
    }
    let problem = "was not found";
    try {
      if (document) found.documents[id] = { name: document.name, bytes: await document.read() };
    } catch (error) {
      problem = `cannot be read (${messageOf(error)})`;
    }
    const others = best.choices?.filter((path) => !sourceName(path)) ?? [];
    const message = `${byHand.file} ${problem}. Ask for it, or give "${title}" its mark without it.`;
    if (!found.documents[id] && !("status" in best && best.status === "empty"))
      found.flags.push({
        kind: "missing-file",
        message,
        section: id,
        files: others.length > 0 ? others : undefined,
      });
  }
  return found;
}
