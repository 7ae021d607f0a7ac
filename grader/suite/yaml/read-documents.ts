import { isAlias, isMap, isScalar, isSeq, LineCounter, type ParsedNode, parseAllDocuments } from "yaml";
import type { Location } from "../../model/assignment.ts";
import { decodeText } from "../decode-text.ts";
import { type Problem, type Report, SuiteError } from "../problem.ts";
import { misindentedBlocks, syntaxProblem } from "./syntax-problems.ts";
import { isBlank, type YamlMap, type YamlNode, type YamlScalar } from "./tree.ts";

const MAX_FILE_BYTES = 1_000_000;
/** Nodes plus characters, once every alias is written out. */
const MAX_EXPANDED_SIZE = 2_000_000;
const MAX_DEPTH = 100;

/** The documents of one YAML file, without empty ones, or nothing if the file cannot be read as YAML. */
export function readDocuments(file: string, bytes: Uint8Array, report: Report): YamlNode[] | undefined {
  if (bytes.length > MAX_FILE_BYTES) {
    const message = "This file is larger than the limit of 1 MB.";
    report({ at: { file, line: 1, column: 1 }, message, fix: "Split it into several files." });
    return undefined;
  }
  const text = decodeText(file, bytes, report);
  if (text === undefined) return undefined;
  const misindented = misindentedBlocks(file, text);
  if (misindented.length > 0) return void misindented.forEach(report);
  try {
    return parse(file, text).filter((document) => !isBlank(document));
  } catch (error) {
    if (error instanceof SuiteError) error.problems.forEach(report);
    else if (error instanceof RangeError) report(tooDeep({ file, line: 1, column: 1 }));
    else throw error;
    return undefined;
  }
}

function tooDeep(at: Location): Problem {
  return { at, message: `This is nested more than ${MAX_DEPTH} levels deep.`, fix: "Flatten it." };
}

function parse(file: string, text: string): YamlNode[] {
  const lineCounter = new LineCounter();
  // YAML sees repeated keys in `{(1, 2): 3, (1, 4): 5}`, so they are looked for later, outside literals.
  const documents = parseAllDocuments(text, { lineCounter, uniqueKeys: false, prettyErrors: false });
  const place = (offset: number): Location => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col };
  };
  const [error] = documents.flatMap(({ errors, warnings }) => [...errors, ...warnings]);
  if (error?.code === "RESOURCE_EXHAUSTION") throw new SuiteError([tooDeep(place(error.pos[0]))]);
  // After one syntax error, the parser's other complaints are mostly echoes of it.
  if (error) throw new SuiteError([syntaxProblem(error.message, place(error.pos[0]), text)]);
  const convert = converter(text, place);
  return documents.map(({ contents, range }) => convert(contents, range[0], 0));
}

type Convert = (node: ParsedNode | null, fallbackOffset: number, depth: number) => YamlNode;

function converter(text: string, place: (offset: number) => Location): Convert {
  const anchors = new Map<string, { node: YamlNode; size: number }>();
  let size = 0;

  const expand = (name: string, at: Location): YamlNode => {
    const anchor = anchors.get(name);
    if (!anchor) {
      const message = `YAML reads *${name} as an alias, but no anchor &${name} is complete before it.`;
      throw new SuiteError([{ at, message, fix: "If this is text that starts with *, quote the line." }]);
    }
    size += anchor.size;
    if (size <= MAX_EXPANDED_SIZE) return anchor.node;
    const message = "With its aliases written out, this file is larger than the limit of 2 MB.";
    throw new SuiteError([{ at, message, fix: "Use fewer aliases inside aliases, or split the file." }]);
  };

  const build: Convert = (node, fallbackOffset, depth) => {
    const at = place(node?.range[0] ?? fallbackOffset);
    if (depth > MAX_DEPTH) throw new SuiteError([tooDeep(at)]);
    if (isAlias(node)) return expand(node.source, at);
    size += 1;
    if (!node) return { kind: "scalar", at, value: null, text: "", style: "plain" };
    const [start, end] = node.range;
    if (isScalar(node)) {
      size += end - start;
      const style = node.tag?.endsWith(":str") ? "quoted" : STYLES[node.type ?? "PLAIN"];
      const comment =
        node.comment === undefined ? undefined : /^[ \t]*#(.*)/.exec(text.slice(end, end + 200))?.[1];
      const isJoined = node.type !== "BLOCK_LITERAL" && /[^\\]\n/.test(text.slice(start, end));
      return { kind: "scalar", at, value: node.value, text: node.source, style, isJoined, comment };
    }
    const flow = node.flow ? text.slice(start, end) : undefined;
    if (isSeq(node))
      return { kind: "list", at, flow, items: node.items.map((item) => convert(item, start, depth + 1)) };
    const entries = (isMap(node) ? node.items : []).map(({ key, value }) => {
      const name = convert(key, start, depth + 1);
      const keyText = name.kind === "scalar" ? name.text : (name.flow ?? "");
      const isQuoted = name.kind === "scalar" && name.style === "quoted";
      return { key: keyText, at: name.at, isQuoted, node: convert(value, key?.range[1] ?? start, depth + 1) };
    });
    return { kind: "map", at, flow, entries: merged(entries) };
  };

  const convert: Convert = (node, fallbackOffset, depth) => {
    const sizeBefore = size;
    const converted = build(node, fallbackOffset, depth);
    if (node?.anchor) anchors.set(node.anchor, { node: converted, size: size - sizeBefore });
    return converted;
  };
  return convert;
}

const STYLES = {
  PLAIN: "plain",
  QUOTE_DOUBLE: "quoted",
  QUOTE_SINGLE: "quoted",
  BLOCK_LITERAL: "block",
  BLOCK_FOLDED: "block",
} as const satisfies Record<string, YamlScalar["style"]>;

/** Applies YAML's `<<: *other`, under which a mapping's own keys win. */
function merged(entries: YamlMap["entries"]): YamlMap["entries"] {
  const merge = entries.find(({ key }) => key === "<<");
  const sources = merge?.node.kind === "list" ? merge.node.items : [merge?.node];
  if (!merge || !sources.every((source) => source?.kind === "map")) return entries;
  const all = entries.filter((entry) => entry !== merge);
  const keys = new Set(all.map(({ key }) => key));
  for (const entry of sources.flatMap((source) => source.entries)) {
    if (!keys.has(entry.key)) all.push(entry);
    keys.add(entry.key);
  }
  return all;
}
