// A student's code decides how long a message, a value or a traceback is. These keep a report bounded.
import type { Failure, TraceLine } from "../../model/failure.ts";
import type { Result } from "../../model/result.ts";
import { clipped, counted } from "../../support/wording.ts";
import { visible } from "./visible.ts";

const MOST_CODE_LINES = 30;
const MOST_FRAMES = 5;
const MOST_VALUE_LINES = 16;

/** A sentence that may quote a student's text. */
export const proseExcerpt = (text: string): string => clipped(firstLines(text, 8), 700);

/** An expected or actual value, with its invisible characters spelled out. */
export function valueExcerpt(text: string): string {
  return visible(clipped(firstLines(text.replace(/\n$/, ""), MOST_VALUE_LINES), 700)) || "(nothing)";
}

/** The lines that reproduce a failure. Of a long game, its start and its end. */
export function codeExcerpt({ code }: Failure): string[] {
  const lines = code.map((line) => clipped(line, 1500));
  if (lines.length <= MOST_CODE_LINES) return lines;
  const half = MOST_CODE_LINES / 2;
  const gap = `# ${counted(lines.length - MOST_CODE_LINES, "line")} left out`;
  return [...lines.slice(0, half), gap, ...lines.slice(-half)];
}

/** The student's innermost frames, each once, outermost first. */
export function traceExcerpt({ trace = [] }: Failure): { place: string; source: string }[] {
  const sources = new Map<string, string>();
  for (const frame of trace) {
    // Runaway recursion repeats its frames; the last of each keeps the line at fault at the end.
    sources.delete(placeOf(frame));
    sources.set(placeOf(frame), frame.source);
  }
  return [...sources]
    .slice(-MOST_FRAMES)
    .map(([place, source]) => ({ place, source: visible(clipped(source.trim(), 160)) }));
}

function placeOf({ file, line, function: name }: TraceLine): string {
  return `${file}, line ${line}${name && name !== "<module>" ? `, in ${clipped(name, 60)}` : ""}`;
}

function firstLines(text: string, count: number): string {
  const lines = text.split("\n");
  if (lines.length <= count) return text;
  return `${lines.slice(0, count).join("\n")}\n… (${counted(lines.length - count, "more line")})`;
}

const TITLES = { guess: "Which files were checked", output: "Notes (these cost nothing)" };

/** The title and the items of one kind of note. A wrong guess can explain every failure, so guesses go before them. */
export function notesOf({ notes }: Pick<Result, "notes">, kind: keyof typeof TITLES): [string, string[]] {
  const found = notes.filter((note) => (note.kind === "guess") === (kind === "guess"));
  return [TITLES[kind], found.map(({ message }) => proseExcerpt(message))];
}
