// The places in a case that hold an input: literal arguments, typed lines, a program's arguments and files.
import type { SyntaxNode } from "@lezer/common";
import type { Recordable } from "../engine/recording/answers.ts";
import type { Step } from "../model/assignment.ts";
import { showValue } from "../model/show-value.ts";
import type { Value } from "../model/value.ts";
import { literalOrError, PythonSyntaxError, statementOrError } from "../syntax/statement.ts";
import { childrenOf, parsePython } from "../syntax/tree.ts";

/** One input of a case. */
export interface Input {
  /** The same for inputs that play the same part, such as the second argument of one function. */
  role: string;
  /** A Python value, or else plain text. */
  content: { value: Value } | { text: string };
}

/** Gives an input's new Python source or text, or nothing to keep it. */
type Change = (input: Input) => string | undefined;

/** The inputs of a case, in the order in which `withInputs` meets them. */
export function inputsOf(testCase: Recordable): Input[] {
  const inputs: Input[] = [];
  withInputs(testCase, (input) => void inputs.push(input));
  return inputs;
}

/** A case with other inputs, and its old expectations. */
export function withInputs(testCase: Recordable, change: Change): Recordable {
  const changeText = (role: string, text: string): string => change({ role, content: { text } }) ?? text;
  const files =
    testCase.files &&
    Object.fromEntries(Object.entries(testCase.files).map(([path, text]) => [path, changeText(path, text)]));
  if (testCase.kind === "steps") {
    const steps = testCase.steps.map((step) => ({
      ...withLiterals(step, change),
      stdin: step.stdin && changeText(`typed for ${step.calls}`, step.stdin),
    }));
    return { ...testCase, files, steps };
  }
  const { script, writes } = testCase;
  const isName = (arg: string): boolean => /^--?[a-z]/i.test(arg) || arg in { ...files, ...writes };
  const args = testCase.args?.map((arg, index) =>
    isName(arg) ? arg : changeText(`${script} ${index}`, arg),
  );
  const dialogue = testCase.dialogue?.map((turn) => ({
    ...turn,
    reply: turn.reply && changeText(`reply to ${turn.prompt ?? turn.promptMatching}`, turn.reply),
  }));
  const stdin =
    dialogue?.map(({ reply }) => (reply === undefined ? "" : `${reply}\n`)).join("") ??
    (testCase.stdin && changeText(`typed for ${script}`, testCase.stdin));
  return { ...testCase, files, args, dialogue, stdin };
}

function withLiterals(step: Step, change: Change): Step {
  const { statement } = step;
  const old = statement.source;
  let [source, done] = ["", 0];
  for (const { from, to, role, value } of literalsIn(old)) {
    source += old.slice(done, from) + (change({ role, content: { value } }) ?? old.slice(from, to));
    done = to;
  }
  source += old.slice(done);
  if (source === old) return step;
  const tree = statement.expression && statementOrError(source);
  return {
    ...step,
    statement: { names: statement.names, source, ...(tree instanceof PythonSyntaxError ? {} : tree) },
  };
}

interface Literal {
  from: number;
  to: number;
  role: string;
  value: Value;
}

const known = new Map<string, Literal[]>();
const MAY_BE_LITERAL = /^(Number|String|Boolean|(Unary|Array|Tuple|Set|Dictionary)Expression)$/;
/** A helper's own code, a message and an index are no inputs. */
const HOLDS_NONE = /^(Function|Class)Definition$|^(Lambda|Format)|^RaiseStatement$/;

/** The literals that are passed to a call or given a name, each whole. */
function literalsIn(source: string): Literal[] {
  const textOf = (node: SyntaxNode | null | undefined): string =>
    node ? source.slice(node.from, node.to) : "";
  const search = (node: SyntaxNode, role?: string): Literal[] => {
    if (HOLDS_NONE.test(node.name)) return [];
    const value = role && MAY_BE_LITERAL.test(node.name) ? literalOrError(textOf(node)) : undefined;
    // A date is varied by its numbers, since the case may know its class by another name.
    if (
      role &&
      value !== undefined &&
      !(value instanceof PythonSyntaxError) &&
      !/\bdatetime\./.test(showValue(value))
    )
      return [{ from: node.from, to: node.to, role, value }];
    let position = 0;
    return childrenOf(node).flatMap((child) => {
      if (child.name === ",") position += 1;
      const isNamed = child.prevSibling?.name === "AssignOp";
      const name = isNamed ? textOf(child.prevSibling?.prevSibling) : `${position}`;
      if (node.name === "ArgList")
        return search(child, `${textOf(node.prevSibling).replace(/.*\./s, "")}(${name})`);
      if (node.name === "AssignStatement") return search(child, isNamed ? name : undefined);
      const isCollection = MAY_BE_LITERAL.test(node.name) && role !== undefined;
      return search(
        child,
        isCollection ? `${role}[${node.name === "TupleExpression" ? position : ""}]` : undefined,
      );
    });
  };
  const literals = known.get(source) ?? search(parsePython(source).topNode);
  known.set(source, literals);
  return literals;
}
