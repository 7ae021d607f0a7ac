// Takes out of the test files every test that is not public, and whatever only those tests use.
import type { SyntaxNode } from "@lezer/common";
import type { TestCase } from "../model/assignment.ts";
import { type Files, toBytes, toText } from "../support/files.ts";
import { definedBy } from "../syntax/definitions.ts";
import { childrenOf, codeEnd, parsePython } from "../syntax/tree.ts";
import type { Report } from "./problem.ts";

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
  /** A runner uses it though nothing names it. */
  isImplicit: boolean;
}

const IMPLICIT = /^(setUp|tearDown|asyncSetUp|setup|teardown|pytest|load_tests$|conftest$|__)/;
const SETTINGS = /(^|\/)(pytest\.ini|pyproject\.toml|setup\.cfg|tox\.ini)$/;
const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;

const wordsIn = (text: string): Set<string> => new Set(text.match(/[\p{L}\d_]+/gu));
const stemOf = (path: string): string => path.replace(/^.*\/|\.[^./]*$/g, "");

/** The test files as public cases run them, and as a student may have them. */
export function publicTestFiles(files: Files, cases: readonly TestCase[], report: Report): Files {
  const isCode = (path: string): boolean => path.endsWith(".py") || SETTINGS.test(path);
  const sources = new Map(
    [...files].flatMap(([path, bytes]) => (isCode(path) ? [[path, toText(bytes)]] : [])),
  );
  const parts = [...sources].flatMap(([path, source]) => partsOf(path, source));
  const gone = withheld(parts, cases, report);
  const isGone = (part?: Part): boolean => part !== undefined && (gone.has(part) || isGone(part.owner));
  const wordsOf = (some: Part[]): Set<string> => new Set(some.flatMap(({ words }) => [...words]));
  const [shown, secret] = [wordsOf(parts.filter((part) => !isGone(part))), wordsOf(parts.filter(isGone))];
  const hasSecrets = cases.some(({ hidden }) => hidden);

  /** The nearest of a file's name, its folders and its kind that some test names decides. */
  const isShownData = (path: string): boolean => {
    const names = [stemOf(path), ...path.split("/").slice(1, -1).reverse(), path.replace(/^.*\./, "")];
    const isIn = (words: Set<string>, name: string): boolean =>
      [...wordsIn(name)].every((word) => words.has(word));
    const named = names.find((name) => isIn(shown, name) || isIn(secret, name));
    return !hasSecrets || (named !== undefined && isIn(shown, named));
  };

  return new Map(
    [...files].flatMap(([path, bytes]): [string, Uint8Array][] => {
      const source = sources.get(path);
      if (source === undefined) return isShownData(path) ? [[path, bytes]] : [];
      const cut = [...gone].filter((part) => part.path === path && !isGone(part.owner));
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

function withheld(parts: readonly Part[], cases: readonly TestCase[], report: Report): Set<Part> {
  const isAt = (part: Part | undefined, path: string, names: readonly string[]): boolean =>
    part?.path === path &&
    (names.length === 0
      ? part.kind === "file"
      : part.name === names.at(-1) && isAt(part.owner, path, names.slice(0, -1)));
  /** A class may inherit a test from anywhere. */
  const definitionsOf = ({ path, id }: TestCase): Part[] => {
    const names = id.split("::");
    if (id === "") return parts.filter((part) => part.path === path);
    const own = parts.filter((part) => part.kind === "function" && isAt(part, path, names));
    return own.length > 0
      ? own
      : parts.filter((part) => part.kind === "function" && part.name === names.at(-1));
  };
  const shownCases = cases.filter(({ hidden }) => !hidden);
  const needed = new Set([
    ...shownCases.flatMap(definitionsOf),
    ...parts.filter((part) =>
      shownCases.some(
        ({ path, id }) => path === part.path && (part.kind === "file" || id.startsWith(`${part.name}::`)),
      ),
    ),
  ]);
  const gone = new Set<Part>();
  for (const testCase of cases.filter(({ hidden }) => hidden)) {
    const own = definitionsOf(testCase);
    for (const part of own.filter((one) => !needed.has(one) && testCase.id !== "")) gone.add(part);
    if ((own.length === 0 || testCase.id === "") && shownCases.some(({ path }) => path === testCase.path)) {
      const message = `This hidden test has no "def" of its own, so it cannot be taken out of ${testCase.path}.`;
      report({ at: testCase.at, message, fix: "Check its name, or move it to a file with no public test." });
    }
  }

  const isGone = (part?: Part): boolean => part !== undefined && (gone.has(part) || isGone(part.owner));
  const isWithin = (part: Part | undefined, outer: Part): boolean =>
    part !== undefined && (part === outer || isWithin(part.owner, outer));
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
        (other) => other.words.has(name) && other.name !== name && !isWithin(other, part) && mayUse(other),
      );
      if (!isUsed) gone.add(part);
    }
  }
  return gone;
}

function partsOf(path: string, source: string): Part[] {
  const isPython = path.endsWith(".py");
  const name = stemOf(path);
  const words = isPython ? new Set<string>() : wordsIn(source);
  const file: Part = {
    path,
    name,
    kind: "file",
    from: 0,
    to: 0,
    words,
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
          words: wordsIn(text),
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
