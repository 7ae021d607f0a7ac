import { type Item, type Layout, type Part, partsOf, type Student, studentIn } from "./student.ts";

interface CanvasName {
  name: string;
  userId: string;
  isAnonymous: boolean;
  isLate: boolean;
  fileId: number;
  fileName: string;
}

function parseName(text: string): CanvasName | undefined {
  const anonymous = /^(LATE_)?anon_([A-Za-z0-9]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/.exec(text);
  if (anonymous) {
    const [, late, userId = "", fileId = "0", fileName, typed = ""] = anonymous;
    const rest = { fileId: Number(fileId), fileName: fileName ?? typed };
    return { name: `Anonymous ${userId}`, userId, isAnonymous: true, isLate: late !== undefined, ...rest };
  }
  // Names and file names may hold numbers too, so take the pair that looks most like two ids.
  const readings = [
    ...text.matchAll(/(?=(_LATE)?_([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$)/g),
  ].map(({ index, 1: late, 2: userId = "", 3: fileId, 4: fileName, 5: typed = "" }) => ({
    name: text.slice(0, index),
    userId,
    isAnonymous: false,
    isLate: late !== undefined,
    fileId: Number(fileId ?? 0),
    fileName: fileName ?? typed,
    likeness: late ? Number.MAX_SAFE_INTEGER : Math.min(userId.length, (fileId ?? userId).length),
  }));
  const [best] = readings.sort((a, b) => b.likeness - a.likeness);
  return best && !/[A-Z\s.]/.test(best.name) ? best : undefined;
}

type CanvasFile = CanvasName & { item: Item };

const partsIn = (files: readonly CanvasFile[]): Part[] =>
  files.flatMap(({ item, fileName }) => partsOf(item, fileName));

/** Canvas: one flat folder of `name[_LATE]_userId_fileId_fileName`. */
export const canvas: Layout = {
  name: "canvas",
  recognises: ({ name, isFolder }) => !isFolder && parseName(name) !== undefined,
  students(items) {
    const students = new Map<string, Student>();
    const files = new Map<Student, CanvasFile[]>();
    for (const item of items) {
      const file = parseName(item.name);
      if (!file) continue;
      const { userId: id, name, isAnonymous } = file;
      const student = studentIn(students, { id, name, ...(isAnonymous ? {} : { canvasId: id }) });
      files.set(student, [...(files.get(student) ?? []), { ...file, item }]);
    }
    // The names do not say which files came together, only which came late.
    for (const [student, all] of files) {
      all.sort((a, b) => a.fileId - b.fileId);
      const onTime = all.filter(({ isLate }) => !isLate);
      if (onTime.length > 0)
        student.attempts.push({ isLate: false, parts: partsIn(onTime), isCumulative: true });
      if (onTime.length < all.length)
        student.attempts.push({ isLate: true, parts: partsIn(all), isCumulative: true });
    }
    return [...students.values()];
  },
};
