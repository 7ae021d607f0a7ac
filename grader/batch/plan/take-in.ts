// From a download to what the store keeps of it: who is in the class, and what each one handed in.
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { ClassList } from "../../intake/download/list-students.ts";
import type { Attempt } from "../../intake/download/student.ts";
import { parseTime } from "../../intake/download/time.ts";
import { listed } from "../../support/wording.ts";
import { isFixed, parseDeadline, type Terms } from "../records/deadline.ts";
import type { HandIn, Member } from "../records/hand-in.ts";
import { hasWork } from "../records/record.ts";
import { namesOf, readAdjustments, refuseClashes } from "../sheets/adjustments.ts";
import { foundAgain } from "../sheets/directory.ts";
import { fileNamesOf } from "../store/file-names.ts";
import { HandRows, migrateFolder } from "../store/hand-rows.ts";
import type { OutputFolder } from "../store/output-folder.ts";
import { withdrawClassFiles, withdrawStudents } from "../store/rendered-files.ts";
import { isAmong, OWN_SHEET, SETTINGS, settingsText } from "../store/settings.ts";
import { Store } from "../store/store.ts";
import { CHOSEN, choiceName, choicesOf } from "./chosen-files.ts";
import type { Course, Findings } from "./course.ts";
import { findHandIn } from "./find-hand-in.ts";

/** The name in the store of what `grade` leaves there, so that `review` needs no download. */
export const CLASS = "class";

/** What stands there. Its fingerprint is that of the assignment that the hand-ins were sorted out for. */
export interface StoredClass {
  fingerprint: string;
  findings: Findings;
  members: Member[];
}

/** Checks the sheets, takes away all that the new download may outdate, and puts its hand-ins in the store. */
export async function takeIn(
  course: Omit<Course, keyof Findings>,
  list: ClassList,
  output: OutputFolder,
  { notes, signal }: { notes: string[]; signal?: AbortSignal },
): Promise<{ store: Store; members: Member[] }> {
  const [{ assignment, settings }, { students, layout }, { root, manifest }] = [course, list, output];
  const workers = [...manifest.grades.filter(({ status }) => hasWork(status)), ...(manifest.gone ?? [])];
  const found = foundAgain(workers, students);
  const known = new Set([...workers, ...students].map(({ id }) => id));
  const findings: Findings = {
    layout,
    former: workers.flatMap(({ id, name }) => (found.has(id) ? [] : { id, name })),
    absent: manifest.grades.filter(({ id }) => !known.has(id)),
    warnings: [...list.warnings, ...timeWarnings(list, course)],
  };
  const store = new Store(root, { ...course, ...findings });
  const handRows = new HandRows(store);
  if (!handRows.wasStored) await migrateFolder(output, store, handRows);
  handRows.follow(students);
  const { byId } = readAdjustments(settings.adjustments, namesOf(store.course, students), handRows);
  refuseClashes(byId, students);
  const choices = await choicesOf(store.course, students, byId);

  const before = new Map(store.get<StoredClass>(CLASS)?.members.map((one) => [one.student.id, one]));
  await withdrawClassFiles(output);
  store.drop(`${CLASS}.json`);
  store.drop(CHOSEN);
  await output.save({ assignment: assignment.id });
  for (const { id } of students) handRows.prune(id, byId.get(id) ?? []);
  await handRows.save();
  await output.write(SETTINGS, settingsText(root, settings));
  if (output.has(OWN_SHEET) && !isAmong(join(root, OWN_SHEET), settings.adjustments)) {
    await output.remove(OWN_SHEET);
    const history = join(root, output.history);
    notes.push(`The decisions in ${OWN_SHEET} no longer count. The sheet is now in ${history}.`);
  }
  const fileNames = fileNamesOf(students.map(({ id }) => id));
  await withdrawStudents(output, fileNames);
  await output.save();

  const [members, hadWork]: [Member[], Set<unknown>] = [[], new Set(found.values())];
  for (const [place, one] of students.entries()) {
    const { attempts, flags, remarks, ...student } = one;
    const [handIn, name] = [await findHandIn(store, attempts), choiceName(byId.get(one.id))];
    if (name) await store.put(name, await findHandIn(store, attempts, choices.get(one.id)));
    members.push({
      student,
      fileName: fileNames[place] ?? "",
      doubts: [...flags, ...remarks],
      isInDoubt: flags.length > 0,
      hadWork: hadWork.has(one),
      isTimeOld: layout === "moodle" && isTimeOld(handIn, before.get(one.id)),
      handIn,
    });
    await setImmediate();
    signal?.throwIfAborted();
  }
  await store.put(CLASS, { fingerprint: assignment.fingerprint, findings, members } satisfies StoredClass);
  return { store, members };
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
  const namesWith = (has: (attempt: Attempt) => unknown): string =>
    listed(students.filter((one) => one.attempts.some(has)).map(({ name }) => name));
  const again = namesWith(({ uploadTime }) => uploadTime);
  const extended = namesWith(
    ({ extendedTo = "" }) => (parseDeadline(extendedTo, due.zone)?.last ?? 0) > due.last,
  );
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
    extended && `The worksheet gives their own deadline to ${extended}. It counts, being after --due.`,
  ].flatMap((sentence) => sentence || []);
}
