// The ways to get through a class.
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import type { Result } from "../../grader/model/result.ts";
import { builtFile } from "../../grader/support/paths.ts";
import type { Student } from "./class-folder.ts";

/** What every contender is given. */
export interface Contest {
  assignment: string;
  /** The folder that holds the students' folders. */
  folder: string;
  students: Student[];
  python: string;
  jobs: number;
}

/** Runs `shipshape grade` into a new folder, and gives that folder. */
export async function runGrade(
  contest: Omit<Contest, "students">,
  onStart?: (pid: number) => void,
): Promise<string> {
  const { assignment, folder, python, jobs } = contest;
  const out = mkdtempSync(join(dirname(folder), "out-"));
  const options = ["--out", out, "--assignment", assignment, "--jobs", String(jobs), "--python", python];
  const grading = execa(process.execPath, [builtFile("shipshape.mjs"), "grade", folder, ...options]);
  if (grading.pid !== undefined) onStart?.(grading.pid);
  await grading;
  return out;
}

/** Throws unless every student was graded on the contest's Python, and contained. */
export function checkGraded(out: string, { students, python }: Contest): void {
  const graded = readdirSync(join(out, "results")).filter((name) => {
    const result: Partial<Result> = JSON.parse(readFileSync(join(out, "results", name), "utf8"));
    if (python === "embedded" && result.runtime?.name !== "embedded-python") return false;
    return result.status === "graded" && result.isolation?.level === "kernel";
  });
  if (graded.length !== students.length) {
    throw new Error(`Only ${graded.length} of ${students.length} were graded under isolation.`);
  }
}

/** Runs one pytest process for each student, and gives those whose tests all passed. */
export async function runPytest<One extends { folder: string }>(
  { students, python, jobs }: { students: One[] } & Pick<Contest, "python" | "jobs">,
  suite: string,
): Promise<Set<One>> {
  const waiting = [...students];
  const passed = new Set<One>();
  // Its quickest form: no plug-ins, no cache folder, one line for a failure, and the tests' bytecode kept.
  const args = ["-m", "pytest", "-q", "--tb=line", "-p", "no:cacheprovider", suite];
  const env = { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1", PYTHONDONTWRITEBYTECODE: "" };
  async function work(): Promise<void> {
    for (let student = waiting.shift(); student; student = waiting.shift()) {
      const { exitCode, all } = await execa(python, args, {
        cwd: student.folder,
        env,
        reject: false,
        all: true,
      });
      if (exitCode === 0) passed.add(student);
      else if (exitCode !== 1 || !/\d+ failed/.test(all)) throw new Error(`pytest did not run:\n${all}`);
    }
  }
  await Promise.all(Array.from({ length: jobs }, work));
  return passed;
}

/** Throws unless two output folders hold the same scores. */
export function checkSameScores(out: string, other: string): void {
  const scoreIn = (folder: string, name: string): unknown =>
    JSON.parse(readFileSync(join(folder, "results", name), "utf8")).score;
  const disputed = readdirSync(join(out, "results")).find(
    (name) => scoreIn(out, name) !== scoreIn(other, name),
  );
  if (disputed) throw new Error(`The two Pythons disagree about ${disputed}.`);
}
