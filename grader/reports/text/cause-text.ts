import type { Result } from "../../model/result.ts";
import { counted, printable } from "../../support/wording.ts";
import {
  type CauseDigest,
  caseTitle,
  digestOf,
  isWorthReading,
  TRAIL,
  WORKED_EXAMPLES,
} from "../digest/causes.ts";
import { proseExcerpt } from "../digest/excerpts.ts";
import { pointsText } from "../digest/scores.ts";
import { failureLines } from "./failure-text.ts";
import { type Colors, indented, oneLine, paragraphs, WIDTH, wrapped } from "./lines.ts";

/** How much is shown: examples for the first causes, for all of them, or the failure of every case. */
export type Depth = "first" | "all" | "cases";

/** What is left of the width beside an entry's number. */
const MARGIN = 3;

/** The numbered list of the things to fix. `rest` says where the examples that are left out can be had. */
export function causesLines(result: Result, depth: Depth, rest: string, colors: Colors): string[] {
  const digests = result.causes.map((cause) => digestOf(result, cause));
  const shown = digests
    .filter(({ example }) => example)
    .slice(0, depth === "first" ? WORKED_EXAMPLES : undefined);
  const left = digests.filter(({ example }) => example).length - shown.length;
  return paragraphs(
    ...digests.map((digest, index) => [
      ...titleLines(digest, index + 1, colors),
      ...indented(
        [
          ...(shown.includes(digest) ? workedLines(digest, colors) : briefLines(digest, colors)),
          ...(depth === "first" ? [] : otherCaseLines(digest, depth, colors)),
        ],
        MARGIN,
      ),
    ]),
    left > 0
      ? wrapped(`For an example of the other ${left === 1 ? "one" : left}, ${rest}`).map(colors.dim)
      : [],
  );
}

function titleLines({ cause, cost }: CauseDigest, number: number, colors: Colors): string[] {
  const lines = wrapped(proseExcerpt(cause.title), `${number}. `.padEnd(MARGIN));
  const tag = `(${cost})`;
  const painted = lines.map((line) => colors.bold(line));
  const fits = (lines.at(-1)?.length ?? 0) + tag.length < WIDTH;
  return fits
    ? [...painted.slice(0, -1), `${painted.at(-1)} ${colors.red(tag)}`]
    : [...painted, " ".repeat(MARGIN) + colors.red(tag)];
}

function placeLines({ place, source = "" }: CauseDigest, colors: Colors): string[] {
  if (!place) return [];
  const [where, code] = [`${oneLine(place)}:`, oneLine(source)];
  const fits = MARGIN + where.length + code.length + 2 <= WIDTH;
  return fits ? [`${colors.yellow(where)}  ${code}`] : [colors.yellow(where), `  ${code}`];
}

const prose = (text: string | undefined, paint: (line: string) => string, lead = ""): string[] =>
  text ? wrapped(text, lead, MARGIN).map(paint) : [];

function mendLines({ cause: { slip, mend } }: CauseDigest, colors: Colors): string[] {
  const diff = mend ? printable(mend.diff).trimEnd().split("\n") : [];
  return [
    ...prose(slip, colors.green),
    ...(mend
      ? [colors.dim(`For staff: with this edit the cases give ${pointsText(mend.score)}.`), ...indented(diff)]
      : []),
  ];
}

/** The place and the one most useful thing that is known. */
function briefLines(digest: CauseDigest, colors: Colors): string[] {
  const { cause, advice, example } = digest;
  const says = cause.hint
    ? prose(cause.hint, colors.cyan, "Hint: ")
    : prose(advice ?? proseExcerpt(example?.failure.reason ?? ""), colors.cyan);
  return [
    ...placeLines(digest, colors),
    ...(cause.slip && !cause.hint ? [] : says),
    ...mendLines(digest, colors),
    ...prose(digest.alsoBreaks, colors.dim),
  ];
}

/** A trail's note, about the line that a cause has just named. */
function sentenceOf(note: string): string {
  if (note.startsWith("uses ")) return `At that line, ${note.slice("uses ".length)}.`;
  if (note.startsWith("the ")) return `T${note.slice(1)}.`;
  return `${/^is (True|False)/.test(note) ? "That condition" : "That line"} ${note}.`;
}

function trailLines({ trail }: CauseDigest, colors: Colors): string[] {
  const [only] = trail;
  if (!only) return [];
  if (trail.length === 1 && only.isOwn) return prose(only.note && sentenceOf(only.note), String);
  const width = Math.max(...trail.map(({ place }) => place.length));
  const lines = trail.flatMap(({ place, source, note, isOwn }) => [
    `${(isOwn ? colors.yellow : colors.dim)(`${isOwn ? ">" : " "} ${oneLine(place).padStart(width)}`)}  ${oneLine(source)}`,
    ...(note ? wrapped(note, " ".repeat(width + 6), MARGIN).map(colors.dim) : []),
  ]);
  return [`${TRAIL}:`, ...lines];
}

function workedLines(digest: CauseDigest, colors: Colors): string[] {
  const { cause, example, variables, advice } = digest;
  if (!example) return briefLines(digest, colors);
  const { section, outcome, failure } = example;
  const handout = section.handout ? ` (${section.handout})` : "";
  const name = failure.kind === "load" ? "" : `${caseTitle(outcome)}${handout}`;
  const prints = cause.prints ? printable(cause.prints).split("\n") : [];
  return [
    ...placeLines(digest, colors),
    ...prose(name, colors.dim, "Example: "),
    ...failureLines(failure.kind === "load" ? { ...failure, code: [] } : failure, colors, MARGIN),
    ...trailLines(digest, colors),
    ...prose(variables, String, `At line ${cause.line}: `),
    ...(prints.length > 0 ? ["Your own prints showed:", ...indented(prints)] : []),
    ...prose(advice, colors.cyan),
    ...prose(cause.hint, colors.cyan, "Hint: "),
    ...mendLines(digest, colors),
    ...prose(cause.blocks ? digest.reach : digest.alsoBreaks, colors.dim),
  ];
}

function otherCaseLines({ cases, example }: CauseDigest, depth: Depth, colors: Colors): string[] {
  const others = cases.filter(({ outcome }) => outcome !== example?.outcome);
  const readable = others.filter(({ outcome }) => example && isWorthReading(outcome));
  const left = others.length - readable.length;
  const lines = readable.flatMap(({ section, outcome }) => {
    const name = `${section === example?.section ? "" : `${section.title}: `}${caseTitle(outcome)}`;
    if (depth !== "cases" || !outcome.failure) return prose(name, colors.dim, "Also fails: ");
    return [
      "",
      ...prose(name, colors.bold, "Also fails: "),
      ...failureLines({ ...outcome.failure, advice: undefined }, colors, MARGIN),
    ];
  });
  return left > 0 && readable.length > 0
    ? [...lines, colors.dim(`Also fails ${counted(left, "more case")}.`)]
    : lines;
}

/** For a format with an entry for each case: the things to fix that it shows, and then its own failure. */
export function caseTexts(result: Result, colors: Colors): Map<object, string> {
  const texts = new Map<object, string[]>();
  const examples = new Map<object, string[]>();
  for (const [index, cause] of result.causes.entries()) {
    const digest = digestOf(result, cause);
    const opening = [
      `Thing to fix ${index + 1}: ${oneLine(proseExcerpt(cause.title))}`,
      ...placeLines(digest, colors),
    ];
    for (const { outcome } of digest.cases.filter((one) => one.outcome.failure)) {
      const isExample = outcome === digest.example?.outcome && !examples.has(outcome);
      texts.set(outcome, paragraphs(texts.get(outcome) ?? [], opening));
      if (isExample) examples.set(outcome, workedLines({ ...digest, place: undefined }, colors));
    }
  }
  const cases = result.sections
    .flatMap((section) => section.cases)
    .filter(({ status }) => status !== "passed");
  return new Map(
    cases.map((outcome) => {
      const { failure, blockedBy } = outcome;
      const own =
        failure && isWorthReading(outcome)
          ? failureLines(failure, colors)
          : blockedBy
            ? [`This case could not run, because ${oneLine(blockedBy.name)} failed first.`]
            : [];
      const lines = paragraphs(texts.get(outcome) ?? [], examples.get(outcome) ?? own);
      return [
        outcome,
        failure
          ? lines.join("\n")
          : "This hidden case did not pass. Hidden cases try the same things on other data.",
      ];
    }),
  );
}
