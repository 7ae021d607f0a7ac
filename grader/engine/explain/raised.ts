import type { Failure } from "../../model/failure.ts";
import type { Submission } from "../../model/submission.ts";
import type { Raised } from "../../runners/protocol.ts";
import { clipped, closestName } from "../../support/wording.ts";
import { errorLine, traceOf, withArticle } from "./evidence.ts";
import { missingModuleAdvice } from "./missing-module.ts";

/** Explains an exception that `subject` raised where none was due, or where `due` was. */
export function explainRaised(error: Raised, subject: string, submission: Submission, due?: string): Failure {
  if (error.missing) return explainMissing(error.missing);
  const type = clipped(error.type, 80);
  const common = {
    kind: "exception" as const,
    actual: errorLine(error),
    trace: traceOf(error.frames, submission),
    failedCall: FAILED_CALL.exec(errorLine(error))?.slice(1).find(Boolean),
    code: [],
  };
  if (due === undefined)
    return {
      ...common,
      reason: `${subject} raised ${type}.`,
      advice: missingModuleAdvice(error) ?? adviceOn(error, subject),
    };
  return {
    ...common,
    reason: `${subject} raised ${type}, but it must raise ${due}.`,
    expected: due,
    advice:
      due === "AssertionError"
        ? "Only an AssertionError counts. Check the arguments with an assert statement before you use them."
        : undefined,
  };
}

/** The failure of a call that raised nothing where `due` was due. */
export function notRaised(subject: string, due: string, actual = "no exception"): Failure {
  const reason = `${subject} accepted this call, but it must raise ${withArticle(due)}.`;
  const advice =
    due === "SystemExit" ? "To end the program, call sys.exit(), which raises SystemExit." : undefined;
  return { kind: "no-exception", reason, advice, expected: due, actual, code: [] };
}

/** The words for an EOFError where lines were typed. */
export const askedForMore = (subject: string): Pick<Failure, "reason" | "advice"> => ({
  reason: `${subject} asked for more input than was typed.`,
  advice: "Compare your input() calls with the lines that are typed. Does a loop ask once too often?",
});

/** What Python raises in the caller when a function is missing or has the wrong parameters. */
const FAILED_CALL =
  /^(?:TypeError: (?:\w+\.)?(\w+)\(\)|AttributeError: .* no attribute '(\w+)'|NameError: name '(\w+)')/;

/** Says what a step asked for in vain. `file` is what to call the file that lacks it. */
export function describeMissing({ name, owner }: NonNullable<Failure["missing"]>, file: string): string {
  if (owner === "NoneType") return `An earlier call returned None, which has no ${name}.`;
  if (owner) return `${clipped(owner, 80)} has no method ${name}.`;
  const thing = /^[A-Z][a-z]/.test(name) ? "class" : /^[A-Z]/.test(name) ? "constant" : "function";
  return `${file} has no ${thing} named ${name}.`;
}

function explainMissing({ name, owner, available }: NonNullable<Raised["missing"]>): Failure {
  const missing = { name, owner, closest: closestName(name, available) };
  const failure: Failure = {
    kind: "missing",
    reason: describeMissing(missing, "Your file"),
    missing,
    code: [],
  };
  if (owner === "NoneType")
    return { ...failure, advice: "A function that ends without a return statement gives None." };
  const place = owner ? "indented inside the class" : "at the top level of the file, not indented";
  const advice = missing.closest
    ? `You have ${clipped(missing.closest, 80)}. Did you mean ${name}? The name must match the handout exactly.`
    : `Define it with exactly this name, ${place}.`;
  return { ...failure, advice };
}

function adviceOn({ type, message, frames }: Raised, subject: string): string | undefined {
  if (type === "AssertionError")
    return "This call is legal, so it must get past every assert. Check the condition, and the values that it is given.";
  if (type === "RecursionError" || /call stack size/.test(message)) {
    return "A function keeps calling itself and never reaches a case that ends it.";
  }
  if (type === "NotImplementedError") return "This part is not written yet.";
  if (/closed file/.test(message)) return "Your code closed a file, perhaps sys.stdout, and then used it.";
  if (type !== "TypeError" || frames.length > 0) return undefined;
  if (/takes no arguments/.test(message)) {
    return "The class has no constructor. It must be spelled __init__, with two underscores on each side.";
  }
  if (/object is not callable/.test(message)) {
    return `${subject} is a value here, not something to call. An attribute or variable of the same name may hide it.`;
  }
  if (!/argument/.test(message)) return undefined;
  const self = subject.includes(".") || /^[A-Z]/.test(subject) ? " A method's first parameter is self." : "";
  return `The parameters in your def line do not match the handout's.${self}`;
}
