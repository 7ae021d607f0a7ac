import type { Result } from "../../model/result.ts";
import { counted } from "../../support/wording.ts";

/** Each kind of flag with its heading, from what holds up a grade to what is only worth a glance. */
export const FLAG_KINDS = {
  ungraded: "Not graded",
  identity: "Check who this is",
  attempt: "An attempt on time is not in the export",
  zero: "Zero for a banned feature",
  "missing-file": "A file is missing",
  load: "A file does not load",
  review: "For review",
  blocked: "Sections blocked",
  guess: "A guess was made about the files",
} as const;

/** A thing for staff to check. Students do not see these. */
export interface Flag {
  kind: keyof typeof FLAG_KINDS;
  message: string;
  /** In place of its kind's heading. */
  heading?: string;
  /** Staff have dealt with it. It stays in the notes. */
  seen?: true;
}

/** Flags with the same heading are listed together. */
export const headingOf = ({ kind, heading }: Flag): string => heading ?? FLAG_KINDS[kind];

/** What a result itself gives staff to check, beside the `known` flags about its files. */
export function flagsInResult({ violations, sections }: Result, known: readonly Flag[]): Flag[] {
  const flags = new Map<string, Flag>();
  const add = (flag: Flag): void => {
    const earlier = flags.get(headingOf(flag));
    if (!earlier) flags.set(headingOf(flag), flag);
    else if (!earlier.message.includes(flag.message)) earlier.message += `; ${flag.message}`;
  };
  for (const { severity, name, rule, file, line, waived } of violations) {
    const heading = `${FLAG_KINDS[severity]}: ${name}${severity === "zero" ? "" : ` (${rule})`}`;
    if (!waived) add({ kind: severity, heading, message: `${file}, line ${line}` });
  }
  for (const section of sections) {
    const { failure } = section.cases[0] ?? {};
    const isMissing =
      !failure?.trace?.length && !failure?.stop && known.some(({ kind }) => kind === "missing-file");
    if (failure?.kind === "load" && !isMissing) add({ kind: "load", message: failure.reason });
    const blockers = section.cases.flatMap(({ blockedBy }) => blockedBy?.name ?? []);
    for (const name of new Set(blockers)) {
      const cases = counted(blockers.filter((other) => other === name).length, "case");
      add({
        kind: "blocked",
        heading: `Sections blocked by ${name}`,
        message: `${section.title} (${cases})`,
      });
    }
  }
  return [...flags.values()];
}
