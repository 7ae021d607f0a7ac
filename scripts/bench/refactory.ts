import { mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { assignmentFor, programsOf } from "../refactory-data.ts";
import { writeFiles } from "./class-folder.ts";
import { checkSameScores, runGrade } from "./contenders.ts";
import { timed } from "./measure.ts";
import type { Bench } from "./parts.ts";
import { printHead, printRow } from "./table.ts";

/** Times `grade` with mends off on both Pythons. `data` is the folder that holds `question_1` and the rest. */
export async function refactory(
  { scratch, python, jobs }: Bench,
  data: string,
  stride: number,
): Promise<void> {
  printHead("Refactory, mends off", "Task", "Programs", "Embedded, s", "Installed, s", "Times as long");
  const total = { programs: 0, embedded: 0, installed: 0 };
  const print = (name: string, { programs, embedded, installed }: typeof total): void =>
    printRow(name, programs, embedded.toFixed(1), installed.toFixed(1), (embedded / installed).toFixed(1));
  for (const name of readdirSync(data)
    .filter((it) => it.startsWith("question_"))
    .sort()) {
    const work = mkdtempSync(join(scratch, "refactory-"));
    const contest = { assignment: join(work, "assignment"), folder: join(work, "class"), jobs };
    const programs = programsOf(join(data, name), ["correct", "wrong"], stride);
    const files = new Map(programs.map(([student, source]) => [`${student}/work.py`, source]));
    writeFiles(contest.assignment, assignmentFor(join(data, name), { mends: "off" }));
    writeFiles(contest.folder, files);
    const [out, embedded] = await timed(() => runGrade({ ...contest, python: "embedded" }));
    const [other, installed] = await timed(() => runGrade({ ...contest, python }));
    checkSameScores(out, other);
    print(name, { programs: files.size, embedded, installed });
    total.programs += files.size;
    total.embedded += embedded;
    total.installed += installed;
  }
  print("All", total);
}
