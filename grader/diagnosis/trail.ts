// The few lines that a TA would walk a student through.
import type { Cause, TrailLine } from "../model/cause.ts";
import type { Link } from "../runners/protocol.ts";
import { clipped } from "../support/wording.ts";
import type { Outline } from "./outline.ts";
import { isSameLine } from "./places.ts";
import type { Suspect } from "./suspects.ts";
import { isAboutNone } from "./symptoms.ts";

/** As `Cause.trail` promises. */
export const MOST_TRAIL_LINES = 4;
/** A line that scores less than this share of the best is not worth reading. */
const WORTH_READING = 0.25;

/** The line to change, where the result came out, and then the likeliest others. */
export function trailOf(suspect: Suspect, outline: Outline): Pick<Cause, "trail" | "variables"> {
  const { place, leads, example, symptom } = suspect;
  const own = leads.find((lead) => isSameLine(lead, place));
  const [best] = leads;
  if (!best) return {};
  const { link: likeliest, onward } = own ?? best;
  const exit = onward.at(-1) ?? likeliest;
  const crashSite = symptom.kind === "hang" ? undefined : example.failure.trace?.at(-1);
  // A line that crashed is shown with the values of that round, and not of an earlier one.
  const link = isSameLine(likeliest, crashSite) && isSameLine(exit, crashSite) ? exit : likeliest;
  // Output may be wrong on several lines, and the trail is of one.
  const others = leads.filter(
    (lead) =>
      lead.score >= best.score * WORTH_READING &&
      (!symptom.spans || isSameLine(lead.onward.at(-1) ?? lead.link, exit)),
  );
  // The run went on past a check that did not refuse.
  const isLast = (one: Link): number => Number(symptom.kind !== "refusal" && isSameLine(one, exit));
  const links = [link, exit, ...others.map((lead) => lead.link), ...onward]
    .filter((one, index, all) => all.findIndex((other) => isSameLine(one, other)) === index)
    .slice(0, crashSite && !isSameLine(crashSite, exit) ? MOST_TRAIL_LINES - 1 : MOST_TRAIL_LINES)
    .sort((a, b) => isLast(a) - isLast(b) || a.time - b.time);

  const isOnlySymptom = best.link.role === "passes" && symptom.kind !== "refusal" && !crashSite;
  const lineOf = ({ file, line }: TrailLine, note: string | undefined): TrailLine => ({
    file,
    line,
    source: clipped(outline.textAt({ file, line }), 200),
    note: note || undefined,
  });
  const raises = `raises ${example.failure.actual?.split(":")[0]}`;
  const trail = links.map((one) => {
    const did =
      isSameLine(one, crashSite) && isSameLine(one, exit)
        ? raises
        : deedOf(one, outline.textAt(one), suspect);
    const values = one.variables.filter(
      ([, value]) => one.variables.length > 1 || !did?.endsWith(` ${value}`),
    );
    const read = values.map(([name, value]) => `${name} = ${value}`).join(", ");
    const note = did && read ? `${did}, with ${read}` : (did ?? (read && `uses ${read}`));
    return lineOf(
      one,
      isOnlySymptom && one === exit ? `the wrong value leaves here${note && `: it ${note}`}` : note,
    );
  });
  if (crashSite && !links.some((one) => isSameLine(one, crashSite))) trail.push(lineOf(crashSite, raises));
  const variables = own && link.variables.map(([name, value]) => ({ name, value }));
  return { trail, variables: variables?.length ? variables : undefined };
}

function deedOf(
  { role, oddity, value, target }: Link,
  text: string,
  { example, symptom }: Suspect,
): string | undefined {
  if (role === "ends")
    return isAboutNone(example.failure)
      ? "is the last thing in its function, and no return follows"
      : "ends the call";
  // How far a slow loop got under the watch says nothing of how far it got in the grade.
  if (role === "loops" && symptom.kind === "hang") return undefined;
  if (role === "stalls") return oddity === "empty" ? "is not reached" : "changes nothing";
  if (role === "discards") return `throws away ${value ?? "its result"}`;
  if (value === undefined) return role === "loops" && /^for\b/.test(text) ? "runs out of items" : undefined;
  if (target) return `sets ${target} to ${value}`;
  if (/^return\b/.test(text)) return `returns ${value}`;
  if (/^(if|elif|while(?! True)|assert)\b/.test(text) && /^(True|False)$/.test(value)) return `is ${value}`;
  const [, item] = /^for (.+?) in\b/.exec(text) ?? [];
  return item && `sets ${item} to ${value}`;
}
