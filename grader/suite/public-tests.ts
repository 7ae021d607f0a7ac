// Takes out of the test files every test that is not public, and whatever only those tests use.
import type { TestCase } from "../model/assignment.ts";
import { contentOf, type Files, toText } from "../support/files.ts";
import { definedBy } from "../syntax/definitions.ts";
import { definitionsOf, isSetUp, type Part, partsOf } from "../syntax/parts.ts";
import { codeEnd } from "../syntax/tree.ts";
import type { Report } from "./problem.ts";
import { type Reader, readerOf, wordsIn } from "./test-data.ts";

const SETTINGS = /(^|\/)(pytest\.ini|pyproject\.toml|setup\.cfg|tox\.ini)$/;
const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;

const isCode = (path: string): boolean => path.endsWith(".py") || SETTINGS.test(path);

/** A file in another encoding declares it to Python, and is cut byte for byte. */
const encodingOf = (bytes: Uint8Array) => (typeof contentOf(bytes) === "string" ? "utf8" : "latin1");
const sourceOf = (bytes: Uint8Array): string =>
  Buffer.from(bytes)
    .toString(encodingOf(bytes))
    .replaceAll(/^\ufeff|\r(?!\n)/g, (mark) => (mark === "\r" ? "\n" : ""));

const partsIn = (files: Files): Part[] =>
  [...files].flatMap(([path, bytes]) =>
    isCode(path) ? partsOf(path, sourceOf(bytes)).slice(0, SETTINGS.test(path) ? 1 : undefined) : [],
  );

/** Whether a part, or what it stands in, is one of some. */
const isAmong = (part: Part | undefined, some: ReadonlySet<Part>): boolean =>
  part !== undefined && (some.has(part) || isAmong(part.owner, some));

/** A part's text, without that of the parts in it. */
function ownText({ path, source, node, kind }: Part): string {
  if (kind === "file") return SETTINGS.test(path) ? source : "";
  const body = kind === "class" ? definedBy(node, source)?.node.getChild("Body") : undefined;
  return source.slice(node.from, body?.from ?? codeEnd(node));
}

/** A part's whole lines, with the blank lines and comments above them. */
function linesOf({ source, node }: Part): [from: number, to: number] {
  let start = source.lastIndexOf("\n", node.from - 1) + 1;
  while (start > 1) {
    const previous = source.lastIndexOf("\n", start - 2) + 1;
    if (!/^\s*(#|$)/.test(source.slice(previous, start - 1))) break;
    start = previous;
  }
  return [start, source.indexOf("\n", codeEnd(node) - 1) + 1 || source.length];
}

/** Who reads each of the files that are not code. */
export function dataReaders(
  files: Files,
  cases: readonly TestCase[],
  parts = partsIn(files),
): Map<string, Reader> {
  const wordsOf = (hidden: boolean): Set<string> => {
    const gone = withheld(
      parts,
      cases.map((one) => ({ ...one, hidden: one.hidden !== hidden })),
    );
    const textOf = (part: Part): string =>
      part.kind === "file" || part.kind === "class" ? ownText(part) : part.source.slice(...linesOf(part));
    return wordsIn(parts.flatMap((part) => (isAmong(part, gone) ? [] : textOf(part))).join("\n"));
  };
  const data = [...files.keys()].filter((path) => !isCode(path));
  const sides = data[0] && cases.some(({ hidden }) => hidden) && ([wordsOf(false), wordsOf(true)] as const);
  return new Map(data.map((path) => [path, sides ? readerOf(path, ...sides) : "public"]));
}

/** Makes a function that tells whether a test has Gradescope's `@hide_errors`. */
export function errorHiding(files: Files): (testCase: TestCase) => boolean {
  const parts = [...files.values()].some((bytes) => toText(bytes).includes("hide_errors"))
    ? partsIn(files)
    : [];
  return (testCase) =>
    definitionsOf(testCase, parts).some((part) => /^\s*@.*\bhide_errors\b/m.test(ownText(part)));
}

/** The test files without the hidden cases' parts. */
export function publicTestFiles(files: Files, cases: readonly TestCase[], report: Report): Files {
  const parts = partsIn(files);
  for (const testCase of cases.filter(({ hidden }) => hidden)) {
    const { id, path, at } = testCase;
    const isShared = cases.some((one) => one.path === path && !one.hidden);
    if (!isShared || (id !== "" && definitionsOf(testCase, parts).length > 0)) continue;
    const message = `This hidden test has no "def" of its own, so it cannot be taken out of ${path}.`;
    report({ at, message, fix: "Check its name, or move it to a file with no public test." });
  }
  const gone = withheld(parts, cases);
  const readers = dataReaders(files, cases, parts);
  const isLast = ({ owner }: Part): boolean =>
    owner?.kind === "class" && parts.every((part) => part.owner !== owner || gone.has(part));
  const without = (text: string, part: Part): string => {
    const [from, to] = linesOf(part);
    const indent = /^[ \t]*(?=[^\s#])/m.exec(text.slice(from, to))?.[0];
    return text.slice(0, from) + (isLast(part) ? `${indent}pass\n` : "") + text.slice(to);
  };
  return new Map(
    [...files].flatMap(([path, bytes]): [string, Uint8Array][] => {
      const cut = parts.filter((part) => part.path === path && gone.has(part) && !isAmong(part.owner, gone));
      if (readers.get(path) === "hidden" || cut[0]?.kind === "file") return [];
      return [
        [
          path,
          cut.length === 0
            ? bytes
            : Buffer.from(cut.reduceRight(without, sourceOf(bytes)), encodingOf(bytes)),
        ],
      ];
    }),
  );
}

/** The hidden tests, the tests that no case names, and then each part that only those name. */
function withheld(parts: readonly Part[], cases: readonly TestCase[]): Set<Part> {
  const shown = cases.filter(({ hidden }) => !hidden);
  const holds = ({ path, id }: TestCase, { kind, name, ...part }: Part): boolean =>
    path === part.path && (kind === "file" || id.startsWith(`${name}::`));
  const needed = new Set([
    ...shown.flatMap((one) => definitionsOf(one, parts)),
    ...parts.filter((part) => shown.some((one) => holds(one, part))),
  ]);
  const hiddenTests = cases.flatMap((one) => (one.hidden && one.id !== "" ? definitionsOf(one, parts) : []));
  const gone = new Set(hiddenTests.filter((part) => !needed.has(part)));
  const isTest = (part: Part): boolean =>
    (part.kind === "file" && TEST_FILE.test(part.path)) ||
    (part.kind === "function" && /^test/.test(part.name ?? "")) ||
    cases.some((one) => holds(one, part));
  const words = new Map(parts.map((part) => [part, new Set(ownText(part).match(/[\p{L}\d_]+/gu))]));
  const names = (part: Part, name = ""): boolean => words.get(part)?.has(name) === true;
  const spare = parts.filter((part) => !needed.has(part) && !isImplicit(part, parts));

  for (let size = -1; size < gone.size; ) {
    size = gone.size;
    const [kept, secret] = [
      parts.filter((part) => !isAmong(part, gone)),
      parts.filter((part) => isAmong(part, gone)),
    ];
    for (const part of spare.filter((one) => isTest(one) || secret.some((other) => names(other, one.name)))) {
      // Another file has names of its own, and reaches this one's only by importing it, or as fixtures.
      const module = parts.find(({ path }) => path === part.path)?.name;
      const mayUse = ({ path }: Part): boolean =>
        path === part.path ||
        part.kind === "file" ||
        module === "conftest" ||
        kept.some((other) => (other.path === path || SETTINGS.test(other.path)) && names(other, module));
      const isUsed = kept.some(
        (other) =>
          names(other, part.name) &&
          other.name !== part.name &&
          !isAmong(other, new Set([part])) &&
          mayUse(other),
      );
      if (!isUsed) gone.add(part);
    }
  }
  return gone;
}

/** A runner uses it though nothing names it, or it changes what is not its file's own, as `sys.path.append(…)` does. */
function isImplicit(part: Part, parts: readonly Part[]): boolean {
  const { path, name, kind, owner } = part;
  if (
    name === undefined ||
    SETTINGS.test(path) ||
    isSetUp(part) ||
    /^(pytest|load_tests$|conftest$|__)/.test(name)
  )
    return true;
  const binds = (other: Part): boolean =>
    other.owner === owner &&
    other.name === name &&
    (other.kind !== "statement" || /^\w+ *[:=]/.test(ownText(other)));
  return kind === "statement" && owner?.kind === "file" && !parts.some(binds);
}
