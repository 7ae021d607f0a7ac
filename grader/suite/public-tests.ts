// Takes out of the test files every test that is not public, and whatever only those tests use.
import type { SyntaxNode } from "@lezer/common";
import type { TestCase } from "../model/assignment.ts";
import { type Files, toBytes, toText } from "../support/files.ts";
import { definedBy } from "../syntax/definitions.ts";
import { childrenOf, codeEnd, parsePython } from "../syntax/tree.ts";
import type { Report } from "./problem.ts";
import { type Reader, readerOf, wordsIn } from "./test-data.ts";

/** A whole Python file, a statement in it, or a statement in one of its classes. */
interface Part {
  path: string;
  /** What it defines or changes. */
  name?: string;
  kind: "file" | "class" | "function" | "statement";
  owner?: Part;
  /** Its whole lines, with the comments above. */
  from: number;
  to: number;
  /** Those outside its inner parts. */
  words: ReadonlySet<string>;
  text: string;
  /** A runner uses it though nothing names it. */
  isImplicit: boolean;
}

const IMPLICIT = /^(setUp|tearDown|asyncSetUp|setup|teardown|pytest|load_tests$|conftest$|__)/;
const SETTINGS = /(^|\/)(pytest\.ini|pyproject\.toml|setup\.cfg|tox\.ini)$/;
const HIDING = "hide_errors";
const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;

const namesIn = (text: string): Set<string> => new Set(text.match(/[\p{L}\d_]+/gu));
const stemOf = (path: string): string => path.replace(/^.*\/|\.[^./]*$/g, "");

const isCode = (path: string): boolean => path.endsWith(".py") || SETTINGS.test(path);
const partsIn = (files: Files): Part[] =>
  [...files].flatMap(([path, bytes]) => (isCode(path) ? partsOf(path, toText(bytes)) : []));

/** Who reads each of the files that are not code. */
export function dataReaders(files: Files, cases: readonly TestCase[]): Map<string, Reader> {
  const parts = partsIn(files);
  const wordsOf = (hidden: boolean): Set<string> => {
    const gone = withheld(
      parts,
      cases.map((one) => ({ ...one, hidden: one.hidden !== hidden })),
      () => {},
    );
    return wordsIn(parts.flatMap((part) => (isAmong(part, gone) ? [] : part.text)).join("\n"));
  };
  const sides = cases.some(({ hidden }) => hidden) && ([wordsOf(false), wordsOf(true)] as const);
  const data = [...files.keys()].filter((path) => !isCode(path));
  return new Map(data.map((path) => [path, sides ? readerOf(path, ...sides) : "public"]));
}

/** Whether a part, or what it stands in, is one of some. */
const isAmong = (part: Part | undefined, some: ReadonlySet<Part>): boolean =>
  part !== undefined && (some.has(part) || isAmong(part.owner, some));

/** Makes a function that tells whether a test has Gradescope's `@hide_errors`. */
export function errorHiding(files: Files): (testCase: TestCase) => boolean {
  const parts = [...files.values()].some((bytes) => toText(bytes).includes(HIDING)) ? partsIn(files) : [];
  return (testCase) =>
    definitionsOf(testCase, parts).some(({ kind, words }) => kind === "function" && words.has(HIDING));
}

/** The test files without the hidden cases' parts. */
export function publicTestFiles(files: Files, cases: readonly TestCase[], report: Report): Files {
  const parts = partsIn(files);
  const gone = withheld(parts, cases, report);
  const readers = dataReaders(files, cases);
  return new Map(
    [...files].flatMap(([path, bytes]): [string, Uint8Array][] => {
      if (!isCode(path)) return readers.get(path) === "hidden" ? [] : [[path, bytes]];
      const source = toText(bytes);
      const cut = [...gone].filter((part) => part.path === path && !isAmong(part.owner, gone));
      if (cut.some(({ kind }) => kind === "file")) return [];
      const isLast = ({ owner }: Part): boolean =>
        owner?.kind === "class" && parts.every((part) => part.owner !== owner || gone.has(part));
      const text = cut
        .sort((a, b) => b.from - a.from)
        .reduce((rest, part) => {
          const indent = /^[ \t]*(?=[^\s#])/m.exec(source.slice(part.from, part.to))?.[0];
          return rest.slice(0, part.from) + (isLast(part) ? `${indent}pass\n` : "") + rest.slice(part.to);
        }, source);
      return [[path, cut.length === 0 ? bytes : toBytes(text)]];
    }),
  );
}

/** A class may inherit a test from anywhere. */
function definitionsOf({ path, id }: TestCase, parts: readonly Part[]): Part[] {
  if (id === "") return parts.filter((part) => part.path === path);
  const idOf = ({ owner, name }: Part): string => (owner?.owner ? `${idOf(owner)}::${name}` : `${name}`);
  const namesakes = parts.filter(({ kind, name }) => kind === "function" && name === id.split("::").at(-1));
  const own = namesakes.filter((part) => part.path === path && idOf(part) === id);
  return own.length > 0 ? own : namesakes;
}

function withheld(parts: readonly Part[], cases: readonly TestCase[], report: Report): Set<Part> {
  const shownCases = cases.filter(({ hidden }) => !hidden);
  const needed = new Set([
    ...shownCases.flatMap((one) => definitionsOf(one, parts)),
    ...parts.filter((part) =>
      shownCases.some(
        ({ path, id }) => path === part.path && (part.kind === "file" || id.startsWith(`${part.name}::`)),
      ),
    ),
  ]);
  const gone = new Set<Part>();
  for (const testCase of cases.filter(({ hidden }) => hidden)) {
    const own = definitionsOf(testCase, parts);
    for (const part of own.filter((one) => !needed.has(one) && testCase.id !== "")) gone.add(part);
    if ((own.length === 0 || testCase.id === "") && shownCases.some(({ path }) => path === testCase.path)) {
      const message = `This hidden test has no "def" of its own, so it cannot be taken out of ${testCase.path}.`;
      report({ at: testCase.at, message, fix: "Check its name, or move it to a file with no public test." });
    }
  }

  const isGone = (part: Part): boolean => isAmong(part, gone);
  const isTest = ({ kind, name = "", path }: Part): boolean =>
    kind === "file"
      ? TEST_FILE.test(path) || cases.some((one) => one.path === path)
      : kind === "class"
        ? cases.some((one) => one.path === path && one.id.startsWith(`${name}::`))
        : kind === "function" && name.startsWith("test");
  for (let size = -1; size < gone.size; ) {
    size = gone.size;
    const kept = parts.filter((part) => !isGone(part));
    const secret = new Set(parts.filter(isGone).flatMap(({ words }) => [...words]));
    for (const part of kept) {
      const { name } = part;
      if (name === undefined || part.isImplicit || needed.has(part) || !(isTest(part) || secret.has(name)))
        continue;
      // Another file has names of its own, and reaches this one's only by importing it, or as fixtures.
      const mayUse = (other: Part): boolean =>
        other.path === part.path ||
        part.kind === "file" ||
        part.path.endsWith("conftest.py") ||
        kept.some(
          ({ path, words }) => (path === other.path || SETTINGS.test(path)) && words.has(stemOf(part.path)),
        );
      const isUsed = kept.some(
        (other) =>
          other.words.has(name) && other.name !== name && !isAmong(other, new Set([part])) && mayUse(other),
      );
      if (!isUsed) gone.add(part);
    }
  }
  return gone;
}

function partsOf(path: string, source: string): Part[] {
  const isPython = path.endsWith(".py");
  const name = stemOf(path);
  const text = isPython ? "" : source;
  const file: Part = {
    path,
    name,
    kind: "file",
    from: 0,
    to: 0,
    words: namesIn(text),
    text,
    isImplicit: !isPython || IMPLICIT.test(name),
  };
  const within = (parent: SyntaxNode, owner: Part): Part[] =>
    childrenOf(parent)
      .filter((node) => node.name !== ":" && node.from < node.to)
      .flatMap((node) => {
        const defined = definedBy(node, source);
        const body = defined?.isClass ? defined.node.getChild("Body") : undefined;
        const text = source.slice(node.from, body?.from ?? codeEnd(node));
        const isChange = /^(Assign|Update|Expression)Statement$/.test(node.name);
        const name = defined?.name ?? (isChange ? /^[\p{L}_][\p{L}\d_]*/u.exec(text)?.[0] : undefined);
        const lineEnd = source.indexOf("\n", codeEnd(node) - 1);
        const part: Part = {
          path,
          name,
          kind: defined ? (defined.isClass ? "class" : "function") : "statement",
          owner,
          from: startOf(node, source),
          to: lineEnd < 0 ? source.length : lineEnd + 1,
          // An import names a helper's parts for all the file's tests, and keeps them all.
          words: namesIn(text),
          text: body ? text : source.slice(node.from, lineEnd < 0 ? undefined : lineEnd),
          isImplicit:
            IMPLICIT.test(name ?? "") ||
            /^@.*\bautouse\b/m.test(text) ||
            (!defined && !isOwnName(name, node)),
        };
        return [part, ...(body ? within(body, part) : [])];
      });
  const top = parsePython(isPython ? source : "").topNode;
  const assigned = new Set(
    childrenOf(top).flatMap(
      (node) =>
        definedBy(node, source)?.name ?? /^(\w+) *[:=]/.exec(source.slice(node.from, node.to))?.[1] ?? [],
    ),
  );
  /** `sys.path.append(…)` changes what is not the file's own, and so stays. */
  const isOwnName = (name: string | undefined, node: SyntaxNode): boolean =>
    node.parent?.name === "Body" || assigned.has(name ?? "");
  return [file, ...within(top, file)];
}

/** Where a statement's line starts, or the blank lines and comments above it. */
function startOf({ from }: SyntaxNode, source: string): number {
  let start = source.lastIndexOf("\n", from - 1) + 1;
  while (start > 1) {
    const previous = source.lastIndexOf("\n", start - 2) + 1;
    if (!/^\s*(#|$)/.test(source.slice(previous, start - 1))) break;
    start = previous;
  }
  return start;
}
