// From a download to what the store keeps of it: who is in the class, and what each one handed in.
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { ClassList } from "../../intake/download/list-students.ts";
import type { Attempt, Student } from "../../intake/download/student.ts";
import { parseTime } from "../../intake/download/time.ts";
import type { Identity } from "../../model/identity.ts";
import { listed } from "../../support/wording.ts";
import type { Adjustment } from "../records/adjustment.ts";
import { isFixed, type Terms } from "../records/deadline.ts";
import type { HandIn, Member } from "../records/hand-in.ts";
import { hasWork } from "../records/record.ts";
import { foundAgain } from "../sheets/directory.ts";
import { fileNamesOf } from "../store/file-names.ts";
import type { FolderManifest } from "../store/manifest.ts";
import type { Store } from "../store/store.ts";
import { type Choice, choiceName } from "./chosen-files.ts";
import type { Findings } from "./course.ts";
import { findHandIn } from "./find-hand-in.ts";

/** What `grade` leaves in the store, so that `review` needs no download. */
export interface StoredClass {
  /** Of the assignment that the hand-ins were sorted out for. */
  fingerprint: string;
  findings: Findings;
  members: Member[];
}

const workersIn = ({ grades, gone = [] }: FolderManifest): Identity[] => [
  ...grades.filter(({ status }) => hasWork(status)),
  ...gone,
];

/** What a download says of the class as a whole, beside the last run. */
export function findingsIn(list: ClassList, terms: Terms, earlier: FolderManifest): Findings {
  const workers = workersIn(earlier);
  const found = foundAgain(workers, list.students);
  const known = new Set([...workers, ...list.students].map(({ id }) => id));
  return {
    layout: list.layout,
    former: workers.flatMap(({ id, name }) => (found.has(id) ? [] : { id, name })),
    absent: earlier.grades.filter(({ id }) => !known.has(id)),
    warnings: [...list.warnings, ...timeWarnings(list, terms)],
  };
}

/** Reads everyone's work into the store, also with the files that their rows choose. */
export async function membersOf(
  students: readonly Student[],
  store: Store,
  { manifest, before }: { manifest: FolderManifest; before: readonly Member[] },
  decided: { rows: ReadonlyMap<string, Adjustment[]>; choices: ReadonlyMap<string, Choice> },
  signal?: AbortSignal,
): Promise<Member[]> {
  const hadWork = new Set(foundAgain(workersIn(manifest), students).values());
  const fileNames = fileNamesOf(students.map(({ id }) => id));
  const earlier = new Map(before.map((member) => [member.student.id, member]));
  const members: Member[] = [];
  for (const [place, one] of students.entries()) {
    const { attempts, flags, remarks, ...student } = one;
    const handIn = await findHandIn(store, attempts);
    const [choice, name] = [decided.choices.get(one.id), choiceName(decided.rows.get(one.id))];
    if (name) await store.put(name, await findHandIn(store, attempts, choice));
    members.push({
      student,
      fileName: fileNames[place] ?? "",
      doubts: [...flags, ...remarks],
      isInDoubt: flags.length > 0,
      hadWork: hadWork.has(one),
      isTimeOld: store.course.layout === "moodle" && isTimeOld(handIn, earlier.get(one.id)),
      handIn,
    });
    await setImmediate();
    signal?.throwIfAborted();
  }
  return members;
}

/** A worksheet's time that stays while the work changes is that of the work before. */
function isTimeOld({ attempts: [now] }: HandIn, before?: Member): boolean {
  const [then] = before?.handIn.attempts ?? [];
  if (!now?.time || now.time !== then?.time) return false;
  return before?.isTimeOld || now.code !== then.code || !isDeepStrictEqual(now.documents, then.documents);
}

/** What staff should know of how the download's times met the deadline. */
function timeWarnings({ layout, students }: ClassList, { due, latePenalty }: Terms): string[] {
  if (!due) return [];
  const attempts = students.flatMap((student) => student.attempts);
  const time = attempts.find((attempt) => attempt.time)?.time;
  if (time === undefined) {
    if (attempts.some(({ unreadTime }) => unreadTime !== undefined)) return [];
    if (layout === "canvas")
      return [
        "Canvas gives no times, so its own LATE marks decided what was on time, not the time in --due.",
      ];
    const penalty = latePenalty ? " No late penalty was applied." : "";
    const advice = layout === "moodle" ? " The grading worksheet has them: give it as --roster." : "";
    return [`This download gives no times, so --due had no effect.${penalty}${advice}`];
  }
  const namesWith = (key: keyof Attempt): string =>
    listed(students.filter((one) => one.attempts.some((attempt) => attempt[key])).map(({ name }) => name));
  const [again, extended] = [namesWith("uploadTime"), namesWith("extendedTo")];
  const [{ offset, zone }, hasZones] = [due, parseTime(time)?.offset !== undefined];
  return [
    again && `The files of ${again} are newer than the worksheet says. Download the worksheet again.`,
    !offset && hasZones && `--due names no zone, and was read in this computer's zone (${zone}).`,
    offset && !hasZones && `The download's times name no zone, and were read in the zone of --due (${zone}).`,
    offset &&
      hasZones &&
      latePenalty &&
      isFixed(zone) &&
      zone !== "Z" &&
      `Late days are counted at the offset ${zone}. If your clocks change, end --due with a zone such as America/New_York.`,
    extended && `The worksheet gives their own deadline to ${extended}. It counts where it is after --due.`,
  ].flatMap((sentence) => sentence || []);
}
