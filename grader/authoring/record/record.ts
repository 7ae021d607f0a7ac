import { isDeepStrictEqual } from "node:util";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { expectationsOf, type Recorded } from "../../engine/recording/expectations.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import { allCases } from "../../suite/all-cases.ts";
import { decodeText } from "../../suite/decode-text.ts";
import { parseAssignment } from "../../suite/parse-assignment.ts";
import { type Problem, type Report, reporterTo } from "../../suite/problem.ts";
import { assignmentSoFar, type Folder, modelSolution } from "../folder.ts";
import { withSession } from "../session.ts";
import { validate } from "../validate.ts";
import { spliceSaved } from "../yaml/saved-text.ts";
import { editorOf } from "./edits.ts";
import { isChange, planRecording, stepsOf, type Wish } from "./plan.ts";

/** The new content of one case file. */
export interface Rewrite {
  file: string;
  /** What the file held. */
  saved: Uint8Array;
  bytes: Uint8Array;
  diff: string;
  /** How many steps change. */
  steps: number;
}

/** What recording would write, and what would still be wrong after it. */
export interface Recording {
  rewrites: Rewrite[];
  problems: Problem[];
}

/** Works out the missing expectations from the model solution; with `update`, the failing ones too. It writes nothing. */
export async function record(folder: Folder, runner: Runner, { update = false } = {}): Promise<Recording> {
  const assignment = assignmentSoFar(folder);
  const problems: Problem[] = [];
  const report = reporterTo(problems);
  const wishes = await withSession(assignment, modelSolution(assignment, folder), runner, (context) =>
    planRecording(context, update, report),
  );
  const changedFiles = new Set(wishes.filter(isChange).map(({ at }) => at.file));
  const rewrites = [...changedFiles].flatMap((file) => {
    const own = wishes.filter(({ at }) => at.file === file);
    return rewrite(folder, file, own, report) ?? [];
  });
  const files = new Map([...folder.files, ...rewrites.map(({ file, bytes }) => [file, bytes] as const)]);
  problems.push(...(await validate({ ...folder, files }, runner)).problems);
  return { rewrites, problems };
}

const textOf = (file: string, bytes: Uint8Array): string => decodeText(file, bytes, () => {}) ?? "";

function rewrite(
  { files, judges }: Folder,
  file: string,
  wishes: readonly Wish[],
  report: Report,
): Rewrite | undefined {
  const saved = files.get(file) ?? new Uint8Array();
  const before = textOf(file, saved);
  const editor = editorOf(before);
  const changes = sharingPlaces(wishes).flatMap(([wish, ...others]) => {
    if (![wish, ...others].some(isChange)) return [];
    const rival = others.find(({ wanted }) => !isDeepStrictEqual(wanted, wish.wanted));
    const edits = rival ? undefined : editor(wish);
    if (edits) return { wish, edits };
    for (const refused of [wish, ...others]) refused.wanted = refused.now;
    report({ at: wish.at, ...(rival ? sharedStep(wish, rival) : UNWRITABLE) });
    return [];
  });
  const [first] = changes;
  if (!first) return undefined;

  const bytes = spliceSaved(
    saved,
    changes.flatMap(({ edits }) => edits),
  );
  const { assignment } = parseAssignment(new Map([...files, [file, bytes]]), judges);
  const intended = wishes.map(({ wanted }) => wanted);
  if (!assignment || !isDeepStrictEqual(expectationsIn(assignment, file), intended)) {
    report({ at: first.wish.at, ...MISREAD });
    return undefined;
  }
  const options = { context: 2, headerOptions: FILE_HEADERS_ONLY };
  const diff = createTwoFilesPatch(file, file, before, textOf(file, bytes), undefined, undefined, options);
  return { file, saved, bytes, diff, steps: changes.length };
}

/** An alias lets several cases use the same written step. */
function sharingPlaces(wishes: readonly Wish[]): [Wish, ...Wish[]][] {
  const groups = new Map<string, [Wish, ...Wish[]]>();
  for (const wish of wishes) {
    const place = `${wish.at.line}:${wish.at.column}`;
    const group = groups.get(place);
    groups.set(place, group ? [...group, wish] : [wish]);
  }
  return [...groups.values()];
}

const expectationsIn = (assignment: Assignment, file: string): Recorded[] =>
  allCases(assignment)
    .flatMap((one) =>
      one.kind === "judge" || one.kind === "test" || one.at.file !== file ? [] : stepsOf(one),
    )
    .map(expectationsOf);

function sharedStep(one: Wish, other: Wish): Omit<Problem, "at"> {
  return {
    message: `An alias shares this step, but its answers in "${one.caseName}" and "${other.caseName}" differ.`,
    fix: "Write the step out in each place, or make it a bare line if it is only set-up.",
  };
}

const UNWRITABLE = {
  message:
    "The model solution's answer cannot be written inside braces, or is half a line with invisible characters.",
  fix: 'Write this step without braces, one key per line, or use "prints-containing".',
};

const MISREAD = {
  message: "This file would not read back as recorded, so it was left as it is.",
  fix: 'An alias, a "<<", or a key such as "order" or "message" is tied to the old answer. Write that step out anew.',
};
