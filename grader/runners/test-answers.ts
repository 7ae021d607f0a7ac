// What a runner tells of a course's own tests.
import * as v from "valibot";
import { list, RAISED, text, WHOLE } from "./shapes.ts";

const LONG_TEXT = text(10_000);
const POINTS = v.pipe(v.number(), v.finite());

const UNMET = v.object({
  /** What it must be to the other side: an operator, `true`, `false`, `about`, `any order`, `has` or `has not`. */
  demand: text(),
  /** How it came of the last step. `shown`: by a doctest's example. `unknown`: it may be the second side. */
  origin: v.picklist(["returned", "printed", "shown", "derived", "unknown"]),
  /** The values are texts as they are, and not Python source. */
  isText: v.boolean(),
  /** Where the student's side starts in what the step printed. */
  printedAt: v.optional(WHOLE),
  sources: list(text()),
  values: list(LONG_TEXT),
});

/** The comparison that failed a test. The student's side is first. */
export type Unmet = v.InferOutput<typeof UNMET>;

/** A test's answer comes in parts, each as soon as it is known. */
export const TEST_PART = v.partial(
  v.object({
    id: text(),
    /** Absent if the job was stopped in it. */
    status: v.picklist(["passed", "failed", "skipped"]),
    /** Where it is defined, and the first line of its docstring. */
    line: WHOLE,
    title: LONG_TEXT,
    /** What Gradescope's decorators say, and the `score` that it set. */
    weight: POINTS,
    visibility: text(),
    hideErrors: LONG_TEXT,
    isLeaderboard: v.boolean(),
    score: POINTS,
    /** Why it was skipped. */
    reason: LONG_TEXT,
    /** What it called of the student's, as `covers` would name it, and the files of theirs that it ran. */
    calls: list(text()),
    programs: list(text()),
    /** How many times it made a check that could have failed. */
    checks: WHOLE,
    /** Each such call or run is a step. This is the index of the last before it failed, or -1. */
    step: WHOLE,
    /** That step, after those that made or used objects. */
    shown: list(
      v.object({ name: text(), source: LONG_TEXT, isProgram: v.boolean(), typed: list(LONG_TEXT) }),
    ),
    /** For a doctest: its lines, up to the one that failed. */
    code: list(LONG_TEXT),
    error: RAISED,
    /** The error is the test's own verdict, and no crash. */
    isCheck: v.boolean(),
    /** The error came of something that the driver cannot do for a test. */
    isFault: v.boolean(),
    /** The teacher's words. */
    message: LONG_TEXT,
    unmet: UNMET,
    /** With edits: what a `CoverageJob` would give, for this test alone. */
    coverage: v.array(v.unknown()),
    tampering: v.object({ name: text(), what: text() }),
  }),
);

/** The answer of a test that has only begun. The id "" is the loading of the file. */
export const BEGUN = { id: "", calls: [] as string[], programs: [] as string[], checks: 0, step: -1 };

/** What came of one test, with all its parameters. */
export type TestAnswer = v.InferOutput<typeof TEST_PART> & typeof BEGUN;
