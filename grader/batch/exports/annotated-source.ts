// A student's own code, with what was said of it as comments. It still runs as it did.
import { tokenizer } from "acorn";
import { decodeSavedText } from "../../intake/encoding.ts";
import { sourceName } from "../../intake/file-names.ts";
import type { Files } from "../../support/files.ts";
import { printable } from "../../support/wording.ts";
import { nodesNamed, parsePython } from "../../syntax/tree.ts";

/** Something to say, at a line if it has one. */
export interface Remark {
  file?: string;
  line?: number;
  text: string;
}

/** A stretch of source in which no line may become a comment. */
interface Span {
  from: number;
  to: number;
}

/** The report as comments, and then each source file with each remark above its line. */
export function annotatedSource(
  report: string,
  files: Files,
  remarks: readonly Remark[],
  isPython: boolean,
): string {
  const commented = (text: string, lead = ""): string[] =>
    printable(text)
      .split("\n")
      .map((line) => `${isPython ? "#" : "//"} ${lead}${line}`.trimEnd());
  const sources = [...files].flatMap(([path, content]) => {
    const language = sourceName(path)?.language;
    if (!language) return [];
    const written = decodeSavedText(content).replaceAll(/\r\n?/g, "\n").trimEnd();
    const source = language === "python" ? written : written.replace(/^#!/, "// #!");
    const own = remarks
      .filter(({ file, line }) => file === path && line)
      .sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
    const places =
      own.length > 0 ? commentPlaces(source, language === "python" ? pythonSpans : javascriptSpans) : [];
    const lines = source.split("\n").flatMap((code, index) => {
      const here = own.filter(({ line = 0 }) => (places[line - 1] ?? places.at(-1)) === index);
      return [...here.flatMap(({ line, text }) => commented(`Line ${line}: ${text}`, ">>> ")), code];
    });
    return ["", ...commented(`======== ${path} ========`), "", ...lines];
  });
  const lead = "Feedback on your work. Your code follows it, with marks at the lines that it names.";
  return [...commented(`${lead}\n\n${report}`), ...sources, ""].join("\n");
}

/** For each line, counting from 0, the nearest one at or above it that a comment can stand before. */
function commentPlaces(source: string, spansOf: (source: string) => Span[]): number[] {
  const isInside = new Uint8Array(source.length + 1);
  for (const { from, to } of spansOf(source)) isInside.fill(1, from + 1, to + 1);
  const places: number[] = [];
  let start = 0;
  for (const line of source.split("\n")) {
    const isContinued = isInside[start] || source[start - 2] === "\\";
    places.push(isContinued ? (places.at(-1) ?? 0) : places.length);
    start += line.length + 1;
  }
  return places;
}

const pythonSpans = (source: string): Span[] =>
  nodesNamed(parsePython(source).topNode, new Set(["String", "FormatString"]));

/** TypeScript has JavaScript's tokens. Past one that cannot be read, no place is known to be safe. */
function javascriptSpans(source: string): Span[] {
  const spans: Span[] = [];
  const onComment = (_isBlock: boolean, _text: string, from: number, to: number): unknown =>
    spans.push({ from, to });
  try {
    for (const { start, end } of tokenizer(source, { ecmaVersion: "latest", onComment }))
      spans.push({ from: start, to: end });
  } catch {
    spans.push({ from: spans.at(-1)?.to ?? 0, to: source.length });
  }
  return spans;
}
