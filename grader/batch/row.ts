import type { Identity } from "../intake/download/student.ts";
import type { Result } from "../model/result.ts";
import { isZeroed, lostPoints } from "../reports/digest/scores.ts";
import { clipped, counted } from "../support/wording.ts";
import type { Grade } from "./adjust.ts";
import type { Task } from "./plan.ts";
import { type AttemptRecord, type Flag, type Status, type StudentRecord, UNGRADED } from "./record.ts";

/** One reason for a person to look at a student's work. Those with the same `kind` and `heading` are listed together. */
export interface Look {
  kind: "ungraded" | "zero" | "review" | "load" | "blocked" | Flag["kind"];
  heading: string;
  detail: string;
  /** Staff have dealt with it. It stays in the notes. */
  isSettled?: boolean;
}

/** The little that stays in memory of each student's record, for the class's tables. */
export interface Row extends Grade {
  student: Identity;
  fileName: string;
  status: Status;
  attempt?: AttemptRecord;
  adjustments: string[];
  looks: Look[];
  graded?: {
    sections: { score: number; isFlawless: boolean }[];
    /** The cases that cost points through a fault of their own, numbered through the whole assignment. */
    failed: number[];
    /** The points that each looser whitespace policy would add. */
    gains: { trailing: number; all: number };
    /** What ran the code, and how it was contained. */
    ranOn: string;
  };
}

const FLAG_HEADINGS: Record<Flag["kind"], string> = {
  identity: "Check who this is",
  attempt: "An attempt on time is not in the export",
  guess: "A guess was made about the files",
  "missing-file": "A file is missing",
};

/** Sums up a record. */
export function rowOf(record: StudentRecord, { fileName, adjustments }: Task): Row {
  const { student, status, score, letter, attempt } = record;
  const isSettled = adjustments.some(({ action }) => action === "score");
  const looks: Look[] = [
    ...(record.status === "graded"
      ? looksAt(record, record.flags)
      : [{ kind: "ungraded" as const, heading: UNGRADED[record.status], detail: record.problem, isSettled }]),
    ...record.flags.map(({ kind, message }) => ({ kind, heading: FLAG_HEADINGS[kind], detail: message })),
  ];
  // A copy, since a slice of a string keeps the whole of it in memory.
  return structuredClone({
    student,
    fileName,
    status,
    score,
    letter,
    attempt,
    adjustments: (record.adjustments ?? []).map(({ description, reason }) => `${description}: ${reason}`),
    looks: looks.slice(0, 40).map((look) => ({ ...look, detail: clipped(look.detail, 400) })),
    graded: record.status === "graded" ? gradedPart(record) : undefined,
  });
}

function gradedPart(result: Result): Row["graded"] {
  const cases = result.sections.flatMap((section) => section.cases);
  const gainUnder = (...policies: string[]): number =>
    isZeroed(result)
      ? 0
      : cases.reduce(
          (sum, { passesWith = "", points }) => sum + (policies.includes(passesWith) ? points : 0),
          0,
        );
  const failed: number[] = [];
  cases.forEach((outcome, index) => {
    if (lostPoints(outcome) && outcome.status !== "blocked" && outcome.failure?.kind !== "load")
      failed.push(index);
  });
  const { runtime, isolation } = result;
  return {
    sections: result.sections.map((section) => ({
      score: section.score,
      isFlawless: !section.cases.some(lostPoints),
    })),
    failed,
    gains: { trailing: gainUnder("trailing"), all: gainUnder("trailing", "all") },
    ranOn: `${runtime.name} ${runtime.version}, isolation: ${isolation.mechanisms.join(", ") || isolation.level}`,
  };
}

function looksAt({ violations, sections }: Result, flags: readonly Flag[]): Look[] {
  const looks = new Map<string, Look>();
  const add = (look: Look): void => {
    const earlier = looks.get(look.heading);
    if (!earlier) looks.set(look.heading, look);
    else if (!earlier.detail.includes(look.detail)) earlier.detail += `; ${look.detail}`;
  };
  for (const { severity, name, rule, file, line, waived } of violations) {
    const heading =
      severity === "zero" ? `Zero for a banned feature: ${name}` : `For review: ${name} (${rule})`;
    if (!waived) add({ kind: severity, heading, detail: `${file}, line ${line}` });
  }
  for (const section of sections) {
    const { failure } = section.cases[0] ?? {};
    const isMissing =
      !failure?.trace?.length && !failure?.stop && flags.some(({ kind }) => kind === "missing-file");
    if (failure?.kind === "load" && !isMissing)
      add({ kind: "load", heading: "A file does not load", detail: failure.reason });
    const blockers = section.cases.flatMap(({ blockedBy }) => blockedBy?.name ?? []);
    for (const name of new Set(blockers)) {
      const cases = counted(blockers.filter((other) => other === name).length, "case");
      add({ kind: "blocked", heading: `Sections blocked by ${name}`, detail: `${section.title} (${cases})` });
    }
  }
  return [...looks.values()];
}
