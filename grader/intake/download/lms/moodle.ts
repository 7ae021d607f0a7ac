import { type Lms, namedStudentIn, partsOf, type Student } from "../student.ts";

// The folder of the default team has no number.
const NAME = /^(.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$/;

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
