import type { SectionResult } from "../../model/result.ts";
import { scoreText } from "../../reports/digest/scores.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { toText } from "../../support/files.ts";
import { clipped } from "../../support/wording.ts";

const MOST_TEXT = 200_000;

/** What a browser only displays, with the first bytes of each. */
const PASSIVE_TYPES = [
  { endings: [".pdf"], first: "%PDF-", type: "application/pdf" },
  { endings: [".png"], first: "\x89PNG", type: "image/png" },
  { endings: [".jpg", ".jpeg"], first: "\xff\xd8\xff", type: "image/jpeg" },
];

const kindOf = (bytes: Uint8Array): (typeof PASSIVE_TYPES)[number] | undefined =>
  PASSIVE_TYPES.find(({ first }) => String.fromCharCode(...bytes.subarray(0, 8)).startsWith(first));

/** The ending that a PDF or a picture should have. For any other file it is empty. */
export const passiveEndingOf = (bytes: Uint8Array): string => kindOf(bytes)?.endings[0] ?? "";

/** What a browser saves and never runs, even from a folder. */
const WORD_PROCESSED = /\.(docx?|odt|pages|pptx?)$/i;

/** The type of a student's file, if it is a PDF or a picture both in name and in fact. No other is ever opened. */
export function passiveTypeOf(name: string, bytes: Uint8Array): string | undefined {
  const kind = kindOf(bytes);
  return kind?.endings.some((ending) => name.toLowerCase().endsWith(ending)) ? kind.type : undefined;
}

/** A file that was handed in for marking, to which `href` leads. */
export function documentHtml(name: string, href: string, bytes: Uint8Array): Html {
  const type = passiveTypeOf(name, bytes);
  const shown = (): Content => {
    if (type === "application/pdf")
      return html`<iframe src="${href}#navpanes=0&amp;view=FitH" title="The document"></iframe>`;
    if (type) return html`<img src="${href}" alt="The picture">`;
    if (!bytes.includes(0)) return html`<pre>${clipped(toText(bytes), MOST_TEXT)}</pre>`;
    const link = WORD_PROCESSED.test(name) && html` <a href="${href}" download>Download it.</a>`;
    return html`<p><span>This kind of file is not shown here.${link}</span></p>`;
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
