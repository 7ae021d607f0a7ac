import type { SectionResult } from "../../model/result.ts";
import { scoreText } from "../../reports/digest/scores.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { toText } from "../../support/files.ts";
import { clipped } from "../../support/wording.ts";

const MOST_TEXT = 200_000;

/** What a browser only displays: the ending, the first bytes and the type of each. */
const PASSIVE_TYPES = [
  [/\.pdf$/i, "%PDF-", "application/pdf"],
  [/\.png$/i, "\x89PNG", "image/png"],
  [/\.jpe?g$/i, "\xff\xd8\xff", "image/jpeg"],
] as const;

/** What a browser saves and never runs, even from a folder. */
const WORD_PROCESSED = /\.(docx?|odt|pages|pptx?)$/i;

/** The type of a student's file, if it is a PDF or a picture both in name and in fact. No other is ever opened. */
export function passiveTypeOf(name: string, bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  return PASSIVE_TYPES.find(([ending, first]) => ending.test(name) && start.startsWith(first))?.[2];
}

/** A file that was handed in for marking. `path` is its place in the output folder, and `href` leads to it. */
export function documentHtml(path: string, href: string, bytes: Uint8Array): Html {
  const name = path.split("/").at(-1) ?? path;
  const type = passiveTypeOf(name, bytes);
  const shown = (): Content => {
    if (type === "application/pdf")
      return html`<iframe src="${href}#navpanes=0&amp;view=FitH" title="${name}"></iframe>`;
    if (type) return html`<img src="${href}" alt="${name}">`;
    if (!bytes.includes(0)) return html`<pre>${clipped(toText(bytes), MOST_TEXT)}</pre>`;
    const link = WORD_PROCESSED.test(name) && html` <a href="${href}" download>Download it.</a>`;
    return html`<p><span>This kind of file is not shown here. It is <code>${path}</code> in the output folder.${link}</span></p>`;
  };
  return html`<section class="code document"><h3>${name}${type && html` <a href="${href}" target="_blank" rel="noopener">Open in a tab</a>`}</h3>${shown()}</section>`;
}

/** A hand-marked section's rubric, with the marks so far. */
export function rubricHtml({ byHand, score, maxScore }: SectionResult): Html {
  const items = byHand?.rubric.map(
    (item) =>
      html`<div class="item"><span>${item.title}<small>${item.description}</small></span><b>${item.score ?? "–"} / ${item.maxScore}</b></div>`,
  );
  return html`${items}<div class="item"><span>Total</span><b>${byHand?.marked ? scoreText({ score, maxScore }) : "Not marked yet"}</b></div>`;
}
