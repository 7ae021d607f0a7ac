import type { Result } from "../../model/result.ts";
import { pointsText } from "../digest/scores.ts";
import type { LineMark } from "./code-html.ts";
import { html } from "./html.ts";

/** The lines of one file that causes stand at, and then those that their trails go through. Each links to its cause. */
export function causeMarks({ causes }: Result, path: string): LineMark[] {
  const own = causes.flatMap(({ file, line, title, points }, index): LineMark[] => {
    const under = html`<a href="#cause-${index + 1}"><b>${index + 1}.</b> ${title} <b>−${pointsText(points)}</b></a>`;
    return file === path && line ? [{ line, tone: "bad", under }] : [];
  });
  const trails = causes.flatMap((cause, index) =>
    (cause.trail ?? []).flatMap(({ file, line, note }): LineMark[] => {
      const under = html`<a href="#cause-${index + 1}">Trail of ${index + 1}${note && `: ${note}`}</a>`;
      const isSaid = file === cause.file && line === cause.line && !note;
      return file === path && !isSaid ? [{ line, tone: "trail", under }] : [];
    }),
  );
  return [...own, ...trails];
}
