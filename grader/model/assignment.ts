import type { FileContent } from "../support/files.ts";
import type { Expectations } from "./expectations.ts";
import type { Judges } from "./judge.ts";
import type { Packages } from "./packages.ts";
import type { Statement } from "./statement.ts";
import type { Submission } from "./submission.ts";

/** The whitespace policies, from the strictest to the loosest. */
export const WHITESPACE_POLICIES = ["exact", "trailing", "all"] as const;

/** How much whitespace may differ in printed output. */
export type Whitespace = (typeof WHITESPACE_POLICIES)[number];

/** A checked assignment. But for its judges it is plain JSON, so a pack can carry it without the YAML. */
export interface Assignment {
  id: string;
  title: string;
  /** The Python files that a student hands in. */
  files: string[];
  /** Names that cases may use, by the provided file that defines them. */
  imports: Record<string, string[]>;
  /** Each file under `provided/`, by path. */
  provided: Record<string, FileContent>;
  packages?: Packages;
  whitespace: Whitespace;
  limits: Limits;
  /** The letters, lowest first. Empty where there are no tiers. */
  tiers: string[];
  policy?: Policy;
  /** What a student is told of a mend. The default is `place`; `full` spells the edit out, and `off` searches for none. */
  mends?: "off" | "place" | "full";
  /**
   * The course's own test files, by their path beside the submission. `shown` has nothing of a hidden test,
   * and `packed` nothing of one that hides its errors either.
   */
  tests?: {
    shown: Record<string, FileContent>;
    all?: Record<string, FileContent>;
    packed?: Record<string, FileContent>;
  };
  /** The asserts that the starter gives. No cause is put at one. */
  givenAsserts?: string[];
  sections: Section[];
  /** Changes with anything that could change a result. */
  fingerprint: string;
  /** A short mark of the public cases, which every report shows. Nothing hidden goes into it. */
  casesVersion: string;
  /** Those that it was loaded with. */
  judges?: Judges;
  /** Present if it was loaded with its model solution. It is a function so that no JSON, and so no pack, can hold it. */
  solved?: () => Solved;
  /** What a pack carries in its place. */
  fresh?: FreshCases;
}

/** A whole assignment with its model solution. */
export interface Solved {
  assignment: Assignment;
  submission: Submission;
}

/** By section id, public cases with other inputs and the model solution's answers. They test mends, and earn nothing. */
export type FreshCases = Record<string, (StepsCase | ScriptCase)[]>;

/** What a submission may use, where an assignment sets no limits. */
export const DEFAULT_LIMITS = {
  /** CPU time for one case, or for one batch of a judge's calls. */
  cpuSeconds: 1,
  /** Time that one case may spend waiting or asleep. */
  wallSeconds: 2,
  /** CPU time that one section may lose to cases that do not finish. */
  sectionSeconds: 2,
  memoryMegabytes: 256,
  /** Printed output for one case. */
  outputKilobytes: 1024,
  /** Items, plus characters of text, in one returned value. */
  valueSize: 100_000,
  /** Levels of nesting in one returned value. */
  valueDepth: 50,
};

/** Those of one assignment. */
export type Limits = typeof DEFAULT_LIMITS;

/** The language features that a course can ban. */
export const POLICY_RULES = [
  "list-comprehension",
  "ternary",
  "generator-expression",
  "yield",
  "set-comprehension",
  "dict-comprehension",
  "lazy-builtin",
  "unlisted-call",
  "banned-call",
  "banned-statement",
  "missing-recursion",
  "missing-docstring",
] as const;

/** The name of one banned feature. */
export type PolicyRule = (typeof POLICY_RULES)[number];

/** A course's bans. A rule that is not listed is not looked for. */
export interface Policy {
  rules: Partial<Record<PolicyRule, "zero" | "review">>;
  /** Built-ins and library functions that may be called: `len`, `random.choice`. */
  allowedFunctions: string[];
  /** Methods that may be called: `append`. */
  allowedMethods: string[];
  /** Functions, and methods after a dot: `sorted`, `.sort`. */
  bannedCalls?: string[];
  /** By their first word: `while`. */
  bannedStatements?: string[];
  /** Functions and methods: `factorial`, `Tree.size`. */
  needsRecursion?: string[];
  /** The same, and classes. `*` is every function and method. */
  needsDocstring?: string[];
}

/** One scored part of the handout. */
export interface Section {
  id: string;
  title: string;
  points: number;
  /** The one of the assignment's `files` that its cases load. Empty if it is marked by hand. */
  file: string;
  tier?: string;
  /** Its points can be earned, and are not in the maximum. */
  extraCredit?: true;
  /** Where the handout describes it: "section 5.2". */
  handout?: string;
  /** What it tests: `Board` (the constructor), `Board.add_ship`, `get_hits`. */
  covers: string[];
  cases: Case[];
  /** How many hidden cases were taken out of `cases` for the student's view. */
  withheld: number;
  rules?: Rule[];
  /** Present if staff mark it. It then has no cases. */
  byHand?: { file?: string; rubric: RubricItem[] };
}

/** One demand of the handout. Its cases share its points, so a new case moves no other rule's. */
export interface Rule {
  id: string;
  title: string;
  points: number;
  hint?: string;
}

/** One thing that a marker gives points for. */
export interface RubricItem {
  id: string;
  title: string;
  points: number;
  description?: string;
}

/** A place in one of an assignment's files. Lines and columns count from 1. */
export interface Location {
  file: string;
  line: number;
  column: number;
}

interface CaseBase {
  name: string;
  /** The id of one of its section's rules. */
  rule?: string;
  /** Its own, or else its rule's. */
  hint?: string;
  hidden: boolean;
  weight: number;
  /** Its share of its rule's or section's points. */
  points: number;
  whitespace?: Whitespace;
  /** A pattern for text that is left out of expected and printed output before they are compared. */
  ignoring?: string;
  cpuSeconds?: number;
  /** Text files that lie beside the submission for this case alone, by path. */
  files?: Record<string, string>;
  at: Location;
}

/** A case that runs lines of Python in order. */
export interface StepsCase extends CaseBase {
  kind: "steps";
  /** With `either`, these end in its first way. */
  steps: Step[];
  /** The ways to go on after the first `after` steps, besides the one in `steps`. `waysOf` spells them out. */
  either?: { after: number; others: Step[][] };
  /** Present if its steps need Python's built-in names. `except` are those that the student was to define. */
  builtIns?: { except: string[] };
}

/** A case that a named judge decides. */
export interface JudgedCase extends CaseBase {
  kind: "judge";
  judge: string;
  /** The case's `with`, checked against the judge's schema. */
  options: unknown;
}

/** A case that runs a Python script as a program. */
export interface ScriptCase extends CaseBase, Expectations {
  kind: "script";
  /** The path that the script runs under. Without `code`, it is a provided or submitted file. */
  script: string;
  code?: string;
  stdin: string;
  args?: string[];
  /** Its replies are in `stdin` too. */
  dialogue?: Turn[];
  /** The case is over once the program waits for a line past the last reply. */
  endsWaiting?: true;
  /** The text that each file must hold at the end, by path. */
  writes?: Record<string, string>;
  /** Where it is absent, any status will do. */
  exit?: number | "nonzero";
}

/** What a program must have printed since the last reply, and the line that is then typed. */
export interface Turn {
  prompt?: string;
  promptMatching?: string;
  /** Absent only at the end. */
  reply?: string;
}

/** A case that one of the course's own tests decides. */
export interface TestCase extends CaseBase {
  kind: "test";
  runner: "pytest" | "unittest" | "doctest";
  /** The file of tests, or for a doctest the student's. */
  path: string;
  /** `test_price` or `TestCart::test_total`, and empty for the whole file. For a doctest, `shop.postage`. */
  id: string;
  /** A doctest's text. */
  examples?: string;
  /** The file of tests is the student's own. Without `versions`, it runs on their own code. */
  isStudents?: true;
  /** It has Gradescope's `@hide_errors`: a student may see its verdict and its message, but not its source. */
  hidesErrors?: true;
  /** A `catch` as it is written, until the versions are made of it. */
  faults?: Fault[];
  /** The texts of Python files by path, which the tests must pass and fail. No student may see either. */
  versions?: { right: Record<string, string>; faulty: Record<string, string> };
}

/** A change to the model solution. Without `from`, `to` is the whole file. */
export interface Fault {
  file: string;
  from?: string;
  to: string;
}

/** One thing that is tried, for a share of a section's points. */
export type Case = StepsCase | JudgedCase | ScriptCase | TestCase;

/** One line of a case, with what it must do. */
export interface Step extends Expectations {
  statement: Statement;
  /** What the line calls, as a section's `covers` would name it. */
  calls?: string;
  /** The same for calls inside its arguments. */
  innerCalls?: string[];
  /** Written as a bare line: it only prepares the case, and `cases record` leaves it alone. */
  setUp?: true;
  /** Written under `try`: a set-up line whose output and exception are ignored too. */
  isOptional?: true;
  /** Its value is not what `calls` returns, but something made of that, as in `len(get_hits(shots))`. */
  isIndirect?: true;
  /** One row of a `table`. */
  isRow?: true;
  /** Its `within`, if it has no value yet for `cases record` to round. */
  within?: number;
  /** What is typed while it runs. */
  stdin?: string;
  at: Location;
}
