// Which of the student's own checks should have refused a call.
import type { Frame } from "../model/execution.ts";
import { exceptionDue } from "../model/expectations.ts";
import type { Link } from "../runners/protocol.ts";
import type { Evidence } from "./evidence.ts";
import { type FailedCase, isSameRule, type Run } from "./failed-cases.ts";

const TESTS_A_RANGE = /[<>]|\bin\s+range\b/;
const TESTS_A_TYPE = /\b(isinstance|type)\(|\blen\(\w+\)\s*[=!]=|is not None/;

/**
 * Whether a refusal is due to an earlier call, as for a second shot at a square, and not to an argument's range.
 * That can be told only where a section has two such rules: it is the one whose cases have more behind them,
 * and fewer negative numbers.
 */
export function needsHistory(failed: FailedCase, { runs }: Evidence): boolean | undefined {
  const refusing = runs.filter(
    ({ section, testCase, steps }) =>
      section === failed.section && !testCase.hidden && steps.some(exceptionDue),
  );
  const historyOf = ({ steps }: Run): number => {
    const end = steps.findIndex(exceptionDue);
    const call = steps[end]?.statement.source ?? "";
    const earlier = steps.slice(0, end).map(({ statement }) => statement.source);
    const isAgain = earlier.some((one) => one.split("(")[0] === call.split("(")[0]);
    return Number(isAgain) + Number(earlier.includes(call)) - Number(/-\d/.test(call));
  };
  const [own = [], others = []] = [true, false].map((is) =>
    refusing.filter((run) => isSameRule(run, failed) === is),
  );
  const mean = (some: Run[]): number => some.reduce((sum, run) => sum + historyOf(run), 0) / some.length;
  return others.length > 0 ? mean(own) > mean(others) : undefined;
}

/** The slices of the guards that a call got past, and that are there to stop it. */
export function faultyGuards(slices: readonly Link[][], failed: FailedCase, evidence: Evidence): Link[][] {
  const { outline, runs } = evidence;
  const siblings = runs.filter(({ section, testCase }) => section === failed.section && !testCase.hidden);
  const isAboutHistory = needsHistory(failed, evidence);

  const fit = (links: Link[]): number => {
    const [guard] = links as [Link];
    const refusing = siblings.filter((run) =>
      refusals(run).some((frame) => isPartOf(frame, guard, evidence)),
    );
    if (failed.testCase.rule && refusing.some((run) => isSameRule(run, failed))) return 2;
    if (failed.testCase.rule && refusing.length > 0) return 0;
    // Nothing shows what it is for, so it must at least be of the right sort.
    const tests = links.filter(
      ({ route, role }) => !/[cin]/.test(route) || (role === "tests" && !/[in]/.test(route)),
    );
    const texts = tests.map((link) => outline.textAt(link));
    const isRange = texts.some((text) => TESTS_A_RANGE.test(text) && !text.startsWith("for "));
    if (TESTS_A_TYPE.test(outline.textAt(guard)) && !isRange) return 0;
    const isCheck = isRaising(guard, evidence);
    if (isAboutHistory === undefined) return Number(isRange || isCheck);
    return Number(isAboutHistory ? isCheck && !isRange : isRange);
  };
  const fits = slices.map(fit);
  const best = slices.filter((_, index) => fits[index] === Math.max(1, ...fits));
  // One that notices the bad call, and does not raise, is itself at fault.
  return best.map((links) => (isRaising(links[0] as Link, evidence) ? links : links.slice(0, 1)));
}

/** Whether a guard is an assert, or has one or a `raise` under it. */
const isRaising = (guard: Frame, { outline }: Evidence): boolean =>
  outline.blockOf(guard).some((frame) => /\b(assert|raise)\b/.test(outline.textAt(frame)));

const refusals = ({ verdict }: Run): Frame[] => verdict.refusedAt ?? [];

function isPartOf(frame: Frame, guard: Link, { outline }: Evidence): boolean {
  return outline.blockOf(guard).some(({ file, line }) => file === frame.file && line === frame.line);
}
