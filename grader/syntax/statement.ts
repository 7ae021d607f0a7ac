// The subset of Python that can drive any language, and the literals that a case can expect.
import type { SyntaxNode } from "@lezer/common";
import type { Expression, Statement } from "../model/statement.ts";
import type { Value } from "../model/value.ts";
import { type Argument, madeValue } from "./library-literals.ts";
import { bytesValue, numberValue, PythonSyntaxError, stringValue } from "./scalars.ts";
import { childrenOf, parseStrictly, textOf } from "./tree.ts";
import { isName } from "./words.ts";

export { PythonSyntaxError };

/** Parses a step that every language can run: an optional assignment, then calls, attributes, indexes and literals. */
export function parseStatement(text: string): Statement {
  const source = text.trim();
  const reader = new Reader(source, "step");
  const [first = [], second, third] = split(onlyStatement(source), "AssignOp");
  if (third) throw new PythonSyntaxError('it has more than one "="');
  if (!second) return { source, expression: reader.oneOrTuple(first) };
  const target = reader.oneOrTuple(first);
  if (!isAssignable(target)) throw new PythonSyntaxError('what stands before "=" cannot be assigned to');
  return { source, target, expression: reader.oneOrTuple(second) };
}

/** Parses a Python literal without running anything. It may span lines and hold comments. */
export function parseLiteral(text: string): Value {
  const source = text.trim();
  const expression = new Reader(source, "literal").oneOrTuple(onlyStatement(source));
  if (expression.kind === "literal") return expression.value;
  throw new PythonSyntaxError("this is not a literal");
}

/** What a parser gives, or why it gives nothing. */
function orError<Parsed>(parse: (source: string) => Parsed) {
  return (source: string): Parsed | PythonSyntaxError => {
    try {
      return parse(source);
    } catch (error) {
      if (error instanceof PythonSyntaxError) return error;
      throw error;
    }
  };
}

export const literalOrError = orError(parseLiteral);
export const statementOrError = orError(parseStatement);

// Python's own parser gives up at 200 levels.
const MAX_DEPTH = 100;

/** The children of the one expression or assignment that a source is. */
function onlyStatement(source: string): SyntaxNode[] {
  if (/^\\/.test(source)) throw new PythonSyntaxError("it starts with a backslash");
  if (source.includes("\0")) throw new PythonSyntaxError("a NUL character is not allowed");
  const tree = parseStrictly(source);
  if (typeof tree === "number") {
    const [found] = source.slice(tree).trim();
    throw new PythonSyntaxError(found ? `"${found}" is not allowed here` : "it ends too early", tree);
  }
  const [statement, second] = childrenOf(tree.topNode);
  if (second) throw new PythonSyntaxError("a second line starts here, but only one is allowed");
  if (statement?.name === "ExpressionStatement" || statement?.name === "AssignStatement")
    return childrenOf(statement);
  throw new PythonSyntaxError(`expected a value but found "${source}"`);
}

/** The runs of nodes between the marks of one kind. A last mark starts none. */
function split(nodes: readonly SyntaxNode[], mark: string): SyntaxNode[][] {
  const runs: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (node.name === mark) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs.filter((run) => run.length > 0);
}

const inBrackets = (node: SyntaxNode): SyntaxNode[] => childrenOf(node).slice(1, -1);

class Reader {
  readonly #source: string;
  readonly #isLiteral: boolean;
  #depth = 0;

  constructor(source: string, wanted: "step" | "literal") {
    this.#source = source;
    this.#isLiteral = wanted === "literal";
  }

  /** One expression, or several with commas, which make a tuple. */
  oneOrTuple(nodes: readonly SyntaxNode[]): Expression {
    const items = this.#items(nodes);
    return items[0] && nodes.length === 1 ? items[0] : collection("tuple", items);
  }

  #items(nodes: readonly SyntaxNode[]): Expression[] {
    return split(nodes, ",").map((run) => this.#expression(run));
  }

  #expression(run: readonly SyntaxNode[]): Expression {
    const [node] = run as [SyntaxNode];
    this.#depth += 1;
    if (this.#depth > MAX_DEPTH)
      throw new PythonSyntaxError(`it is nested more than ${MAX_DEPTH} levels deep`);
    const expression = run.length === 1 && (this.#data(node) ?? this.#code(node));
    this.#depth -= 1;
    if (expression) return expression;
    const text = this.#source.slice(node.from, run.at(-1)?.to);
    if (/^[“”‘’]/.test(text)) throw new PythonSyntaxError(`${text[0]} is a curly quote`, node.from);
    throw new PythonSyntaxError(`expected a value but found "${text}"`, node.from);
  }

  #data(node: SyntaxNode): Expression | undefined {
    switch (node.name) {
      case "None":
        return literal(null);
      case "Boolean":
        return literal(this.#text(node) === "True");
      case "Number":
        return literal(numberValue(this.#text(node)));
      case "UnaryExpression":
        return this.#signedNumber(node);
      case "String":
      case "ContinuedString":
        return this.#string(node.name === "String" ? [node] : childrenOf(node));
      case "ParenthesizedExpression":
        return this.#expression(inBrackets(node));
      case "TupleExpression":
        return collection("tuple", this.#items(inBrackets(node)));
      case "ArrayExpression":
        return collection("list", this.#items(inBrackets(node)));
      case "SetExpression":
        return collection("set", this.#items(inBrackets(node)));
      case "DictionaryExpression":
        return this.#dict(node);
      default:
        return undefined;
    }
  }

  #code(node: SyntaxNode): Expression | undefined {
    if (node.name === "VariableName" && !this.#isLiteral) {
      const name = this.#name(node);
      return name ? { kind: "name", name } : undefined;
    }
    const [head, last] = [node.firstChild, node.lastChild];
    if (!head || !last) return undefined;
    if (this.#isLiteral) return node.name === "CallExpression" ? this.#made(head, last) : undefined;
    if (node.name === "CallExpression")
      return { kind: "call", callee: this.#expression([head]), args: this.#items(inBrackets(last)) };
    if (node.name !== "MemberExpression") return undefined;
    const of = this.#expression([head]);
    if (last.name !== "PropertyName") return { kind: "index", of, index: this.oneOrTuple(inBrackets(last)) };
    const name = this.#name(last);
    return name ? { kind: "attribute", of, name } : undefined;
  }

  /** `set()` or `datetime.date(2031, 3, 4)`. In a step these are calls, which Python makes. */
  #made(callee: SyntaxNode, list: SyntaxNode): Expression | undefined {
    const name = /^(?:datetime\.)?(set|frozenset|float|date|time|datetime|timedelta)$/.exec(
      this.#text(callee),
    )?.[1];
    if (!name) return undefined;
    const args = split(inBrackets(list), ",").map((run): Argument => {
      const keyword = run[0] && run[1]?.name === "AssignOp" ? this.#text(run[0]) : undefined;
      return [keyword, valuesOf([this.#expression(run.slice(keyword ? 2 : 0))])?.[0] ?? null];
    });
    const value = madeValue(name, args);
    if (value === undefined) throw new PythonSyntaxError(`${name} does not take these arguments`);
    return literal(value);
  }

  #dict(node: SyntaxNode): Expression {
    const entries = split(inBrackets(node), ",").map((run): [Expression, Expression] => {
      const [key = [], item = []] = split(run, ":");
      return [this.#expression(key), this.#expression(item)];
    });
    const pairs = entries.map(valuesOf).filter((pair): pair is [Value, Value] => pair !== undefined);
    return pairs.length === entries.length ? literal({ dict: pairs }) : { kind: "dict", entries };
  }

  #signedNumber(node: SyntaxNode): Expression | undefined {
    const [sign, digits] = childrenOf(node);
    if (sign?.name !== "ArithOp" || digits?.name !== "Number") return undefined;
    const number = numberValue(this.#text(digits));
    return literal(this.#text(sign) === "-" ? negated(number) : number);
  }

  #string(parts: readonly SyntaxNode[]): Expression | undefined {
    const texts = parts.map(this.#text);
    if (parts.some(({ name }) => name !== "String")) return undefined;
    if (!texts.some((text) => /^r?b/i.test(text))) return literal(texts.map(stringValue).join(""));
    return this.#isLiteral && texts.length === 1 ? literal(bytesValue(texts.join(""))) : undefined;
  }

  /** Lezer takes any letter or sign beyond ASCII for part of a name, and any word after a dot. */
  #name(node: SyntaxNode): string | undefined {
    const text = this.#text(node);
    return isName(text) ? text.normalize("NFKC") : undefined;
  }

  #text = (node: SyntaxNode): string => textOf(node, this.#source);
}

const literal = (value: Value): Expression => ({ kind: "literal", value });

function valuesOf(items: readonly Expression[]): Value[] | undefined {
  return items.every((item) => item.kind === "literal") ? items.map((item) => item.value) : undefined;
}

function collection(kind: "list" | "tuple" | "set", items: Expression[]): Expression {
  const values = valuesOf(items);
  if (!values) return { kind, items };
  return literal(kind === "list" ? values : kind === "tuple" ? { tuple: values } : { set: values });
}

function negated(number: Value): Value {
  if (typeof number === "number") return 0 - number;
  const big = number as { int: string } | { float: string };
  return "int" in big ? { int: `-${big.int}` } : { float: `-${big.float}` };
}

function isAssignable(target: Expression): boolean {
  if (target.kind === "tuple") return target.items.every(isAssignable);
  return target.kind === "name" || target.kind === "attribute" || target.kind === "index";
}
