import type { Result } from "../model/result.ts";
import { causeMarks } from "../reports/html/cause-marks.ts";
import { codeHtml, type LineMark } from "../reports/html/code-html.ts";
import type { Html } from "../reports/html/html.ts";
import { type Files, toText } from "../support/files.ts";

/** Each of the student's files that has something to fix, with those lines marked. The first cause's file leads. */
export function markedCode(result: Result, files: Files): Html[] {
  const paths = new Set([...result.causes.flatMap(({ file }) => file ?? []), ...files.keys()]);
  return [...paths].flatMap((path) => {
    const bans = result.violations
      .filter(({ file, waived }) => file === path && !waived)
      .map(({ line, name }): LineMark => ({ line, tone: "warn", under: `This line uses ${name}.` }));
    const [marks, bytes] = [[...causeMarks(result, path), ...bans], files.get(path)];
    return bytes && marks.length > 0 ? codeHtml(path, toText(bytes), marks) : [];
  });
}
