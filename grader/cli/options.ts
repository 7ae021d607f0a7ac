// Options that several commands share.
import { InvalidArgumentError, Option } from "commander";
import { POLICY_RULES, type PolicyRule, WHITESPACE_POLICIES } from "../model/assignment.ts";
import { suggestName } from "../support/wording.ts";

/** A parser for an option that takes a whole number in a range. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

/** A parser for an option that may be given several times. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** `--jobs N` */
export const jobsOption = (): Option =>
  new Option("--jobs <n>", "how many to grade at once (default: one for each core, up to 8)").argParser(
    wholeNumber(1, 256),
  );

/** `--assignment ID|DIR` */
export const assignmentOption = (): Option =>
  new Option("--assignment <id|dir>", "a bundled assignment's id, or a folder with assignment.yaml");

/** `--seed N` */
export const seedOption = (): Option =>
  new Option("--seed <n>", "seed for everything random (default: 1)").argParser(wholeNumber(0, 2 ** 32 - 1));

/** `--whitespace POLICY` */
export const whitespaceOption = (): Option =>
  new Option("--whitespace <policy>", "how much whitespace may differ in printed output").choices(
    WHITESPACE_POLICIES,
  );

/** `--python EXE|embedded` */
export const pythonOption = (): Option =>
  new Option("--python <exe|embedded>", "an installed Python to use (default: embedded)");

/** `--isolation auto|none` */
export const isolationOption = (): Option =>
  new Option("--isolation <mode>", "none lets code run on a Python that is not contained").choices([
    "auto",
    "none",
  ]);

/** `--waive RULE`, which may be repeated. */
export const waiveOption = (): Option =>
  new Option(
    "--waive <rule>",
    "allow a banned feature that staff made an exception for (repeatable)",
  ).argParser((text: string, earlier: PolicyRule[] = []) => {
    const rule = POLICY_RULES.find((name) => name === text);
    if (!rule) throw new InvalidArgumentError(suggestName(text, POLICY_RULES));
    return [...earlier, rule];
  });

/** `--port`, for a command that serves a page. */
export const portOption = (): Option =>
  new Option("--port <n>", "the page's port on 127.0.0.1 (default: any free one)").argParser(
    wholeNumber(0, 65_535),
  );
