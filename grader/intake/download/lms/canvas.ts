import { groupBy } from "../../../support/group-by.ts";
import { baseName } from "../../file-names.ts";
import { type Item, type Lms, namedStudentIn, type Part, partsOf, type Student } from "../student.ts";

/** One way to read a file's name. Typed text or a link has the `fileId` 0. */
interface CanvasName {
  name: string;
  userId: string;
  isAnonymous: boolean;
  isLate: boolean;
  fileId: number;
  fileName: string;
}

const ANONYMOUS = /^(LATE_)?anon_([A-Za-z0-9]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/;
const AFTER_NAME = /(?=(_LATE)?_([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$)/g;

/** Each way to read a name, from the left. Names may end in a number, and file names may start with one. */
function readingsOf(text: string): CanvasName[] {
  const anonymous = ANONYMOUS.exec(text);
  return (anonymous ? [anonymous] : [...text.matchAll(AFTER_NAME)]).flatMap((match) => {
    const [, late, userId = "", fileId = 0, own, typed = ""] = match;
    const name = anonymous ? `Anonymous ${userId}` : text.slice(0, match.index);
    if (!anonymous && /[A-Z\s.]/.test(name)) return [];
    return {
      name,
      userId,
      isAnonymous: !!anonymous,
      isLate: !!late,
      fileId: +fileId,
      fileName: own ?? typed,
    };
  });
}

const digitsOf = ({ userId, fileId }: CanvasName): [number, number] => [userId.length, `${fileId}`.length];

/** The reading whose ids are as long as those in `clear`, the names that can be read in one way only. */
function likeliest(readings: readonly CanvasName[], clear: readonly CanvasName[]): CanvasName | undefined {
  const oddness = (reading: CanvasName): number => {
    const [user, file] = digitsOf(reading);
    // With nothing to go by, a short number is a group's and no id.
    if (clear.length === 0) return Number(user < 3);
    return Math.min(...clear.map(digitsOf).map(([a, b]) => Math.abs(a - user) + Math.abs(b - file)));
  };
  return readings.toSorted((a, b) => oddness(a) - oddness(b))[0];
}

/** The files among a student's paths in the download, each with the name under which Canvas takes feedback on it. */
export function canvasAttachments(
  paths: readonly string[],
  canvasId?: string,
): (CanvasName & { returnName: string })[] {
  return paths.flatMap((path) => {
    const written = baseName(path);
    const readings = readingsOf(written);
    const file = readings.find(({ userId }) => userId === canvasId) ?? likeliest(readings, []);
    if (!file || file.fileId === 0) return [];
    // Canvas takes the first two parts that are all digits for the ids, so `team_2` must not have one.
    const isMisleading = !file.isAnonymous && /(?:^|_)\d+(?:_|$)/.test(file.name);
    const returnName = isMisleading
      ? `x${file.name.replaceAll("_", "")}${written.slice(file.name.length)}`
      : written;
    // It passes over a name whose last part starts with "link", as `linkedlist.py` does.
    return [{ ...file, returnName: returnName.replace(/_(?=link[^_]*$)/, "_feedback-") }];
  });
}

type CanvasFile = CanvasName & { item: Item };

/** Two files of one name are told apart by a folder that is named after the later one's id. */
const partsIn = (files: readonly CanvasFile[]): Part[] =>
  files.flatMap(({ item, fileName, fileId }, index) => {
    const isTwin = files.findIndex((file) => file.fileName === fileName) < index;
    return partsOf(item, isTwin ? `${fileId}/${fileName}` : fileName);
  });

/** Canvas: one flat folder of `name[_LATE]_userId_fileId_fileName`. */
export const canvas: Lms = {
  name: "canvas",
  recognises: ({ name, isFolder }) => !isFolder && readingsOf(name).length > 0,
  students(items) {
    const students = new Map<string, Student>();
    const readings = new Map(items.map((item) => [item, readingsOf(item.name)]));
    const certain = [...readings.values()].filter(({ length }) => length === 1).flat();
    const clear = [...new Map(certain.map((name) => [digitsOf(name).join(), name])).values()];
    const read = [...readings].flatMap(([item, ways]) => {
      const file = likeliest(ways, clear);
      return file ? { ...file, item } : [];
    });
    const files = groupBy(read, ({ userId: id, name, isAnonymous }) =>
      namedStudentIn(students, { id, name, ...(isAnonymous ? {} : { canvasId: id }) }),
    );
    // The download holds only each student's latest attempt, and LATE marks the whole of it.
    for (const [student, all] of files) {
      const parts = partsIn(all.sort((a, b) => a.fileId - b.fileId));
      student.attempts.push({ isLate: all.some(({ isLate }) => isLate), parts, isRenumbered: true });
    }
    return [...students.values()];
  },
};
