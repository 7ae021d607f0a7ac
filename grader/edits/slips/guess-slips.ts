// Every edit that may undo a slip in a file that Python can read.
import type { SyntaxNode } from "@lezer/common";
import { applied, lineEnd, lineStart } from "../edit.ts";
import { guessKeyword, guessPlace, guessStart } from "./blocks.ts";
import { guessCall, guessConversion } from "./calls.ts";
import { guessHeading, guessMissingLines } from "./definitions.ts";
import { type Clues, type Guess, type Guesser, isCalled, isExpression, type Scene } from "./guess.ts";
import { guessMember, guessVariable } from "./names.ts";
import { guessAmount, guessCondition, guessOperator, guessPair, guessSign } from "./operators.ts";
import * as statements from "./statements.ts";
import { guessFormat, guessText } from "./text.ts";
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
  TupleExpression: [values.guessCollection, guessPair],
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
  AssignStatement: [statements.guessAssignment, guessPair],
  UpdateStatement: [statements.guessAssignment],
  ReturnStatement: [statements.guessReturn, guessPair],
  AssertStatement: [statements.guessAssert],
  RaiseStatement: [statements.guessRaise],
  BreakStatement: [statements.guessJump],
  ContinueStatement: [statements.guessJump],
  if: [guessKeyword],
  elif: [guessKeyword],
  else: [guessKeyword],
  while: [guessKeyword],
};

const FOR_EXPRESSIONS = [guessCondition, guessAmount, guessConversion, values.guessPart];

/** In characters. The guesses about a table grow with the square of its length. */
const LONGEST_STATEMENT = 2000;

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
  if (
    (statement.getChild("Body")?.from ?? statement.to) - statement.from < LONGEST_STATEMENT ||
    statement.name === "Script"
  )
    visit(statement);
  if (statement.name === "Script") return found;
  found.push(...repeated(found, source));
  guessPlace(statement, scene);
  if (statement.name === "FunctionDefinition") guessMissingLines(statement, scene);
  return distinct(found, source);
}

/** A slip is often made twice in one line, as in `x <= size and y <= size`. */
function repeated(guesses: readonly Guess[], source: string): Guess[] {
  const groups = new Map<string, Guess[]>();
  for (const guess of guesses) {
    const { from, to, text, kind } = guess;
    const old = source.slice(from, to);
    // With what the old text has in it left out, `x` to `str(x)` and `y` to `str(y)` are one change.
    const change = /\w/.test(old) && text.includes(old) ? text.replace(old, "\0") : `${old}\0${text}`;
    const group = groups.get(kind + change) ?? [];
    if ((group.at(-1)?.to ?? -1) < from) group.push(guess);
    groups.set(kind + change, group);
  }
  return [...groups.values()].flatMap((group) => {
    const [first, last] = [group[0], group.at(-1)];
    if (!first || !last || group.length < 2 || group.length > 4) return [];
    const text = group.reduceRight(applied, source.slice(0, last.to)).slice(first.from);
    return { ...first, to: last.to, text, odds: Math.min(...group.map(({ odds }) => odds)) * 0.7 };
  });
}

/** Each result once, with its best odds. */
function distinct(guesses: readonly Guess[], source: string): Guess[] {
  const best = new Map<string, Guess>();
  for (const guess of guesses) {
    const [start, end] = [lineStart(source, guess.from), lineEnd(source, guess.to)];
    const key = `${start} ${end} ${source.slice(start, guess.from)}${guess.text}${source.slice(guess.to, end)}`;
    if (guess.odds > (best.get(key)?.odds ?? 0)) best.set(key, guess);
  }
  return [...best.values()];
}
