// Whole solutions whose bugs are labelled with the lines to change.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { diffArrays } from "diff";
import { parse } from "yaml";
import { judges } from "../../grader/battleship/judges/registry.ts";
import { locateSubmission } from "../../grader/intake/locate.ts";
import { loadAssignment } from "../../grader/library/assignments.ts";
import type { Work } from "../../grader/library/grade-work.ts";
import { toBytes } from "../../grader/support/files.ts";
import { packageRoot } from "../../grader/support/paths.ts";
import { edited, type Homework, textOf } from "./homework.ts";

/** One bug of a solution. */
export interface Bug {
  name: string;
  /** Where it can be put right. For a missing statement that is its function's `def`. */
  lines: number[];
  /** The solution with all its other bugs fixed. */
  alone: Work;
}

/** A `board-ship` solution, and all that is wrong with it. */
export interface FaultySolution {
  name: string;
  work: Work;
  bugs: Bug[];
}

interface Label {
  lines: number[];
  fix: { at: number; remove: number; add: string[] }[];
}

const FILE = "battleship.py";
const LONG = join(packageRoot, "submissions/long-homework");

/** Those of `submissions/long-homework/` whose name matches, each also with every bug fixed. */
export async function longSolutions(only: RegExp): Promise<(FaultySolution & { fixed: Work })[]> {
  const assignment = await loadAssignment("board-ship", judges);
  const names = readdirSync(LONG).flatMap((file) => /^(.*)\.py$/.exec(file)?.[1] ?? []);
  return names
    .filter((name) => only.test(name))
    .map((name) => {
      const source = readFileSync(join(LONG, `${name}.py`), "utf8");
      const labels: Record<string, Label> = parse(readFileSync(join(LONG, `${name}.yaml`), "utf8"));
      const fixing = (isFixed: (bug: string) => boolean): Work => {
        const lines = source.split("\n");
        const fixes = Object.entries(labels).flatMap(([bug, { fix }]) => (isFixed(bug) ? fix : []));
        for (const { at, remove, add } of fixes.sort((a, b) => b.at - a.at || b.remove - a.remove))
          lines.splice(at - 1, remove, ...add);
        const files = new Map([[FILE, toBytes(lines.join("\n"))]]);
        return { assignment, submission: locateSubmission(assignment, name, files) };
      };
      const bugs = Object.entries(labels).map(([bug, { lines }]) => ({
        name: bug,
        lines,
        alone: fixing((other) => other !== bug),
      }));
      return { name, work: fixing(() => false), fixed: fixing(() => true), bugs };
    });
}

/** The solutions that a file of `submissions/homework/` makes by editing a correct one. */
export function editedSolutions({ base, bugs = {}, solutions = [] }: Homework): Promise<FaultySolution[]> {
  const having = (names: readonly string[]): Promise<Work> =>
    edited(
      base,
      names.flatMap((name) => bugs[name] ?? []),
    );
  return Promise.all(
    solutions.map(async (names, index) => {
      const work = await having(names);
      const labelled = names.map(async (name) => ({
        name,
        lines: linesToChange(work, await having(names.filter((other) => other !== name))),
        alone: await having([name]),
      }));
      return { name: `${base} ${index + 1}`, work, bugs: await Promise.all(labelled) };
    }),
  );
}

/** The lines of a faulty solution that differ in a fixed one. */
function linesToChange(faulty: Work, fixed: Work): number[] {
  const [before = [], after = []] = [faulty, fixed].map(({ submission }) =>
    textOf(submission.files, FILE).split("\n"),
  );
  const changed: number[] = [];
  let line = 0;
  for (const { added, removed, count } of diffArrays(before, after)) {
    if (removed) changed.push(...Array.from({ length: count }, (_, index) => line + index + 1));
    else if (added && changed.at(-1) !== line)
      changed.push(before.slice(0, line).findLastIndex((text) => /^\s*def /.test(text)) + 1);
    if (!added) line += count;
  }
  return changed;
}
