import type { ScriptCase } from "../../model/assignment.ts";
import { type Expectations, type ExpectedValue, expectationsOn } from "../../model/expectations.ts";
import { showValue } from "../../model/show-value.ts";
import { arrayContent, type Value } from "../../model/value.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import { literalOrError, PythonSyntaxError } from "../../syntax/statement.ts";
import { withTolerance } from "./floats.ts";

/** All that can be recorded of a step or a program. */
export type Recorded = Expectations & Pick<ScriptCase, "writes" | "exit">;

/** Only the expectations that a step or a program has. */
export function expectationsOf(step: Recorded): Recorded {
  return Object.fromEntries(
    [...expectationsOn(), ...(["matchCase", "writes", "exit"] as const)]
      .filter((key) => step[key] !== undefined)
      .map((key) => [key, step[key]]),
  );
}

/** Whether a step gave a value that no case file can hold, such as an object of the solution's own class. */
export const isInexpressible = ({ value = null }: StepAnswer): boolean =>
  literalOrError(showValue(withoutArrays(value))) instanceof PythonSyntaxError;

/** An array is written as what it holds, which only `equals` accepts. */
const keyFor = ({ value = null }: StepAnswer): "returns" | "equals" =>
  showValue(withoutArrays(value)) === showValue(value) ? "returns" : "equals";

function withoutArrays(value: Value): Value {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutArrays);
  if ("tuple" in value) return { tuple: value.tuple.map(withoutArrays) };
  if ("dict" in value) return { dict: value.dict.map(([key, item]) => [key, withoutArrays(item)]) };
  return arrayContent(value) ?? value;
}

/** The value of an answer, to be compared as `like` is. */
function expectedValue(answer: StepAnswer, like?: Partial<ExpectedValue>): ExpectedValue | undefined {
  if (answer.error || isInexpressible(answer)) return undefined;
  const value = withoutArrays(answer.value ?? null);
  return { ...withTolerance(value, like?.within), anyOrder: like?.anyOrder === true && Array.isArray(value) };
}

/**
 * The expectations that describe an answer. An object has none, and None counts only if `noneMatters`:
 * handouts seldom say what a method that changes its object returns.
 */
export function observed(answer: StepAnswer, noneMatters: boolean, within?: number): Expectations {
  return expectationsOf({
    [keyFor(answer)]: answer.value != null || noneMatters ? expectedValue(answer, { within }) : undefined,
    raises: answer.error?.type,
    prints: answer.output || undefined,
  });
}

/** The expectations that describe a program's run, in which the files at `paths` were asked for. */
export function observedProgram(answer: StepAnswer, paths: readonly string[]): Recorded {
  return expectationsOf({
    prints: answer.output ?? "",
    stderr: answer.program?.stderr || undefined,
    writes: paths.length > 0 ? writtenIn(answer, paths) : undefined,
    exit: answer.program?.status || undefined,
  });
}

function writtenIn({ program }: StepAnswer, paths: readonly string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path, index) => [path, program?.written[index] ?? ""]));
}

/** A step's expectations with the exact ones that fail put right. Patterns are a person's choice, and stay. */
export function corrected(now: Recorded, answer: StepAnswer, holds: (part: Recorded) => boolean): Recorded {
  const { returns, equals, raises, raisesExactly, message, prints, stderr, writes = {} } = now;
  const raised = answer.error?.type;
  const isResultKept =
    now.returnsMatching !== undefined ||
    holds({ returns, equals, raises, raisesExactly }) ||
    (!raised && isInexpressible(answer));
  const holdsBesides = (part: Recorded): boolean => holds({ ...part, raises: raised });
  return expectationsOf({
    ...now,
    message: !raised || holdsBesides({ message }) ? message : answer.error?.message,
    ...(!isResultKept && resultLike(now, answer)),
    prints: holdsBesides({ prints }) ? prints : (answer.output ?? ""),
    stderr: holdsBesides({ stderr }) ? stderr : answer.program?.stderr,
    writes: holdsBesides({ writes }) ? now.writes : writtenIn(answer, Object.keys(writes)),
  });
}

/** What an answer gave or raised, under the keys that the step has chosen. */
function resultLike({ returns, equals, raisesExactly }: Expectations, answer: StepAnswer): Expectations {
  const none = { returns: undefined, equals: undefined, raises: undefined, raisesExactly: undefined };
  if (answer.error) return { ...none, [raisesExactly ? "raisesExactly" : "raises"]: answer.error.type };
  const like = returns ?? equals;
  const silent = { ...none, message: undefined };
  if (!like && answer.value == null) return { ...silent, raises: "nothing" };
  return { ...silent, [equals ? "equals" : keyFor(answer)]: expectedValue(answer, like) };
}
