// Every edit that may undo a slip in a file that Python can read.
import type { SyntaxNode } from "@lezer/common";
import { codeEnd } from "../../syntax/tree.ts";
import { applied, lineStart } from "../edit.ts";
import { twinOf } from "../swaps.ts";
import { guessKeyword, guessPlace, guessStart } from "./blocks.ts";
import { guessCall, guessConversion } from "./calls.ts";
import { guessHeading, guessMissingLines } from "./definitions.ts";
import { type Clues, type Guess, type Guesser, isCalled, isExpression, type Scene } from "./guess.ts";
import { guessMember, guessVariable } from "./names.ts";
import { weighed } from "./odds.ts";
import { guessAmount, guessCondition, guessOperator, guessPair, guessSign } from "./operators.ts";
import * as statements from "./statements.ts";
import { guessCommas, guessFormat, guessText } from "./text.ts";
import * as values from "./values.ts";
import { type Parsed, roleOf, Vocabulary } from "./vocabulary.ts";

const BY_NODE: Record<string, Guesser[]> = {
  Script: [guessStart],
  ClassDefinition: [guessHeading],
  FunctionDefinition: [guessHeading],
  VariableName: [guessVariable],
  PropertyName: [guessMember],
  BinaryExpression: [guessOperator],
  UnaryExpression: [guessSign],
  CallExpression: [guessCall],
  MemberExpression: [values.guessIndex],
  ParenthesizedExpression: [values.guessBrackets],
  ConditionalExpression: [values.guessBranches],
  TupleExpression: [values.guessCollection, guessPair, guessCommas],
  ArrayExpression: [values.guessCollection],
  SetExpression: [values.guessCollection],
  DictionaryExpression: [values.guessCollection],
  Number: [values.guessNumber],
  Boolean: [values.guessConstant],
  None: [values.guessConstant],
  ",": [values.guessOrder],
  String: [guessText],
  FormatString: [guessText],
  FormatSpec: [guessFormat],
  ExpressionStatement: [statements.guessBareExpression],
  AssignStatement: [statements.guessAssignment, guessPair, guessCommas],
  UpdateStatement: [statements.guessAssignment],
  ReturnStatement: [statements.guessReturn, guessPair, guessCommas],
  AssertStatement: [statements.guessAssert],
  RaiseStatement: [statements.guessRaise],
  BreakStatement: [statements.guessJump],
  ContinueStatement: [statements.guessJump],
  PassStatement: [statements.guessJump],
  if: [guessKeyword],
  elif: [guessKeyword],
  else: [guessKeyword],
  while: [guessKeyword],
};

const FOR_EXPRESSIONS = [guessCondition, guessAmount, guessConversion, values.guessPart];

/** A statement, with the guesses about it. They are made on demand, as most statements are never suspected. */
export interface Site {
  node: SyntaxNode;
  guesses(): Guess[];
}

/** The statements of one of the files, in order, the file as a whole first. Unwritten functions have none. */
export function sitesIn(file: string, files: ReadonlyMap<string, Parsed>, clues: Clues): Site[] {
  const parsed = files.get(file);
  if (!parsed) return [];
  const { source, tree } = parsed;
  const words = new Vocabulary(file, files);
  const sites: Site[] = [];
  tree.iterate({
    enter({ node }) {
      if (node.name === "FunctionDefinition" && statements.isUnwritten(node, source)) return false;
      if (node.name === "Script" || (node.type.is("Statement") && !isProse(node)))
        sites.push({ node, guesses: () => guessesAt(node, { file, source, words, clues }) });
      return !isExpression(node);
    },
  });
  return sites;
}

/** A docstring. A string anywhere else may be a value that lacks its `return`. */
const isProse = (node: SyntaxNode): boolean =>
  node.name === "ExpressionStatement" &&
  node.firstChild?.name === "String" &&
  !node.prevSibling?.type.is("Statement") &&
  node.parent?.parent?.name.endsWith("Statement") !== true;

function guessesAt(
  statement: SyntaxNode,
  setting: Pick<Scene, "file" | "source" | "words" | "clues">,
): Guess[] {
  const { source } = setting;
  const found: Guess[] = [];
  const scene: Scene = {
    ...setting,
    text: ({ from, to }) => source.slice(from, to),
    put(kind, odds, place, ...texts) {
      const { from, to, at } = place;
      for (const text of texts)
        if (odds > 0 && text !== source.slice(from, to)) found.push({ kind, odds, from, to, at, text });
    },
    offer(kind, odds, edits) {
      for (const edit of edits) scene.put(kind, odds, edit, edit.text);
    },
  };
  const visit = (node: SyntaxNode): void => {
    for (const guess of BY_NODE[node.name] ?? []) guess(node, scene);
    if (isExpression(node) && !isCalled(node) && roleOf(node) === "read")
      for (const guess of FOR_EXPRESSIONS) guess(node, scene);
    for (let child = node.firstChild; child; child = child.nextSibling) {
      const isMessage =
        (node.name === "AssertStatement" && child.prevSibling?.name === "," && /String/.test(child.name)) ||
        (child.name === "ArgList" && node.parent?.name === "RaiseStatement");
      if (!isMessage && !child.type.is("Statement") && !/^(Body|TypeDef|Comment|Decorator)$/.test(child.name))
        visit(child);
    }
  };
  visit(statement);
  if (statement.name === "Script") return found;
  found.push(...repeated(found, source), ...mirrored(statement, scene));
  guessPlace(statement, scene);
  if (statement.name === "FunctionDefinition") guessMissingLines(statement, scene);
  return weighed(distinct(found, source, lineStart(source, statement.from)), statement, scene);
}

/** A slip is often made twice in one line, as in `x <= size and y <= size`. */
function repeated(guesses: readonly Guess[], source: string): Guess[] {
  const groups = new Map<string, Guess[]>();
  for (const guess of guesses) {
    const { from, to, text, odds, kind } = guess;
    if (odds < 0.5 || to - from > 60) continue;
    const old = source.slice(from, to);
    // With what the old text has in it left out, `x` to `str(x)` and `y` to `str(y)` are one change.
    const change = old && text.includes(old) && /\w/.test(old) ? text.replace(old, "\0") : `${old}\0${text}`;
    const [before, after] = [
      /[\w.]+\W*$/.exec(source.slice(Math.max(0, from - 20), from))?.[0],
      /^\W*[\w.]+/.exec(source.slice(to, to + 20))?.[0],
    ];
    for (const key of [
      change,
      `${change}\0<${before}`,
      `${change}\0>${after}`,
      ...(change.startsWith("\0") || old === "" ? [`${change}\0=${old}`] : []),
    ]) {
      const group = groups.get(kind + key) ?? [];
      if ((group.at(-1)?.to ?? -1) < from) group.push(guess);
      groups.set(kind + key, group);
    }
  }
  return [...groups.values()].flatMap((group) => {
    const [first, last] = [group[0], group.at(-1)];
    if (!first || !last || group.length < 2 || group.length > 4) return [];
    const text = group.reduceRight(applied, source.slice(0, last.to)).slice(first.from);
    return { ...first, to: last.to, text, odds: Math.min(...group.map(({ odds }) => odds)) * 0.7 };
  });
}

/** The two axes have changed places throughout a line, or throughout what it assigns. */
function mirrored(statement: SyntaxNode, { source, words }: Scene): Guess[] {
  const to = statement.getChild("Body")?.from ?? codeEnd(statement);
  const known = words.localsOf(statement);
  const starts = new Set([statement.from, statement.getChild("AssignOp")?.to ?? statement.from]);
  return [...starts].flatMap((from) => {
    const old = source.slice(from, to);
    const texts = [
      old.replaceAll(/\w+/g, (name) => (known.includes(twinOf(name)) ? twinOf(name) : name)),
      old.replaceAll(/\[[01]\]/g, (index) => (index === "[0]" ? "[1]" : "[0]")),
      // `(x + i, y)` for `(x, y + i)`.
      old.replace(/\(([\w[\]]+)( [-+] \w+), ([\w[\]]+)\)/, "($1, $3$2)"),
      old.replace(/\(([\w[\]]+), ([\w[\]]+)( [-+] \w+)\)/, "($1$3, $2)"),
      old.replaceAll(/ (and|or) /g, (word) => (word === " or " ? " and " : " or ")),
    ];
    return texts
      .filter((text) => text !== old)
      .map((text) => ({ kind: "order" as const, odds: 1.4, from, to, text }));
  });
}

/** Each result once, with its best odds. */
function distinct(guesses: readonly Guess[], source: string, start: number): Guess[] {
  const from = guesses.reduce((least, guess) => Math.min(least, guess.from), start);
  const to = guesses.reduce((most, guess) => Math.max(most, guess.to), start);
  const best = new Map<string, Guess>();
  for (const guess of guesses) {
    const key = source.slice(from, guess.from) + guess.text + source.slice(guess.to, to);
    if (guess.odds > (best.get(key)?.odds ?? 0)) best.set(key, guess);
  }
  return [...best.values()];
}
