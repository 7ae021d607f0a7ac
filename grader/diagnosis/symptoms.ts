// What a failure shows by itself, before anything is watched or compared.
import type { RunContext } from "../engine/context.ts";
import { exceptionDue } from "../model/expectations.ts";
import type { Failure } from "../model/failure.ts";
import { normalized, whitespaceFor } from "../model/whitespace.ts";
import { calledIn, type FailedCase } from "./failed-cases.ts";
import type { Outline } from "./outline.ts";
import { type OutputSymptom, outputSymptoms, type Span } from "./output-symptoms.ts";

/** One thing that is wrong in a failed case. Only printed output can show several. */
export interface Symptom {
  kind:
    | "load"
    | "missing"
    | "unwritten"
    /** The call does not fit the parameters. */
    | "signature"
    /** The code takes its arguments for objects of another kind. */
    | "interface"
    | "crash"
    | "hang"
    /** An answer that could never be right: of the wrong type, misspelt, or printed in place of returned. */
    | "malformed"
    /** It prints where it must not. */
    | "stray"
    /** It did not raise what it must. */
    | "refusal"
    /** It raised what it must, with the wrong message. */
    | "message"
    /** An answer of the right kind, which may as well show the bug of an earlier call. */
    | "answer"
    | OutputSymptom["kind"];
  /** What is the same wherever this bug shows. */
  mark: string;
  /** Where the output is wrong. */
  spans?: Span[];
  pieceAt?: number;
}

/** The kinds that are known in full without running the case again. */
export const NEEDS_NO_RUN: readonly Symptom["kind"][] = ["load", "missing", "unwritten", "signature"];

/** The kinds that leave nothing to test in the cases that meet them. */
export const BLOCKING: readonly Symptom["kind"][] = [
  ...NEEDS_NO_RUN,
  "interface",
  "crash",
  "hang",
  "malformed",
];

const HANGS: readonly Failure["stop"][] = ["cpu", "wall-clock", "memory", "output"];
const NOT_AN_OBJECT = /^AttributeError: '(tuple|list|dict|str|int|float)' object has no attribute '(\w+)'/;
const UNKNOWN_NAME =
  /^(?:NameError: name '\w+'|AttributeError: '(?!NoneType)\w+' object has no attribute '\w+')/;

/** The symptoms of a failed case, the gravest first. */
export function symptomsOf(failed: FailedCase, context: RunContext, outline: Outline): Symptom[] {
  const { failure, testCase, observer = "", verdict } = failed;
  if (failure.kind === "load") return [{ kind: "load", mark: loadMark(failure) }];
  if (failure.missing)
    return [{ kind: "missing", mark: `${failure.missing.owner ?? ""}.${failure.missing.name}` }];
  if (failure.stop) return [HANGS.includes(failure.stop) ? { kind: "hang", mark: "" } : crashOf(failed)];
  const stub = stubOf(failed, outline);
  if (stub) return [{ kind: "unwritten", mark: stub }];

  const step = failed.steps.at(-1);
  const mustRaise = step !== undefined && exceptionDue(step) !== undefined && verdict.status === "failed";
  if (
    failure.kind === "exception" &&
    !failure.trace &&
    /^TypeError: .*(argument|not callable)/.test(failure.actual ?? "")
  )
    return [{ kind: "signature", mark: observer }];
  if (failure.stream === "message") return [{ kind: "message", mark: "" }];
  if (mustRaise) return [{ kind: "refusal", mark: "" }];
  // The case itself may raise, over what the student's code returned or left behind.
  if (failure.kind === "exception") return [failure.trace ? crashOf(failed) : { kind: "answer", mark: "" }];
  if (failure.stream) return [{ kind: "answer", mark: failure.stream }];
  if (failure.kind === "output") {
    if (failure.expected === "") return [{ kind: "stray", mark: "", spans: [[0, 1]] }];
    if (!failure.actual) return [{ kind: "malformed", mark: "silent" }];
    const policy = whitespaceFor(testCase.whitespace, context.assignment.whitespace, context.whitespace);
    return outputSymptoms(failure, policy, testCase.ignoring);
  }
  const { expected = "", actual = "" } = failure;
  if (failure.kind === "value" && verdict.culprit)
    return [{ kind: "malformed", mark: actual === "None" ? "None" : "type" }];
  if (failure.kind === "value" && /^['"]/.test(actual) && letters(expected) === letters(actual))
    return [{ kind: "malformed", mark: "spelling" }];
  return [{ kind: "answer", mark: "" }];
}

/** Whether a None had a part in a failure. */
export const isAboutNone = ({ actual = "" }: Failure): boolean => actual.includes("None");

const letters = (text: string): string =>
  normalized(text, "all")
    .toLowerCase()
    .replaceAll(/[^\p{L}\d]/gu, "");

// A reason names the file that was asked for, which may only have imported the one at fault.
function loadMark({ trace, actual, reason }: Failure): string {
  const place = trace?.at(-1);
  return place ? `${place.file}:${place.line} ${actual ?? ""}` : reason;
}

/** A crash is known by its line, or by the name that it lacks, which may be misspelt on several. */
export function crashOf({ failure, observer }: FailedCase): Symptom {
  const { actual = "", trace, stop } = failure;
  const [, given] = NOT_AN_OBJECT.exec(actual) ?? [];
  const place = trace?.at(-1);
  const attribute = NOT_AN_OBJECT.exec(actual)?.[2];
  // A misspelt method of a list is a slip. Reading a field of a tuple is another idea of the interface.
  if (given && !place?.source.includes(`.${attribute}(`)) return { kind: "interface", mark: given };
  const type = stop ?? actual.split(":")[0];
  const where =
    type === "RecursionError"
      ? trace
          ?.map((frame) => frame.function)
          .sort()
          .at(0)
      : place && `${place.file}:${place.line}`;
  return { kind: "crash", mark: UNKNOWN_NAME.exec(actual)?.[0] ?? `${type} ${where ?? observer}` };
}

/** A function that the case needs and that is still a placeholder, its own before any other. */
function stubOf(failed: FailedCase, outline: Outline): string | undefined {
  const { target, observer, section, testCase } = failed;
  const called = calledIn(failed);
  const own = testCase.kind === "judge" || (target && called.includes(target)) ? [target] : [];
  return [...own, observer, ...called].find((name) => outline.find(name, section.file)?.isStub);
}
