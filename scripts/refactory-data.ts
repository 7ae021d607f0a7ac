// The Refactory data set (Hu and others, ASE 2019): real first-year programs, many of which hang.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { toBytes } from "../grader/support/files.ts";

const textOf = (...path: string[]): string => readFileSync(join(...path), "utf8");

/** The task's shared lines go in front of a program, as its authors ran them. */
function programAt(task: string, path: string): Uint8Array {
  const shared = existsSync(join(task, "code/global.py")) ? textOf(task, "code/global.py") : "";
  return toBytes(`${shared}\n${textOf(task, "code", path)}`);
}

/** The files of an assignment for the task in a folder such as `question_1`. `settings` go into its manifest. */
export function assignmentFor(task: string, settings: object): Map<string, Uint8Array> {
  const inputs = readdirSync(join(task, "ans")).filter((name) => name.startsWith("input_"));
  const cases = inputs.map((name) => {
    const [run, answer] = [name, name.replace("input", "output")].map((it) => textOf(task, "ans", it).trim());
    return { name, steps: [{ run, "equals-python": answer }] };
  });
  const sections = [{ id: "all", title: "All", points: 100 }];
  const manifest = { format: 1, id: "task", title: "Task", files: ["work.py"], ...settings, sections };
  return new Map([
    ["assignment.yaml", toBytes(stringify(manifest))],
    ["cases.yaml", toBytes(stringify({ section: "all", cases }))],
    ["solution/work.py", programAt(task, "reference/reference.py")],
  ]);
}

/** One of every `stride` programs that the data set gives these labels, by its name. */
export function programsOf(
  task: string,
  labels: readonly ("correct" | "wrong")[],
  stride: number,
): [name: string, source: Uint8Array][] {
  return labels
    .flatMap((label) =>
      readdirSync(join(task, "code", label))
        .sort()
        .map((name) => [label, name] as const),
    )
    .filter((_, index) => index % stride === 0)
    .map(([label, name]) => [name.replace(/\.py$/, ""), programAt(task, join(label, name))]);
}
