import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { judges } from "../../grader/battleship/judges/registry.ts";
import { loadAssignment } from "../../grader/library/assignments.ts";
import type { Runner } from "../../grader/runners/protocol.ts";
import { toBytes } from "../../grader/support/files.ts";
import { builtFile, packageRoot } from "../../grader/support/paths.ts";
import { type Sample, type Student, samplesOf, writeClass, writeFiles } from "./class-folder.ts";
import { type Contest, checkGraded, runGrade, runPytest } from "./contenders.ts";
import { judgedCalls } from "./judged-calls.ts";
import { MemoryMeter, timed } from "./measure.ts";
import { pythonSuites } from "./python-suites.ts";
import { printHead, printRow } from "./table.ts";

/** What the parts of the benchmark share. */
export interface Bench {
  scratch: string;
  runner: Runner;
  python: string;
  jobs: number;
  /** A machine's speed drifts, so the contenders take turns: a short run alone could meet a slow or a fast spell. */
  rounds: number;
}

const samplesById = new Map<string, Sample[]>();

async function newContest(
  { scratch, runner, python, jobs }: Bench,
  id: string,
  size: number,
): Promise<Contest> {
  const assignment = await loadAssignment(id, judges);
  const folder = join(mkdtempSync(join(scratch, "contest-")), "class");
  const samples = samplesById.get(id) ?? (await samplesOf(assignment, runner));
  samplesById.set(id, samples);
  const students = writeClass(folder, assignment, samples, size);
  return { assignment: id, folder, students, python, jobs };
}

/** Each pytest process stands alone and the class repeats itself, so more than these would only take time. */
const MOST_FOR_PYTEST = 200;

/** Times `grade` against pytest. */
export async function compare(bench: Bench, id: string, size: number): Promise<void> {
  const assignment = await loadAssignment(id, judges);
  const contest = await newContest(bench, id, size);
  const calls = await judgedCalls(assignment, bench.runner);
  const suite = join(contest.folder, "../suite");
  writeFiles(suite, pythonSuites(assignment, calls));
  // Not timed: pytest rewrites and compiles the tests once for the whole class.
  await runPytest({ ...contest, students: contest.students.slice(0, 1) }, suite);

  let [embedded, pytest] = [0, 0];
  const passed = new Set<Student>();
  const tested = contest.students.slice(0, MOST_FOR_PYTEST);
  for (let round = 0; round < bench.rounds; round += 1) {
    const onEmbedded = { ...contest, python: "embedded" };
    const [embeddedOut, embeddedSeconds] = await timed(() => runGrade(onEmbedded));
    checkGraded(embeddedOut, onEmbedded);
    const students = tested.filter((_, index) => index % bench.rounds === round);
    const [passedNow, pytestSeconds] = await timed(() => runPytest({ ...contest, students }, suite));
    for (const student of passedNow) passed.add(student);
    embedded += embeddedSeconds / bench.rounds;
    pytest += (pytestSeconds * size) / tested.length;
  }
  // The baseline does not judge, so where there are judges it passes more.
  const disputed = tested.find((student) =>
    student.isCorrect ? !passed.has(student) : passed.has(student) && calls.size === 0,
  );
  if (disputed) throw new Error(`pytest and Shipshape disagree about ${disputed.submission.name}.`);

  const cases = assignment.sections.flatMap((section) => section.cases).length;
  const title = `${id}: ${size} submissions, ${cases} cases`;
  printHead(title, "Way", "Seconds", "ms per submission", "Speed, with pytest as 1");
  const ways = {
    "pytest, one process each": pytest,
    "`shipshape grade`": embedded,
  };
  for (const [way, seconds] of Object.entries(ways)) {
    printRow(way, seconds.toFixed(1), ((1000 * seconds) / size).toFixed(1), (pytest / seconds).toFixed(1));
  }
}

/** Times `grade` on a class and on one ten times as large. */
export async function scale(bench: Bench, id: string, size: number): Promise<void> {
  printHead(
    `${id}: ten times the class`,
    "Submissions",
    "Seconds",
    "Times as long",
    "Peak memory, MB",
    "With shared pages counted for each process",
  );
  let first: number | undefined;
  for (const count of [size, 10 * size]) {
    const contest = { ...(await newContest(bench, id, count)), python: "embedded" };
    const meter = new MemoryMeter();
    const [out, seconds] = await timed(() => runGrade(contest, (pid) => meter.start(pid)));
    const { held, resident } = meter.stop();
    checkGraded(out, contest);
    first ??= seconds;
    printRow(count, seconds.toFixed(1), (seconds / first).toFixed(1), held.toFixed(0), resident.toFixed(0));
  }
}

const START_RUNS = 9;

/** Times one whole `check` of a correct submission, from a cold start and from a warm one. */
export async function start({ scratch, python }: Bench): Promise<void> {
  const ways = ["The first time", "After that", "Installed Python"];
  printHead(`One check in seconds, median of ${START_RUNS} runs`, "Assignment", ...ways, "Times as long");
  for (const id of ["board-ship", "computer-opponent"]) {
    const args = [builtFile("shipshape.mjs"), "check", join(packageRoot, "submissions", id, "correct")];
    const times: number[][] = ways.map(() => []);
    for (let run = 0; run < START_RUNS; run += 1) {
      const env = { XDG_CACHE_HOME: mkdtempSync(join(scratch, "cache-")) };
      for (const [way, flags] of [[], [], ["--python", python]].entries())
        times[way]?.push((await timed(() => execa(process.execPath, [...args, ...flags], { env })))[1]);
    }
    const [cold = 0, warm = 0, installed = 0] = times.map(
      (all) => all.sort((a, b) => a - b)[START_RUNS >> 1],
    );
    printRow(id, ...[cold, warm, installed, warm / installed].map((figure) => figure.toFixed(2)));
  }
}

const HANGS = {
  "`Ship.rotate`": /rotate/,
  "`Board.add_ship`, which most cases need": /add_ship/,
  "Every method but the constructors": /[a-z]\w*/,
  "Every method": /\w+/,
};

/** Times a whole `check` of a board-ship submission that hangs. */
export async function hang({ scratch }: Bench): Promise<void> {
  printHead("board-ship: one submission that hangs", "Endless loop in", "Seconds");
  const correct = readFileSync(join(packageRoot, "submissions/board-ship/correct/battleship.py"), "utf8");
  for (const [where, names] of Object.entries(HANGS)) {
    const source = correct.replaceAll(
      new RegExp(`def ${names.source}\\(.*\n`, "g"),
      "$&        while True: pass\n",
    );
    const folder = mkdtempSync(join(scratch, "hang-"));
    writeFiles(folder, new Map([["battleship.py", toBytes(source)]]));
    const args = [builtFile("shipshape.mjs"), "check", folder];
    const [{ stdout }, seconds] = await timed(() => execa(process.execPath, args, { reject: false }));
    if (!stdout.includes("CPU time limit")) throw new Error(`No case was stopped:\n${stdout}`);
    printRow(where, seconds.toFixed(1));
  }
}
