import type { Submission } from "../../model/submission.ts";
import type { Raised } from "../../runners/protocol.ts";
import { clipped, closestName } from "../../support/wording.ts";
import { type Explanation, errorLine, traceOf, withArticle } from "./explanation.ts";

/** Explains an exception that `subject` raised where none was due, or where `due` was. */
export function explainRaised(
  error: Raised,
  subject: string,
  submission: Submission,
  due?: string,
): Explanation {
  if (error.missing) return explainMissing(error.missing);
  const type = clipped(error.type, 80);
  const common = {
    kind: "exception" as const,
    actual: errorLine(error),
    trace: traceOf(error.frames, submission),
  };
  if (due === undefined)
    return { ...common, reason: `${subject} raised ${type}.`, advice: adviceOn(error, subject) };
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

/** Explains a call that should have raised, and returned `actual`. */
export function explainNoException(subject: string, due: string, actual: string): Explanation {
  const reason = `${subject} accepted this call, but it must raise ${withArticle(due)}.`;
  return { kind: "no-exception", reason, expected: due, actual };
}

function explainMissing({ name, owner, available }: NonNullable<Raised["missing"]>): Explanation {
  const closest = closestName(name, available);
  if (owner === "NoneType") {
    const advice = "A function that ends without a return statement gives None.";
    return { kind: "missing", reason: `An earlier call returned None, which has no ${name}.`, advice };
  }
  const thing = /^[A-Z][a-z]/.test(name) ? "class" : /^[A-Z]/.test(name) ? "constant" : "function";
  const reason = owner
    ? `${clipped(owner, 80)} has no method ${name}.`
    : `Your file has no ${thing} named ${name}.`;
  const place = owner ? "indented inside the class" : "at the top level of the file, not indented";
  const advice = closest
    ? `You have ${clipped(closest, 80)}. Did you mean ${name}? The name must match the handout exactly.`
    : `Define it with exactly this name, ${place}.`;
  return { kind: "missing", reason, advice };
}

function adviceOn({ type, message, frames }: Raised, subject: string): string | undefined {
  if (type === "AssertionError")
    return "This call is legal, so it must get past every assert. Check the condition.";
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
