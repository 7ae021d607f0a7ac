// An LMS that we do not know names each file after its student. Taking each file for a student would grade nobody right.
import { UsageError } from "../../support/errors.ts";
import { listed } from "../../support/wording.ts";
import { nameKey, stemOf } from "../file-names.ts";
import { idOf } from "./plain-students.ts";
import type { Item, Student } from "./student.ts";
import type { Clues } from "./whose-work.ts";

const DATE_AND_TIME =
  /(?<!\d)(?:(?:19|20)\d\d([-_.])\d\d?\1\d\d?|\d\d?([-_.])\d\d?\2(?:19|20)\d\d|(?<=\D)20\d{6}(?=[-_T ]?\d{4})|[a-z]{3,9}\.? \d\d?, 20\d\d)(?:[-_.: T]*\d)*(?: ?[AP]M)?/gi;
const D2L_IDS = /^\d+-\d+(?= - )/;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** What is left of a name without its time and the assignment's file, if it has either. */
function ownerIn(item: Item, { assignments }: Clues): string | undefined {
  const name = idOf(item);
  const undated = D2L_IDS.exec(name)?.[0] ?? name.replaceAll(DATE_AND_TIME, " ");
  const words = wordsOf(undated);
  const wanted = item.isFolder ? [] : assignments.flatMap(({ files }) => files.map(stemOf));
  for (const stem of wanted) {
    const { length } = wordsOf(stem);
    const at = words.findIndex((_, start) => words.slice(start, start + length).join("") === nameKey(stem));
    if (at >= 0) return words.toSpliced(at, length).join(" ") || undefined;
  }
  return undated === name ? undefined : words.join(" ") || undefined;
}

/** The sets of rows that seem to be one student's each. */
function splitStudents(items: readonly Item[], clues: Clues): string[][] {
  const owners = new Map(items.map((item) => [item, ownerIn(item, clues)]));
  const rows = new Map<string, Set<string>>();
  for (const [item, owner] of owners) {
    if (owner) rows.set(owner, (rows.get(owner) ?? new Set<string>()).add(idOf(item)));
  }
  // `s01_design.pdf` goes with `s01_battleship.py`.
  for (const item of items.filter((one) => !one.isFolder && !owners.get(one))) {
    const words = wordsOf(idOf(item));
    const ends = words.flatMap((_, at) => [words.slice(0, words.length - at), words.slice(at)]);
    const owner = ends.map((part) => part.join(" ")).find((part) => rows.has(part));
    if (owner) rows.get(owner)?.add(idOf(item));
  }
  return [...rows.values()].filter(({ size }) => size > 1).map((ids) => [...ids]);
}

/** The rows of a download that no LMS named. Throws where they are files and not students, and flags a few such. */
export function checkedForStrangeNames(students: Student[], items: readonly Item[], clues: Clues): Student[] {
  const strangers = items.filter((item) => !clues.isOnRoster(idOf(item)));
  const split = splitStudents(strangers, clues);
  const count = split.flat().length;
  if (count > 0 && (count === students.length || (split.length > 1 && count * 4 >= students.length))) {
    const example = strangers.filter((item) => split[0]?.includes(idOf(item))).map(({ name }) => name);
    throw new UsageError(
      "This download is not named as Gradescope, Canvas, D2L, Moodle or Blackboard name theirs, and files rather " +
        `than students would become rows: ${listed(example, 3)} seem to be one student's. Nothing was graded. ` +
        "Put each student's files in a folder that is named after them.",
    );
  }
  for (const ids of split) {
    for (const student of students.filter(({ id }) => ids.includes(id))) {
      student.flags.push(`${listed(ids)} may be one student's. Each has its own row.`);
    }
  }
  return students;
}
