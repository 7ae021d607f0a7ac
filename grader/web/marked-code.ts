import type { Result } from "../model/result.ts";
import { codeHtml, type LineMark } from "../reports/html/code-html.ts";
import { type Html, html } from "../reports/html/html.ts";
import { type Files, toText } from "../support/files.ts";

/** Each of the student's files that has something to fix, with those lines marked. The first cause's file leads. */
export function markedCode(result: Result, files: Files): Html[] {
  const marks: (LineMark & { file: string })[] = [
    ...result.causes.flatMap(({ file, line, title }, index) =>
      file === undefined || line === undefined
        ? []
        : {
            file,
            line,
            tone: "bad" as const,
            under: html`<a href="#cause-${index + 1}">${index + 1}. ${title}</a>`,
          },
    ),
    ...result.violations
      .filter(({ waived }) => !waived)
      .map(({ file, line, name }) => ({
        file,
        line,
        tone: "warn" as const,
        under: html`This line uses ${name}.`,
      })),
  ];
  return [...new Set(marks.map(({ file }) => file))].flatMap((file) => {
    const bytes = files.get(file);
    const own = marks.filter((mark) => mark.file === file);
    return bytes ? codeHtml(file, toText(bytes), own) : [];
  });
}
