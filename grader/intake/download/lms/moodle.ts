import { type Lms, namedStudentIn, partsOf, type Student } from "../student.ts";

// The folder of the default team has no number.
const NAME = /^(.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$/;

const ENTITIES: Record<string, string> = { "&": "amp;", "<": "lt;", ">": "gt;", _: " " };

/** A group's name as Moodle writes it in a folder's: escaped for a page, and then without what a file's name cannot have. */
export const moodleSpelling = (group: string): string =>
  group.replaceAll(/[&<>_"`|':\\/]/g, (sign) => ENTITIES[sign] ?? "");

/**
 * Where Moodle takes feedback on a file of its download. It reads only the number, which is a participant's
 * or a group's as the assignment is set up, so no number but the download's own is safe.
 */
export function moodleFeedbackFolder(path: string): { number: string; folder: string } | undefined {
  const [, name = "", number] =
    path
      .split("/")
      .map((part) => NAME.exec(part))
      .find(Boolean) ?? [];
  // Moodle splits the name at each underscore.
  const owner = name.replaceAll(/[_\\:*?"<>|\p{C}]/gu, " ").replace(/^[. ]+/, "") || "Participant";
  return number === undefined ? undefined : { number, folder: `${owner}_${number}_assignsubmission_file` };
}

/** Moodle: `Full Name_number_assignsubmission_file`, as a folder or as the start of each file's name. */
export const moodle: Lms = {
  name: "moodle",
  recognises: ({ name }) => NAME.test(name),
  students(items) {
    const students = new Map<string, Student>();
    for (const item of items) {
      const [, name = "", moodleId, fileName = ""] = NAME.exec(item.name) ?? [];
      const student = namedStudentIn(students, { id: moodleId ?? name, name, moodleId });
      const parts = partsOf(item, /^\w|^\P{ASCII}/u.test(fileName) ? fileName : undefined);
      student.attempts = [{ parts: (student.attempts[0]?.parts ?? []).concat(parts) }];
    }
    return [...students.values()];
  },
};
