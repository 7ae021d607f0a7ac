import type { Failure } from "../../model/failure.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import type { Oracle } from "./oracle.ts";
import { checkText } from "./text.ts";

/** A step prints what it must. */
export const outputOracle: Oracle = (
  { prints, printsContaining, printsMatching, matchCase },
  answer,
  setting,
) => {
  if ((prints ?? printsContaining ?? printsMatching) === undefined) return undefined;
  const { subject } = setting;
  const { output = "" } = answer;
  const due = { exact: prints, containing: printsContaining, matching: printsMatching, matchCase };
  const failure = checkText(due, output, `${subject} prints`, setting);
  if (!failure) return undefined;
  if (output === "") return { ...failure, ...explainSilence(answer, subject) };
  if (prints === undefined) return failure;
  if (prints === "")
    return { ...failure, reason: `${subject} must print nothing.`, advice: "Remove its print() calls." };
  const advice = output.includes("\ufffd") ? "Your output has bytes that are not UTF-8 text." : undefined;
  return { ...failure, reason: `${subject} did not print what was expected.`, advice };
};

function explainSilence({ value, stdout }: StepAnswer, subject: string): Pick<Failure, "reason" | "advice"> {
  if (stdout) {
    const reason = `${subject} printed nothing, because your code ${stdout} sys.stdout.`;
    return { reason, advice: "Leave sys.stdout as it is, and use print()." };
  }
  if (typeof value !== "string" || value === "") return { reason: `${subject} printed nothing.` };
  return {
    reason: `${subject} returned a string, but it must print it.`,
    advice: "return hands the text to the caller, and shows nothing. Use print().",
  };
}
