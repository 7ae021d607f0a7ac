import type { Failure, Figure } from "../../model/failure.ts";
import { absentLineOf, type Comparison, comparisonOf } from "../digest/comparison.ts";
import { codeExcerpt, proseExcerpt, traceExcerpt, valueExcerpt } from "../digest/excerpts.ts";
import { type Content, type Html, html } from "./html.ts";

/** One failure, explained. It needs `STYLESHEET`. */
export function failureHtml(failure: Failure): Html {
  const code = codeExcerpt(failure).join("\n");
  const trace = traceExcerpt(failure).map(
    ({ place, source }, index) =>
      html`${index > 0 && "\n"}<strong>${place}</strong>${source && `\n  ${source}`}`,
  );
  const comparison = comparisonOf(failure);
  const absent = absentLineOf(failure);
  return html`<div class="failure">${[
    failure.reason && html`<p class="reason">${proseExcerpt(failure.reason)}</p>`,
    code && html`<p class="label">To see it yourself, run</p><pre>${code}</pre>`,
    comparison ? comparisonHtml(comparison) : valuesHtml(failure),
    absent && html`<p class="label">This line is not in your output</p><pre>${absent}</pre>`,
    failure.figure && figureHtml(failure.figure),
    trace.length > 0 && html`<p class="label">In your code</p><pre>${trace}</pre>`,
    failure.advice && html`<p class="advice">${proseExcerpt(failure.advice)}</p>`,
  ]}</div>`;
}

function valuesHtml({ expected, actual }: Failure): Content {
  const side = (name: string, title: string, value: string | undefined): Content =>
    value !== undefined &&
    html`<div class="${name}"><p class="label">${title}</p><pre>${valueExcerpt(value)}</pre></div>`;
  if (expected === undefined && actual === undefined) return undefined;
  return html`<div class="pair">${side("expected", "Expected", expected)}${side("actual", "Actual", actual)}</div>`;
}

function comparisonHtml({ summary, title: own, rows, footnotes }: Comparison): Html {
  const margin = String(rows.at(-1)?.number ?? 1).length;
  const side = (name: "expected" | "actual", title: string): Html => {
    const lines = rows.map((row) => {
      const line = row[name];
      const number = String(row.number).padStart(margin);
      if (!row.isFirstDifference) return line && html`<i>${number}</i>  ${line.before}\n`;
      const text = line ? html`${line.before}<mark>${line.at}</mark>${line.after}` : html`<i>(no line)</i>`;
      return html`<i>${number}</i>  <b>${text}</b>\n`;
    });
    return html`<div class="${name}"><p class="label">${title}</p><pre class="output" tabindex="0">${lines}</pre></div>`;
  };
  return html`<p>${summary}</p><div class="pair">${side("expected", "Expected")}${side("actual", own)}</div>${
    footnotes.length > 0 && html`<p class="muted">${footnotes.join(" ")}</p>`
  }`;
}

function figureHtml({ rows, columnLabels, legend }: Figure): Html {
  const known = new Map(
    legend.map(({ symbol, tone }) => [symbol, html`<td class="${tone}">${symbol}</td>`] as const),
  );
  const grid = rows.map(
    ({ label, cells }) =>
      html`<tr><th scope="row">${label}</th>${cells.map((symbol) => known.get(symbol) ?? html`<td>${symbol}</td>`)}</tr>`,
  );
  const axis = columnLabels.map((label) => html`<th scope="col">${label}</th>`);
  const key = legend.map(
    ({ symbol, meaning, tone }) => html`<div><span class="key ${tone}">${symbol}</span>${meaning}</div>`,
  );
  return html`<figure><table>${grid}<tr><th></th>${axis}</tr></table><figcaption>${key}</figcaption></figure>`;
}
