import type { Failure } from "../model/failure.ts";
import { showValue } from "../model/show-value.ts";
import { clipped } from "../support/wording.ts";

/** A failure in a few indented lines, for staff: what went wrong, expected beside actual, and where. */
export function failureSummary(failure: Failure): string {
  const [expected, actual] = [failure.expected, failure.actual].map((text) =>
    text !== undefined && failure.kind === "output" ? printedPart(text, failure) : text,
  );
  const place = failure.trace?.at(-1);
  const details = [
    expected !== undefined && `Expected: ${clipped(expected, 300)}`,
    actual !== undefined && `Actual:   ${clipped(actual, 300)}`,
    place && `At ${place.file}:${place.line}: ${place.source}`,
  ];
  return [failure.reason, ...details.filter(Boolean)].join("\n    ");
}

function printedPart(text: string, { difference }: Failure): string {
  const line = difference ? text.split(/(?<=\n)/)[difference.line - 1] : text;
  return line === undefined ? "no such line" : showValue(line);
}
