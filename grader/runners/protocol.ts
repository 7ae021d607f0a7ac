// What the engine asks of a runner, whatever the language. No expected value ever crosses this line.
import type { Limits } from "../model/assignment.ts";
import type { Frame, Isolation, Runtime, Stop } from "../model/execution.ts";
import type { Inventory } from "../model/inventory.ts";
import type { Growth } from "../model/judge.ts";
import type { Packages } from "../model/packages.ts";
import type { Statement } from "../model/statement.ts";
import type { Language, Value } from "../model/value.ts";
import type { FileContent, Files } from "../support/files.ts";
import type { Raised } from "./shapes.ts";
import type { TestAnswer } from "./test-answers.ts";
import type { Link, Watch } from "./watch.ts";

export type { Frame, Isolation, Link, Raised, Runtime, Stop, TestAnswer, Watch };

/** Runs submissions, one at a time. To grade in parallel, use several. */
export interface Runner {
  /** Rejects only for a fault of the grader or the machine. */
  open(workspace: Workspace): Promise<Session>;
  /** Starts Python, so that it gets ready while the caller finds the work. */
  warmUp?(): unknown;
  close(): Promise<void>;
}

/** All that a submission's process may see. */
export interface Workspace {
  language: Language;
  /** The student's files, with the provided ones laid over them. */
  files: Files;
  /** The paths in `files` that are provided, and so are left out of tracebacks. */
  provided: readonly string[];
  /**
   * Names put in scope over the module's own, by the provided file that defines them.
   * In JavaScript such a name, or an attribute of it, is its own name as a string: `Outcome.HIT` is "HIT".
   */
  imports: Readonly<Record<string, readonly string[]>>;
  /** The top-level names that the cases take from each file. Importing one of them counts as using it. */
  askedFor?: Readonly<Record<string, readonly string[]>>;
  common?: Common;
  limits: Limits;
  /** The grader has edited the files, or will in a job. No runner runs such code uncontained. */
  isEdited?: boolean;
}

/** What an assignment's submissions have in common. Python prepares it once, and each starts from there. */
export interface Common {
  /** Of all the rest, which is left out for a process that has it already. */
  digest: string;
  /** The sources of public steps. Nothing hidden may be here. */
  steps?: readonly string[];
  /** They lie outside the scratch folder, and are imported before any student's code runs. */
  packages?: Packages;
  /** Present if a course's own tests will run: the Python among the public test files, by path. */
  tests?: Readonly<Record<string, FileContent>>;
}

/** One submission, loaded and ready for jobs. */
export interface Session {
  readonly runtime: Runtime;
  readonly isolation: Isolation;
  /**
   * Answers the jobs in order, up to and including the first whose answer has a `stop`.
   * The session then stays usable for jobs that have a `fresh`. Nothing that a submission does makes this reject.
   * It rejects if the machine keeps breaking the work off: by a kill from outside, or with a full disk.
   * The submission's process learns nothing of a job before the call that carries it, so hidden cases come last.
   * Jobs never change, and the engine passes the same objects for every submission: cache by identity.
   */
  run(jobs: readonly Job[]): Promise<Answer[]>;
  close(): Promise<void>;
}

interface JobBase {
  /** Start from fresh module state. Without it, the job goes on in the scope of the job before. */
  fresh?: Fresh;
  /**
   * CPU time for the job on native Python; a slower runtime scales it. Loading always has the full limit.
   * The job's wall-clock limit is to `limits.wallSeconds` as this is to `limits.cpuSeconds`.
   */
  cpuSeconds: number;
  /** Report `slices` of one step, and leave out the steps after it. Only Python heeds this. */
  watch?: Watch;
}

/** The module whose top-level names are in scope, and the seed for its random numbers. */
export interface Fresh {
  /** A path in the workspace's `files`. */
  file: string;
  /** A whole number below 2^32. */
  seed: number;
  edits?: Edits;
}

/** Edits to the student's Python files, which hold until the next `fresh`. */
export interface Edits {
  /** Each counts lines in the file as the ones before it left it. */
  patches: readonly Patch[];
  /** How often loops may go round in one step. Past that, the job stops for "cpu", with the detail "laps". */
  laps: number;
  /** Note which statements run, for a `CoverageJob`. */
  isCovered?: boolean;
  /** Python is not renewed first, so the job may see what earlier ones left in it. Its answer proves nothing. */
  isRough?: boolean;
}

/** New lines in place of those from `from`, counting from 0, up to `to`. */
export interface Patch {
  file: string;
  from: number;
  to: number;
  text: string;
  /** The lines are one whole function or method, whose heading stays as it is. It alone need be compiled. */
  isFunction?: boolean;
}

/** Runs each statement, and goes on after one that raises. */
export interface StepsJob extends JobBase {
  kind: "steps";
  statements: readonly Statement[];
  /** The indexes of the statements whose values nothing checks. One over a limit comes back as an `object`. */
  unchecked?: readonly number[];
  /** One for each statement. Only Python heeds them. */
  settings?: readonly (StepSetting | null)[];
}

/** What one step needs besides its code. */
export interface StepSetting {
  /** Text files to write first, by path. They last until the next `fresh`. */
  files?: Readonly<Record<string, string>>;
  /** Puts Python's built-in names in scope from here on, but for these. */
  ownNames?: readonly string[];
  /** Names that mean the student's function in this step, if there is one, and else Python's. */
  mayBeOwn?: readonly string[];
  stdin?: string;
  /** A SystemExit is an exception like any other, and no stop. */
  mayExit?: boolean;
  /** An exception's message is what `str` makes of it, even if that runs the student's code. */
  wantsMessage?: boolean;
  /** Run nothing. The value is None, or else `[what is wrong, line, column]`. */
  checkOnly?: boolean;
}

/**
 * Calls one function with each list of arguments in turn, `times` times each, and ends at the first exception.
 * Every call gets its own copy of the arguments, and has its own entry in the answer's `steps`.
 * A stop may lose the entries of the earlier repeats of the call at fault.
 */
export interface CallsJob extends JobBase {
  kind: "calls";
  function: string;
  args: readonly (readonly Value[])[];
  times: number;
  /** Further turns, under the same limits. It is for Python only, and `times` is then 1. */
  growth?: Growth;
}

/** Runs `code`, or else the file `fresh.file`, as Python's `__main__` with typed input. It is one step. */
export interface ScriptJob extends JobBase {
  kind: "script";
  fresh: Fresh;
  code?: string;
  stdin: string;
  args?: readonly string[];
  files?: StepSetting["files"];
  /** Asks for the step's `program`, with those of its parts that are named here. */
  observes?: {
    stderr: boolean;
    reads: boolean;
    writes: readonly string[];
    /** If it reads past `stdin`, its step ends there, and the job then stops for "input". */
    waits?: boolean;
  };
}

/** What a program did besides printing. */
export interface ProgramAnswer {
  status: number;
  stderr: string;
  /** The text of each file asked for, or null if there is none. */
  written: (string | null)[];
  /** For each line that it read, how many bytes it had printed by then. */
  reads: number[];
}

/**
 * Tells what jobs with `isCovered` have run since it was last asked. It is one step, whose value is
 * `[the most laps of one step, how many statements ran, [file, line, line, …], …]`.
 */
export interface CoverageJob extends JobBase {
  kind: "coverage";
}

/** Parses every Python file, and loads none. Its answer can be trusted only before the submission's code has run. */
export interface InventoryJob extends JobBase {
  kind: "inventory";
}

/** Runs one file of a course's own tests in their runner's order. `cpuSeconds` is for the runner's own work. */
export interface TestsJob extends JobBase {
  kind: "tests";
  /** Its `file` is the file of tests, or for doctests the student's. */
  fresh: Fresh;
  runner: "pytest" | "unittest" | "doctest";
  /** Laid over the submission's, for this job alone. */
  files: Files;
  /** CPU time by test, for each set of its parameters. The id "" stands for any test, here and in `until`. */
  seconds: Readonly<Record<string, number>>;
  /** CPU time for all of them. Past that, the next test stops for "cpu", with the detail "tests". */
  allSeconds: number;
  without: readonly string[];
  /** The run ends with the last of these. A watch is on the first. */
  until: readonly string[];
  /** A doctest's text. */
  examples?: string;
}

/** One piece of work for a submission's process. */
export type Job = InventoryJob | CoverageJob | StepsJob | CallsJob | ScriptJob | TestsJob;

/** What came of one job. */
export interface Answer {
  /** Of an inventory job, by path. Null for a file that is too deep or too large to parse. */
  inventories?: Record<string, Inventory | null>;
  /** Present if loading the module printed or raised. If it raised, no step ran. */
  load?: StepAnswer;
  /** One for each step that ended. With a `stop`, the step at fault is the next one. */
  steps: StepAnswer[];
  /** Of a tests job, which has no steps: each test that began. */
  tests?: TestAnswer[];
  stop?: Stop;
  /** Imports that failed and were let pass. A process tells of each only once. */
  missingImports?: MissingImport[];
  /** For a job with a watch. */
  slices?: Link[][];
}

/** An import of a module, or of a name in one, that this Python does not have. */
export interface MissingImport {
  file: string;
  line: number;
  name: string;
  /** Then it is a standard module that only some systems have, and the code that uses it raises ImportError. */
  isUsed: boolean;
}

/** What one step did. */
export interface StepAnswer {
  /** Absent means None. */
  value?: Value;
  /** What it wrote to standard output. Absent means nothing. Bytes that are not UTF-8 become U+FFFD. */
  output?: string;
  /** Present if it printed nothing while standard output was closed or replaced. */
  stdout?: "closed" | "replaced";
  error?: Raised;
  program?: ProgramAnswer;
}
