import type { Identity } from "../../../model/identity.ts";
import { listed } from "../../../support/wording.ts";
import { addToAttempt, type Lms, namedStudentIn, partsOf, type Student } from "../student.ts";
import { parseTime } from "../time.ts";
import { readingsOfTime } from "../written-time.ts";

const MONTH = String.raw`\p{L}{3,}\.?`;
const DATE = String.raw`${MONTH} \d\d?,? \d{4}|\d\d?\.?[ -](?:de )?${MONTH},?[ -](?:de )?\d{4}|\d{4}-\d\d-\d\d`;
const CLOCK = String.raw`(\d\d?)(?:[_:.h]| h )?(\d\d)(\s?[AP]\.?\s?M\.?)?`;
const NAME = new RegExp(String.raw`^((\d+)-(\d+) - (.+?) ?- (${DATE}),? ${CLOCK})(?: - (.+)|\.\w+)?$`, "iu");

/** The campus id may be a field of its own, the first word of the name, or stand after it in brackets. */
function identityOf(id: string, who: string): Identity {
  const fields = who.split(" - ");
  const own = fields.length > 1 ? fields.find((field) => /^\w*\d\w*$/.test(field)) : undefined;
  const rest = fields.filter((field) => field !== own).join(" - ");
  const [written = "", first, last] = /^([a-z]{0,3}\d{4,}\w*) | \(([a-z]{0,3}\d{4,}\w*)\)$/i.exec(rest) ?? [];
  const campusId = own ?? first ?? last;
  return { id, name: own ? rest : rest.replace(written, ""), ...(campusId ? { campusId } : {}) };
}

/** Reads the name of an attempt's folder, or of a loose file. `folder` is that name without the file's. */
export function d2lName(
  text: string,
): { identity: Identity; assignment: string; time: string; folder: string; fileName: string } | undefined {
  const [, folder, id = "", assignment = "", who = "", date, hour, minute, half = "", fileName = text] =
    NAME.exec(text) ?? [];
  if (folder === undefined) return undefined;
  const [reading = "", other] = readingsOfTime(`${date} ${hour}:${minute} ${half}`);
  const time = other === undefined ? parseTime(reading)?.text : undefined;
  return time ? { identity: identityOf(id, who), assignment, time, folder, fileName } : undefined;
}

/** D2L Brightspace: a folder, or loose files, for each attempt, as `id-id - Name - Mar 4, 2031 926 PM`. */
export const d2l: Lms = {
  name: "d2l",
  recognises: ({ name }) => d2lName(name) !== undefined,
  students(items) {
    const students = new Map<string, Student>();
    const assignments = new Map<Student, Set<string>>();
    for (const item of items) {
      const parsed = d2lName(item.name);
      if (!parsed) continue;
      const student = namedStudentIn(students, parsed.identity);
      addToAttempt(student, parsed.time, partsOf(item, parsed.fileName));
      assignments.set(student, (assignments.get(student) ?? new Set<string>()).add(parsed.assignment));
    }
    // Two downloads that were unpacked into one folder.
    for (const [{ flags }, numbers] of assignments) {
      if (numbers.size > 1)
        flags.push(`Their attempts bear the numbers of different assignments: ${listed([...numbers])}.`);
    }
    return [...students.values()];
  },
};
