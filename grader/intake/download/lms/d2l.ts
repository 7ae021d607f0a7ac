import { type Identity, type Lms, namedStudentIn, partsOf, type Student } from "../student.ts";
import { parseTime } from "../time.ts";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const NAME =
  /^(\d+)-\d+ - (.+?) ?- ([a-z]{3})[a-z]*\.? (\d\d?), (\d{4}) (\d\d?)[_:]?(\d\d)(?:\s?([AP]M))?(?: - (.+)|(\.\w+))?$/i;

function parseName(text: string): { identity: Identity; time: string; fileName: string } | undefined {
  const [, id, who = "", month = "", day = "", year, hour, minute, half = "", fileName] =
    NAME.exec(text) ?? [];
  const monthNumber = String(MONTHS.indexOf(month.toLowerCase()) + 1).padStart(2, "0");
  const time = parseTime(`${year}-${monthNumber}-${day.padStart(2, "0")} ${hour}:${minute} ${half}`);
  if (id === undefined || !time) return undefined;
  const fields = who.split(" - ");
  const campusId = fields.length > 1 ? fields.find((field) => /^\w*\d\w*$/.test(field)) : undefined;
  const name = fields.filter((field) => field !== campusId).join(" - ");
  return {
    identity: { id, name, ...(campusId ? { campusId } : {}) },
    time: time.text,
    fileName: fileName ?? text,
  };
}

/** D2L Brightspace: a folder, or loose files, for each attempt, as `id-id - Name - Mar 4, 2031 926 PM`. */
export const d2l: Lms = {
  name: "d2l",
  recognises: ({ name }) => parseName(name) !== undefined,
  students(items) {
    const students = new Map<string, Student>();
    for (const item of items) {
      const parsed = parseName(item.name);
      if (!parsed) continue;
      const { attempts } = namedStudentIn(students, parsed.identity);
      const parts = partsOf(item, parsed.fileName);
      const attempt = attempts.find(({ time }) => time === parsed.time);
      if (attempt) attempt.parts = attempt.parts.concat(parts);
      else attempts.push({ time: parsed.time, parts });
      attempts.sort((a, b) => ((a.time ?? "") < (b.time ?? "") ? -1 : 1));
    }
    return [...students.values()];
  },
};
