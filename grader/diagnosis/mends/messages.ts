// What a student is told of a mend.

import { applied, lineAt, lineEnd, lineStart } from "../../edits/edit.ts";
import type { SlipKind } from "../../edits/slips/guess.ts";
import { clipped, counted } from "../../support/wording.ts";
import type { Attempt, CodeVersion } from "./code-version.ts";

const ADVICE: Record<SlipKind, string> = {
  spelling: "look at the spelling",
  syntax: "look at the syntax",
  name: "look at the names that this line uses",
  heading: "look at the name and the parameters in this heading",
  comparison: "look at this comparison",
  condition: "look at this condition",
  arithmetic: "look at this calculation",
  value: "look at the values written here",
  order: "look at the order of things in this line",
  call: "look at this call",
  type: "look at the type of each value here",
  text: "look closely at the text that this line makes",
  assignment: "look at what this line stores",
  return: "look at what is returned here, or should be",
  indentation: "look at which block this line stands in",
  statement: "look at what this statement does, and when",
  omission: "a line seems to be missing here",
  empty: "think about what should happen here when an argument is empty, or 0",
  start: "this runs as soon as the file is imported",
};

/** One edit, at its place in the student's own file. */
export interface Change {
  file: string;
  line: number;
  kind: SlipKind;
  advice: string;
  /** The advice gives the code itself. */
  isSpeltOut: boolean;
}

/** The edits of a version, earliest first. Only a slip of spelling or syntax is spelt out, unless `isFull`. */
export const changesOf = (version: CodeVersion, isFull: boolean): Change[] =>
  version.edits.map((edit, index) => changeOf(version.after(index), edit, isFull));

function changeOf(parent: CodeVersion, guess: Attempt, isFull: boolean): Change {
  const { file, kind, from, to, text, at } = guess;
  const source = parent.sourceOf(file);
  const line = parent.originalLine(file, lineAt(source, at ?? from));
  const change = { file, line, kind, advice: ADVICE[kind], isSpeltOut: kind === "syntax" || isFull };
  if (kind === "spelling") {
    const word = (code: string): string => /^\w+/.exec(code.slice(at ?? from))?.[0] ?? "";
    return { ...change, advice: `write ${word(applied(source, guess))}, not ${word(source)}` };
  }
  if (!change.isSpeltOut) return change;
  const [before, after] = [
    source.slice(lineStart(source, from), from),
    source.slice(to, lineEnd(source, to)),
  ];
  const isInsertion = kind === "omission";
  const lines = (isInsertion ? text : before + text + after).split("\n").filter((one) => one.trim() !== "");
  const code = clipped(lines.map((one) => (lines.length > 1 ? one : one.trim())).join("\n"), 600);
  if (lines.length > 1) return { ...change, advice: `write these lines:\n${code}\n` };
  if (kind === "indentation")
    return {
      ...change,
      advice: `indent it by ${counted(text.search(/\S/), text[0] === "\t" ? "tab" : "space")}`,
    };
  return {
    ...change,
    advice: isInsertion ? `add \`${code}\` ${text[0] === "\n" ? "after" : "before"} it` : `write \`${code}\``,
  };
}

/** `changes` are the edits that together pass `passed` more public cases, once those `earlier` are made. */
export function messageOf(changes: readonly Change[], earlier: readonly Change[], passed: number): string {
  const placeOf = ({ file, line }: Change): string =>
    `${line}${file === changes[0]?.file ? "" : ` of ${file}`}`;
  // Of two edits to one line, the later spells out the line as both leave it. Only the earlier is about the student's own.
  const apart = changes.filter(
    ({ kind, line, isSpeltOut }, index) =>
      kind === "spelling" || changes[index + (isSpeltOut ? 1 : -1)]?.line !== line,
  );
  const linesOf = (some: readonly Change[]): string => {
    const lines = [...new Set(some.map(placeOf))];
    return `${lines.length > 1 ? "lines" : "line"} ${lines.join(" and ")}`;
  };
  const advice = [...new Set(apart.map((change) => change.advice))].map((text) => {
    const lines = linesOf(apart.filter((change) => change.advice === text));
    const words =
      lines.startsWith("lines") && !text.includes("`") ? text.replace("this line", "each line") : text;
    return `L${lines.slice(1)}: ${words}${text.endsWith("\n") ? "" : ". "}`;
  });
  const first = linesOf(earlier);
  const after =
    earlier.length === 0 ? "" : `, once ${first} ${first.startsWith("lines") ? "are" : "is"} put right`;
  const subject =
    changes.length > 1
      ? `${["Two", "Three", "Four"][changes.length - 2] ?? "Several"} changes ${apart.length > 1 ? "" : "here "}pass`
      : "One change here passes";
  return `${advice.join("")}${subject} ${counted(passed, "more case")}${after}.`;
}
