// What a cause is called.
import type { Cause } from "../model/cause.ts";
import type { Failure } from "../model/failure.ts";
import { clipped } from "../support/wording.ts";
import type { Evidence } from "./evidence.ts";
import { endExample, lineExample, pieceExample } from "./examples.ts";
import { ruleOf } from "./failed-cases.ts";
import type { Outline } from "./outline.ts";
import { is, type Suspect } from "./suspects.ts";

type Words = Pick<Cause, "title" | "advice" | "example">;

const lowered = (sentence: string): string => sentence.replace(/\.$/, "");

/** The title of a suspect, and what can be said of it beyond its example. `method` is where its line is. */
export function wordsFor(suspect: Suspect, method: string | undefined, { outline }: Evidence): Words {
  const { symptom, example, owner } = suspect;
  const { failure, testCase } = example;
  // A rule or a case is about its own function, wherever the line to change is.
  const subject = is(suspect, "answer", "symbols", "layout", "refusal") ? (example.target ?? owner) : owner;
  const program =
    testCase.kind === "script" ? (testCase.code ? method : testCase.script) : example.verdict.program;
  const tested = subject ? outline.nameOf(subject) : (program ?? "Your code");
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
    case "crash": {
      const site = failure.trace?.at(-1);
      const around = site && outline.around(site);
      const isRefusal = failure.actual?.startsWith("AssertionError") && example.observer;
      const name = isRefusal ? outline.nameOf(isRefusal) : around?.isClass === false ? around.name : tested;
      return { title: `${name} ${crashWords(failure)}` };
    }
    case "hang":
      return hangWords(suspect, method ?? tested, outline);
    case "malformed":
      if (symptom.mark === "spelling")
        return {
          title: `${tested} returns ${clipped(failure.actual ?? "", 40)}, which is wrong in its capitals, spaces or punctuation`,
        };
      return {
        title:
          symptom.mark === "None" ? `${tested} returns None in place of its result` : lowered(failure.reason),
      };
    case "message":
      return { title: `${tested} raises the right exception with the wrong message` };
    case "stray":
      return { title: `${tested} prints something, but it must print nothing` };
    case "trailing":
      return {
        title: `${tested} leaves a space at the end of a line`,
        example: lineExample(failure, symptom),
      };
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
      return {
        ...broken(`${tested} fails the case "${testCase.name}"`),
        example: pieceExample(failure, symptom),
      };
  }
}

function hangWords({ leads, example: { failure } }: Suspect, name: string, outline: Outline): Words {
  const loop = leads.at(-1);
  if (!loop) return { title: lowered(failure.reason.replace(/ The limit was short.*/, "")) };
  // Where the loop happened to be stopped differs from run to run.
  const example = { ...failure, trace: undefined };
  const text = outline.textAt(loop);
  const isFor = /\bfor\b/.test(text) && !/\b(count|cycle|iter)\(/.test(text);
  if (loop.link.role === "spins") {
    const advice = isFor
      ? "The loop keeps adding to the list that it goes through."
      : "Round after round, nothing that it tests changes.";
    return { title: `${name} never leaves a loop`, advice: leads.length > 1 ? undefined : advice, example };
  }
  if (isFor && failure.stop === "cpu") {
    const advice = "The loop would end, but not in time. Look for a way that takes fewer rounds.";
    return { title: `${name} is too slow`, advice, example };
  }
  const advice = "It either never ends, or needs too many rounds.";
  return { title: `${name} is still in a loop when it is stopped`, advice, example };
}

function crashWords({ actual = "", stop, reason }: Failure): string {
  if (stop || (actual.startsWith("EOFError") && !reason.includes("EOFError")))
    return lowered(reason.replace(/^\S+ /, ""));
  if (actual.startsWith("AssertionError")) return "refuses a call that it must accept";
  if (actual.startsWith("RecursionError")) return "calls itself without end";
  const [, type, attribute] = /^AttributeError: '(\w+)' object has no attribute '(\w+)'/.exec(actual) ?? [];
  if (type)
    return `crashes: ${type === "NoneType" ? "None" : `${/^[aeio]/i.test(type) ? "an" : "a"} ${type}`} has no ${attribute}`;
  const [, unset] = /^UnboundLocalError: .*?'(\w+)'/.exec(actual) ?? [];
  if (unset) return `crashes: ${unset} has no value yet`;
  const [, name] = /^NameError: name '(\w+)'/.exec(actual) ?? [];
  return name
    ? `crashes: nothing is named ${name}`
    : `crashes with ${clipped(actual.split("\n")[0] ?? "", 90)}`;
}
