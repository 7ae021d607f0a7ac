// What a cause is called, and which hint fits it.
import { isFunctionOf } from "../engine/call-names.ts";
import type { Cause } from "../model/cause.ts";
import type { Failure } from "../model/failure.ts";
import { showValue } from "../model/show-value.ts";
import { clipped } from "../support/wording.ts";
import { isSameRule, ruleOf, testedBy } from "./failed-cases.ts";
import { type Evidence, type Suspect, telling } from "./suspects.ts";

type Words = Pick<Cause, "title" | "advice" | "example">;

/** A function's name as its `def` has it. */
export const displayName = (call: string): string => call.replace(/^[A-Z][^.]*$/, "$&.__init__");

const lowered = (sentence: string): string => sentence.replace(/\.$/, "");

/** The title of a suspect, and what can be said of it beyond its example. `method` is where its line is. */
export function wordsFor(suspect: Suspect, method: string | undefined): Words {
  const { symptom, example, owner, place } = suspect;
  const { failure, testCase } = example;
  const tested = owner ? displayName(owner) : testCase.kind === "script" ? testCase.script : "Your code";
  const here = method ?? tested;
  const rule = ruleOf(example);
  const broken = (otherwise: string): Words => ({
    title: rule ? `${tested} fails the rule "${rule.title}"` : otherwise,
  });
  switch (symptom.kind) {
    case "load": {
      const more = "Nothing in it can be tested until it loads, so there may be more to fix after this.";
      const advice = [failure.advice, failure.code.length > 0 && more].filter(Boolean).join(" ");
      return { title: lowered(failure.reason), advice: advice || undefined };
    }
    case "missing":
      return { title: lowered(failure.reason) };
    case "unwritten":
      return {
        title: `${tested} is not written yet`,
        advice: "Replace the placeholder in its body with your code.",
      };
    case "signature":
      return { title: `${tested} cannot be called as the handout shows` };
    case "interface": {
      const [, attribute] = /attribute '(\w+)'/.exec(failure.actual ?? "") ?? [];
      const how =
        symptom.mark === "tuple" || symptom.mark === "list"
          ? ` Take it apart by index, as in value[0], or by unpacking it.`
          : "";
      return {
        title: `Your code expects an object with .${attribute}, but it is given a plain ${symptom.mark}`,
        advice: `A ${symptom.mark} has no named fields, and the cases use no class that the handout does not name.${how} Change this wherever you use it.`,
      };
    }
    case "crash":
      return { title: `${here} ${crashWords(failure)}` };
    case "hang": {
      if (!place?.variables) return { title: lowered(failure.reason.replace(/ The limit was short.*/, "")) };
      // Where the loop happened to be stopped differs from run to run.
      const trace = failure.trace?.filter((frame) => !isFunctionOf(here, frame.function));
      return {
        title: `${here} never leaves this loop`,
        example: { ...failure, trace: trace?.length ? trace : undefined },
      };
    }
    case "malformed":
      if (symptom.mark === "spelling")
        return {
          title: `${tested} returns ${clipped(failure.actual ?? "", 40)}, which is not spelt as it must be`,
        };
      return {
        title:
          symptom.mark === "None" ? `${tested} returns None in place of its result` : lowered(failure.reason),
      };
    case "shared":
      return symptom.mark === "row"
        ? {
            title: `${tested} uses one list for every row`,
            advice:
              "Multiplying a list of lists repeats one row, so a change shows in all. Make each row anew.",
          }
        : {
            title: `Every ${owner} shares this value`,
            advice:
              "What is made in the class itself belongs to all its objects. Make it in __init__, on self.",
          };
    case "message":
      return { title: `${tested} raises the right exception with the wrong message` };
    case "stray":
      return { title: `${tested} prints something, but it must print nothing` };
    case "trailing":
      return { title: `${tested} leaves a space at the end of a line`, example: lineExample(suspect) };
    case "ending": {
      const what =
        symptom.mark === "extra"
          ? "prints a blank line at the end"
          : "ends its output a line break too early";
      return { title: `${tested} ${what}`, example: endExample(failure) };
    }
    case "spacing":
      return { title: `${tested} prints the right characters with the wrong spacing` };
    case "refusal":
      return broken(`${tested} does not refuse a call as it must`);
    default:
      if (failure.kind === "judge") return broken(lowered(failure.reason));
      return { ...broken(`${tested} fails the case "${testCase.name}"`), example: pieceExample(suspect) };
  }
}

function crashWords({ actual = "", stop, reason }: Failure): string {
  if (stop || (actual.startsWith("EOFError") && !reason.includes("EOFError")))
    return lowered(reason.replace(/^\S+ /, ""));
  if (actual.startsWith("AssertionError")) return "refuses a call that it must accept";
  if (actual.startsWith("RecursionError")) return "calls itself without end";
  const [, type, attribute] = /^AttributeError: '(\w+)' object has no attribute '(\w+)'/.exec(actual) ?? [];
  if (type)
    return `crashes: ${type === "NoneType" ? "None" : `${/^[aeio]/i.test(type) ? "an" : "a"} ${type}`} has no ${attribute}`;
  const [, name] = /^NameError: name '(\w+)'/.exec(actual) ?? [];
  return name
    ? `crashes: nothing is named ${name}`
    : `crashes with ${clipped(actual.split("\n")[0] ?? "", 90)}`;
}

/** One line says it all, and a whole picture would show the case's other bugs too. */
function lineExample({ example: { failure }, symptom }: Suspect): Failure {
  const number = [...(failure.actual ?? "")]
    .slice(0, symptom.offset)
    .filter((character) => character === "\n").length;
  const line = failure.actual?.split("\n")[number] ?? "";
  const end = (text: string): string =>
    showValue(line.length > 50 ? `…${text.slice(line.length - 50)}` : text);
  const reason = `Line ${number + 1} of the output ends in a space.`;
  const advice =
    'A print(..., end=" ") in a loop leaves one. " ".join(items) puts spaces only between the items.';
  return {
    kind: "output",
    reason,
    code: failure.code,
    expected: end(line.trimEnd()),
    actual: end(line),
    advice,
  };
}

/** An expected piece of several lines, beside the lines of the output where it belongs. */
function pieceExample({
  example: { failure },
  symptom: { offset = 0, pieceAt },
}: Suspect): Failure | undefined {
  const { length } = failure.expected?.trimEnd().split("\n") ?? [];
  if (pieceAt === undefined || length < 2) return undefined;
  const rest = [...(failure.actual ?? "")].slice(pieceAt);
  const before = rest
    .slice(0, offset - pieceAt)
    .join("")
    .split("\n");
  const actual = rest
    .join("")
    .split(/(?<=\n)/)
    .slice(0, length)
    .join("");
  const difference = {
    line: before.length,
    column: [...(before.at(-1) ?? "")].length + 1,
    whitespaceOnly: false,
  };
  return {
    ...failure,
    reason: "The output must include these lines. Beside them are the nearest that it has.",
    actual,
    difference,
  };
}

function endExample({ code, actual = "", expected = "" }: Failure): Failure {
  const start = actual.trimEnd().slice(-12).split("\n").at(-1);
  const end = (text: string): string =>
    showValue(`…${start}${"\n".repeat(text.slice(text.trimEnd().length).split("\n").length - 1)}`);
  const advice = "print() adds one line break of its own, after any that is in the text.";
  return {
    kind: "output",
    reason: "The output must end like this, where \\n is a line break.",
    code,
    expected: end(expected),
    actual: end(actual),
    advice,
  };
}

/** A hint is about what its case tests. It fits unless the bug has nothing to do with that. */
export function hintFor(suspect: Suspect, { runs }: Evidence): string | undefined {
  const { example, symptom, owner, bundle } = suspect;
  const { hint } = example.testCase;
  const tested = testedBy(example.section);
  if (owner !== undefined && tested.length > 0 && !tested.includes(owner)) return undefined;
  if (["refusal", "message", "answer", "symbols", "stray"].includes(symptom.kind)) return hint?.trim();
  if (!["crash", "malformed", "layout", "spacing"].includes(symptom.kind)) return undefined;

  const own = telling(suspect).filter(({ section }) => section === example.section);
  const hasRule = ruleOf(example) !== undefined;
  const isConfined = own.every((one) => (hasRule ? isSameRule(one, example) : one.testCase.hint === hint));
  const siblings = runs.filter((run) => run.section === example.section && !run.testCase.hidden);
  // A bug that fails every case is not the one that a single case was written to catch.
  if (symptom.kind === "crash" || symptom.kind === "malformed") {
    const isItsPoint = isConfined && own.length < siblings.length && (!hasRule || own.length <= 3);
    return isItsPoint && !/^(Name|Attribute|UnboundLocal)Error/.test(example.failure.actual ?? "")
      ? hint?.trim()
      : undefined;
  }
  return bundle.symptoms.length === 1 && (hasRule || isConfined) ? hint?.trim() : undefined;
}
