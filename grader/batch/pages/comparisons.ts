import { diffArrays } from "diff";
import { highlightedLines } from "../../reports/html/code-html.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";

const MOST_LINES = 1500;
const MOST_EDITS = 600;

/** A unified diff, with the numbers of the student's lines. */
export function diffHtml(diff: string, file = ""): Html {
  let number = 0;
  const lines = diff
    .slice(Math.max(0, diff.indexOf("@@")))
    .split(/\r?\n/)
    .flatMap((line) => {
      const start = /^@@ -(\d+)/.exec(line)?.[1];
      if (start) number = Number(start);
      const [text] = highlightedLines(file, line.slice(1));
      if (line[0] === "+") return html`<ins data-line="+"><code>${text}</code></ins>`;
      if (line[0] === "-") return html`<del data-line="${number++} −"><code>${text}</code></del>`;
      return line[0] === " " ? html`<span data-line="${number++}"><code>${text}</code></span>` : [];
    });
  return html`<div class="diff">${lines}</div>`;
}

/** One of two files that are shown together. */
export interface Side {
  heading: Content;
  file: string;
  text: string;
}

/**
 * Two files beside each other, with like lines level and the lines that differ tinted.
 * Lines are alike if `likeness` gives the same for them.
 */
export function sideBySideHtml(left: Side, right: Side, likeness = (line: string): string => line): Html {
  const linesOf = ({ file, text }: Side) => {
    const plain = text.split(/\r\n?|\n/);
    return highlightedLines(file, text).map((markup, index) => {
      const source = plain[index]?.trimEnd() ?? "";
      return { markup, source, number: index + 1, key: likeness(source) };
    });
  };
  const [allLeft, allRight] = [linesOf(left), linesOf(right)];
  const [a, b] = [allLeft.slice(0, MOST_LINES), allRight.slice(0, MOST_LINES)];
  const runs = diffArrays(
    a.map(({ key }) => key),
    b.map(({ key }) => key),
    { maxEditLength: MOST_EDITS },
  ) ?? [{ count: MOST_LINES, added: false, removed: false }];

  const rows: Html[] = [];
  const level = (lefts: typeof a, rights: typeof a): void => {
    for (let index = 0; index < Math.max(lefts.length, rights.length); index += 1) {
      const pair = [lefts[index], rights[index]];
      const cells = pair.map(
        (line) => html`<span data-line="${line?.number}"><code>${line?.markup}</code></span>`,
      );
      rows.push(html`<p${pair[0]?.source !== pair[1]?.source && html` class="differs"`}>${cells}</p>`);
    }
  };
  let [onlyLeft, onlyRight] = [0, 0];
  for (const { count, added, removed } of runs) {
    if (added) onlyRight += count;
    else if (removed) onlyLeft += count;
    else {
      level(a.splice(0, onlyLeft), b.splice(0, onlyRight));
      level(a.splice(0, count), b.splice(0, count));
      [onlyLeft, onlyRight] = [0, 0];
    }
  }
  level(a, b);
  const isCut = Math.max(allLeft.length, allRight.length) > MOST_LINES;
  return html`<section class="code two"><h3><span>${left.heading}</span><span>${right.heading}</span></h3>${rows}${
    isCut && html`<div class="under">Only the first ${MOST_LINES} lines are shown.</div>`
  }</section>`;
}
