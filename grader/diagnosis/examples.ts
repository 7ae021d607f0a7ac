// The part of a failure that is one bug's, where a whole picture would show the case's other bugs too.
import type { Failure } from "../model/failure.ts";
import { showValue } from "../model/show-value.ts";
import { normalized } from "../model/whitespace.ts";
import type { Symptom } from "./symptoms.ts";

const WIDEST_LINE = 50;

/** The one line that ends in a space. It says what is expected only if nothing but spaces is wrong with it. */
export function lineExample({ code, actual = "", expected = "" }: Failure, { spans }: Symptom): Failure {
  const number = [...actual].slice(0, spans?.[0]?.[0]).filter((character) => character === "\n").length;
  const line = actual.split("\n")[number] ?? "";
  const end = (text: string): string =>
    showValue(line.length > WIDEST_LINE ? `…${text.slice(line.length - WIDEST_LINE)}` : text);
  const due = expected.split("\n").find((one) => normalized(one, "all") === normalized(line, "all"));
  return {
    kind: "output",
    reason: `Line ${number + 1} of the output ends in a space.`,
    code,
    expected: due && end(due),
    actual: end(line),
  };
}

/** The line breaks at the end of the output, after what both texts have before them. */
export function endExample({ code, actual = "", expected = "" }: Failure): Failure {
  const tail = actual.trimEnd().slice(-12).split("\n").at(-1) ?? "";
  const start = expected.trimEnd().endsWith(tail) ? tail : "";
  const end = (text: string): string =>
    showValue(`…${start}${"\n".repeat(text.slice(text.trimEnd().length).split("\n").length - 1)}`);
  const reason = "The output must end like this, where \\n is a line break.";
  return { kind: "output", reason, code, expected: end(expected), actual: end(actual) };
}

/** An expected piece of several lines, beside the lines of the output where it belongs. */
export function pieceExample(failure: Failure, { spans, pieceAt }: Symptom): Failure | undefined {
  const { length } = failure.expected?.trimEnd().split("\n") ?? [];
  if (pieceAt === undefined || length < 2) return undefined;
  const rest = [...(failure.actual ?? "")].slice(pieceAt);
  const before = rest
    .slice(0, (spans?.[0]?.[0] ?? pieceAt) - pieceAt)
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
  const reason = "The output must include these lines. Beside them are the nearest that it has.";
  return { ...failure, reason, actual, difference };
}
