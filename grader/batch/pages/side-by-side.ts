import { diffArrays } from "diff";
import { highlightedLines } from "../../reports/html/code-html.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";

const MOST_LINES = 1500;
const MOST_EDITS = 600;
const CONTEXT = 4;

/** One of two files that are shown together. */
export interface Side {
  heading: Content;
  file: string;
  text: string;
}

/** How two files are compared. */
export interface Comparing {
  /** Lines for which this gives the same are put level. */
  likeness?(line: string): string;
  /** Leaves out the lines that are far from any difference. */
  onlyDifferences?: boolean;
}

/** Two files beside each other, with like lines level and the lines that differ tinted. */
export function sideBySideHtml(left: Side, right: Side, { likeness, onlyDifferences }: Comparing = {}): Html {
  const linesOf = ({ file, text }: Side) => {
    const plain = text.split(/\r\n?|\n/);
    return highlightedLines(file, text).map((markup, index) => {
      const source = plain[index]?.trimEnd() ?? "";
      return { markup, source, number: index + 1, key: likeness?.(source) ?? source };
    });
  };
  const [allLeft, allRight] = [linesOf(left), linesOf(right)];
  const [a, b] = [allLeft.slice(0, MOST_LINES), allRight.slice(0, MOST_LINES)];
  const runs = diffArrays(
    a.map(({ key }) => key),
    b.map(({ key }) => key),
    { maxEditLength: MOST_EDITS },
  ) ?? [{ count: MOST_LINES, added: false, removed: false }];

  const pairs: { cells: Html[]; differs: boolean }[] = [];
  const level = (lefts: typeof a, rights: typeof a): void => {
    for (let index = 0; index < Math.max(lefts.length, rights.length); index += 1) {
      const pair = [lefts[index], rights[index]];
      const cells = pair.map(
        (line) => html`<span data-line="${line?.number}"><code>${line?.markup}</code></span>`,
      );
      pairs.push({ cells, differs: pair[0]?.source !== pair[1]?.source });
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
  const isShown = (index: number): boolean =>
    !onlyDifferences ||
    pairs.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(({ differs }) => differs);
  const rows = pairs.map(({ cells, differs }, index) =>
    isShown(index)
      ? html`<p${differs && html` class="differs"`}>${cells}</p>`
      : (index === 0 || isShown(index - 1)) && html`<div class="gap">the same in both</div>`,
  );
  const isCut = Math.max(allLeft.length, allRight.length) > MOST_LINES;
  return html`<section class="code two"><h3><span>${left.heading}</span><span>${right.heading}</span></h3>${rows}${
    isCut && html`<div class="under">Only the first ${MOST_LINES} lines are shown.</div>`
  }</section>`;
}
