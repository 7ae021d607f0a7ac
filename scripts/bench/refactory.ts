// The Refactory data set (Hu and others, ASE 2019): real first-year programs, many of which hang.
import { existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { toBytes } from "../../grader/support/files.ts";
import { writeFiles } from "./class-folder.ts";
import { checkSameScores, runGrade } from "./contenders.ts";
import { timed } from "./measure.ts";
import type { Bench } from "./parts.ts";
import { printHead, printRow } from "./table.ts";

const textOf = (...path: string[]): string => readFileSync(join(...path), "utf8");

function assignmentFor(task: string): Map<string, Uint8Array> {
  const inputs = readdirSync(join(task, "ans")).filter((name) => name.startsWith("input_"));
  const cases = inputs.map((name) => {
    const [run, answer] = [name, name.replace("input", "output")].map((it) => textOf(task, "ans", it).trim());
    return { name, steps: [{ run, "equals-python": answer }] };
  });
  const sections = [{ id: "all", title: "All", points: 100 }];
  const manifest = { format: 1, id: "task", title: "Task", files: ["work.py"], mends: "off", sections };
  return new Map([
    ["assignment.yaml", toBytes(stringify(manifest))],
    ["cases.yaml", toBytes(stringify({ section: "all", cases }))],
  ]);
}

/** One folder for each of every `stride` programs. The task's shared lines go in front, as its authors ran them. */
function classFor(task: string, stride: number): Map<string, Uint8Array> {
  const shared = existsSync(join(task, "code/global.py")) ? textOf(task, "code/global.py") : "";
  const paths = ["correct", "wrong"].flatMap((label) =>
    readdirSync(join(task, "code", label))
      .sort()
      .map((name) => join(label, name)),
  );
  return new Map(
    paths.flatMap((path, index) =>
      index % stride
        ? []
        : [[`student-${index}/work.py`, toBytes(`${shared}\n${textOf(task, "code", path)}`)]],
    ),
  );
}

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
    const files = classFor(join(data, name), stride);
    writeFiles(contest.assignment, assignmentFor(join(data, name)));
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
