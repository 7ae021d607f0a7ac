import type { Identity } from "../../../model/identity.ts";
import { listed } from "../../../support/wording.ts";
import { addToAttempt, type Lms, namedStudentIn, partsOf, type Student } from "../student.ts";
import { parseTime } from "../time.ts";

const MONTH = String.raw`(?<month>\p{L}{3,})\.?`;
const DATES = [
  String.raw`${MONTH} (?<day>\d\d?),? (?<year>\d{4})`,
  String.raw`(?<day>\d\d?)\.?[ -](?:de )?${MONTH},?[ -](?:de )?(?<year>\d{4})`,
  String.raw`(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)`,
];
const CLOCK = String.raw`(?<hour>\d\d?)(?:[_:.h]| h )?(?<minute>\d\d)(?:\s?(?<half>[AP])\.?\s?M\.?)?`;
const NAMES = DATES.map(
  (date) =>
    new RegExp(
      String.raw`^(?<folder>(?<id>\d+)-(?<assignment>\d+) - (?<who>.+?) ?- ${date},? ${CLOCK})(?: - (?<fileName>.+)|\.\w+)?$`,
      "iu",
    ),
);

let months: string[][] | undefined;

/** The number of the month that a word is, or is short for, in one of the languages that D2L is often set to. */
function monthOf(word: string): number | undefined {
  if (/^\d+$/.test(word)) return Number(word);
  months ??= ["en", "fr", "es", "pt", "de", "nl"].map((language) => {
    const { format } = new Intl.DateTimeFormat(language, { month: "long" });
    return Array.from({ length: 12 }, (_, month) => format(new Date(2000, month)).toLowerCase());
  });
  const fits = (name: string): boolean => name.startsWith(word.toLowerCase());
  const names = months.find((language) => language.filter(fits).length === 1);
  return names && names.findIndex(fits) + 1;
}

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
  const groups = NAMES.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  if (!groups) return undefined;
  const {
    folder = "",
    id = "",
    assignment = "",
    who = "",
    year,
    month = "",
    day,
    hour,
    minute,
    half,
    fileName = text,
  } = groups;
  const date = [year, monthOf(month), day].map((part) => `${part}`.padStart(2, "0")).join("-");
  const time = parseTime(`${date} ${hour}:${minute} ${half ? `${half}M` : ""}`)?.text;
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
