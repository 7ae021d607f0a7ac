import { counted } from "../../support/wording.ts";
import { tokensByLine } from "../../syntax/highlight.ts";
import { type Content, Html, html } from "./html.ts";

/** A longer file is shown without colours, so that its page stays quick. */
const MOST_COLOURED = 50_000;
const [MOST_LINES, WIDEST_SHOWN] = [3000, 2000];

/** What sets one line apart: its tint, and what stands under it. */
export interface LineMark {
  line: number;
  tone: "bad" | "warn" | "accent" | "trail";
  under?: Content;
}

/** The id of a line of a file, for links. */
export const lineAnchor = (file: string, line: number): string => `${file.replaceAll(/\W/g, "-")}-L${line}`;

/** A file's lines as highlighted markup. */
export function highlightedLines(file: string, text: string): Html[] {
  const lines = text.replace(/(\r\n?|\n)$/, "").split(/\r\n?|\n/);
  if (
    !/\.py$/i.test(file) ||
    text.length > MOST_COLOURED ||
    lines.some(({ length }) => length > WIDEST_SHOWN)
  )
    return lines.map((line) => html`${line.slice(0, WIDEST_SHOWN)}${line.length > WIDEST_SHOWN && "…"}`);
  return tokensByLine(lines.join("\n")).map(
    (tokens) => html`${tokens.map(({ text, kind }) => (kind ? html`<i class="${kind}">${text}</i>` : text))}`,
  );
}

/** A file with numbered, highlighted lines. It needs `CODE_STYLE`. A mark with no such line stands at the end. */
export function codeHtml(file: string, text: string, marks: readonly LineMark[] = []): Html {
  const all = highlightedLines(file, text);
  const shown = all.slice(0, MOST_LINES);
  const lines = shown.map(({ markup }, index) => {
    const line = index + 1;
    const here = marks.filter((mark) => Math.min(mark.line, shown.length) === line);
    if (!here[0]) return `<p data-line="${line}"><code>${markup}</code></p>`;
    return html`<p data-line="${line}" id="${lineAnchor(file, line)}" class="at-${here[0].tone}"><code>${new Html(markup)}</code></p>${here.map(
      ({ tone, under }) => under && html`<div class="under at-${tone}">${under}</div>`,
    )}`;
  });
  const rest = all.length - shown.length;
  return html`<section class="code" data-file="${file}"><h3>${file}</h3>${new Html(lines.join("\n"))}${
    rest > 0 && html`<div class="under">… and ${counted(rest, "more line")}</div>`
  }</section>`;
}

/** What `codeHtml` adds to the shared stylesheet. */
export const CODE_STYLE = `
.code { margin: 0 0 1rem; padding-bottom: .5rem; overflow: clip; background: var(--card); border: 1px solid var(--line); border-radius: .75rem; }
.code > h3 { margin: 0 0 .5rem; padding: .6rem .9rem; border-bottom: 1px solid var(--line); color: var(--muted); font: 600 .8rem var(--mono); }
.code > p { display: flex; margin: 0; font: .8rem/1.55 var(--mono); scroll-margin: 30vh; }
.code > p::before { content: attr(data-line); flex: 0 0 3rem; padding-right: .8rem; box-sizing: border-box; color: var(--muted); text-align: right; }
.code > p > code { min-width: 0; padding-right: .5rem; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4; }
.code .at-bad { --tone: var(--bad); --tint: var(--bad-tint); } .code .at-warn { --tone: var(--warn); --tint: var(--warn-tint); } .code .at-accent { --tone: var(--accent); --tint: var(--accent-tint); }
.code .at-trail { --tone: var(--muted); --tint: var(--sunken); } .code > .under.at-trail { padding-block: .1rem .25rem; font: .75rem/1.5 var(--mono); white-space: pre-wrap; }
.code > p[class] { background: var(--tint); box-shadow: inset 3px 0 var(--tone); } .code > p:target { outline: 2px solid var(--tone); outline-offset: -2px; }
.code > .under { padding: .3rem .9rem .4rem 3rem; background: var(--tint); box-shadow: inset 3px 0 var(--tone); color: var(--tone); font-size: .85rem; overflow-wrap: anywhere; }
.code > .under > a { color: inherit; text-decoration: none; }
.code i { font-style: normal; } .code .c { color: var(--muted); font-style: italic; }
.code .k { color: light-dark(#9a1f8f, #e79ce0); } .code .s { color: var(--good); } .code .n { color: light-dark(#a04100, #f5b07a); }
.code .f { color: var(--accent); }
`;
