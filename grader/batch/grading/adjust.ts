import { rounded } from "../../model/points.ts";
import type { Result } from "../../model/result.ts";
import { counted } from "../../support/wording.ts";
import type { Grade, Status } from "../records/record.ts";
import type { Adjustment } from "../sheets/adjustments.ts";

const ORDER: readonly Adjustment["action"][] = ["file", "waive", "points", "percent", "score", "letter"];

/**
 * A grade with the staff's decisions on top, in a fixed order: points are added, the percentages are added up
 * and taken off that total, and a set score or letter replaces what that gives.
 */
export function adjusted(
  status: Status,
  grade: Grade,
  decisions: readonly Adjustment[],
): Grade & Pick<Result, "adjustments"> {
  if (decisions.length === 0) return { ...grade, adjustments: undefined };
  const valuesOf = (action: "points" | "percent" | "score"): number[] =>
    decisions.flatMap((decision) => (decision.action === action ? [decision.value] : []));
  const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
  const points = valuesOf("points");
  // With no code to grade, points for other work stand alone. While code waits for its grade, they wait too.
  const hasNoCode = status === "missing" || status === "empty" || status === "no-code";
  const base = grade.score ?? (hasNoCode && points.length > 0 ? 0 : null);
  const share = 1 - Math.min(100, sum(valuesOf("percent"))) / 100;
  const score = valuesOf("score")[0] ?? (base === null ? null : Math.max(0, base + sum(points)) * share);
  const letter = decisions.find((decision) => decision.action === "letter");
  return {
    score: score === null ? null : rounded(score),
    letter: letter ? letter.value : grade.letter,
    adjustments: decisions
      .toSorted((a, b) => ORDER.indexOf(a.action) - ORDER.indexOf(b.action))
      .map((decision) => ({ description: describe(decision), reason: decision.reason })),
  };
}

function describe({ action, value }: Adjustment): string {
  switch (action) {
    case "points":
      return `${counted(Math.abs(value), "point")} ${value < 0 ? "taken off" : "added"}`;
    case "percent":
      return `${value}% taken off`;
    case "score":
      return `Score set to ${value}`;
    case "letter":
      return `Letter set to ${value ?? "none"}`;
    case "file":
      return `Graded the file ${value}`;
    case "waive":
      return `Waived the rule ${value}`;
  }
}
