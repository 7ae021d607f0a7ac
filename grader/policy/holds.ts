import type { Result } from "../model/result.ts";
import { listed } from "../support/wording.ts";

/** A reason why a result's score is not final until staff have looked. */
export interface Hold {
  kind: "unchecked" | "tampering";
  /** For staff alone, since it may come from a hidden test. */
  message: string;
}

/** What a student is told of each kind. */
const REMARKS: Record<Hold["kind"], string> = {
  unchecked: "The course bans some features, and only Python can be searched for them.",
  tampering: "The code may reach into the course's tests.",
};

/** The one rule by which `grade`, the reports and the packs hold a score. */
export function holdsOn({ uncheckedRules, tampering = [] }: Result): Hold[] {
  const holds = tampering.map(
    ({ file, line, what }): Hold => ({
      kind: "tampering",
      message: file && line ? `${file}, line ${line}: ${what}` : what,
    }),
  );
  if (!uncheckedRules) return holds;
  const message = `The code is not Python, so it was not checked for ${listed(uncheckedRules)}. Read it, and accept the score or set another.`;
  return [{ kind: "unchecked", message }, ...holds];
}

/** Why the score is held, in words for its student, or nothing if it is final. */
export function heldText(result: Result): string | undefined {
  const reasons = [...new Set(holdsOn(result).map(({ kind }) => REMARKS[kind]))];
  return reasons.length > 0
    ? `${reasons.join(" ")} Course staff decide whether this score stands.`
    : undefined;
}
