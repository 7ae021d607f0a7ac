import type { Expression, Statement } from "../model/statement.ts";
import type { Value } from "../model/value.ts";
import { type Argument, isMaker, madeValue } from "./library-literals.ts";
import { PythonSyntaxError, type Token, tokenize } from "./python-tokens.ts";

export { PythonSyntaxError };

/** Parses a step that every language can run: an optional assignment, then calls, attributes, indexes and literals. */
export function parseStatement(text: string): Statement {
  const source = text.trim();
  const parser = new Parser(source);
  const first = parser.expressionList();
  if (!parser.accept("=")) return parser.finish({ source, expression: first });
  if (!isAssignable(first)) throw new PythonSyntaxError('what stands before "=" cannot be assigned to', 0);
  return parser.finish({ source, target: first, expression: parser.expressionList() });
}

/** Parses a Python literal without running anything. It may span lines and hold comments. */
export function parseLiteral(source: string): Value {
  const parser = new Parser(source, { literalsOnly: true });
  const expression = parser.finish(parser.expressionList());
  if (expression.kind === "literal") return expression.value;
  throw new PythonSyntaxError("this is not a literal", 0);
}

/** The value of a literal, or why it is none. */
export function literalOrError(source: string): Value | PythonSyntaxError {
  try {
    return parseLiteral(source);
  } catch (error) {
    if (error instanceof PythonSyntaxError) return error;
    throw error;
  }
}

// Python's own parser gives up at 200 levels.
const MAX_DEPTH = 100;
const CONSTANTS = new Map<string, Value>([
  ["True", true],
  ["False", false],
  ["None", null],
]);
const KEYWORDS = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is
  lambda nonlocal not or pass raise return try while with yield True False None`.split(/\s+/),
);

class Parser {
  readonly #tokens: Token[];
  readonly #literalsOnly: boolean;
  #position = 0;
  #depth = 0;

  constructor(source: string, { literalsOnly = false } = {}) {
    this.#tokens = tokenize(source);
    this.#literalsOnly = literalsOnly;
  }

  get #next(): Token {
    return this.#tokens[this.#position] as Token;
  }

  finish<Parsed>(parsed: Parsed): Parsed {
    if (this.#next.kind !== "end") throw this.#unexpected("the end of the line");
    return parsed;
  }

  accept(mark: string): boolean {
    const found = this.#next.kind === "mark" && this.#next.text === mark;
    if (found) this.#position += 1;
    return found;
  }

  /** One expression, or several with commas, which make a tuple. */
  expressionList(): Expression {
    const first = this.#expression();
    if (this.#next.text !== ",") return first;
    const items = [first];
    while (this.accept(",") && !["", "=", ")", "]"].includes(this.#next.text)) items.push(this.#expression());
    return collection("tuple", items);
  }

  #expression(): Expression {
    const outerDepth = this.#depth;
    this.#descend();
    let expression = this.#atom();
    while (!this.#literalsOnly && [".", "(", "["].includes(this.#next.text)) {
      this.#descend();
      expression = this.#trailer(expression);
    }
    this.#depth = outerDepth;
    return expression;
  }

  #descend(): void {
    this.#depth += 1;
    if (this.#depth > MAX_DEPTH) {
      throw new PythonSyntaxError(`it is nested more than ${MAX_DEPTH} levels deep`, this.#next.offset);
    }
  }

  #trailer(of: Expression): Expression {
    if (this.accept(".")) return { kind: "attribute", of, name: this.#name() };
    if (this.accept("[")) return { kind: "index", of, index: this.#closedBy("]", this.expressionList()) };
    this.accept("(");
    return { kind: "call", callee: of, args: this.#items(")", () => this.#argument()) };
  }

  #argument(): Expression {
    const argument = this.#expression();
    if (this.#next.text !== "=") return argument;
    throw new PythonSyntaxError("arguments go by position, not by keyword", this.#next.offset);
  }

  #atom(): Expression {
    const token = this.#next;
    if (this.accept("(")) {
      return this.accept(")") ? collection("tuple", []) : this.#closedBy(")", this.expressionList());
    }
    if (this.accept("["))
      return collection(
        "list",
        this.#items("]", () => this.#expression()),
      );
    if (this.accept("{")) return this.#dictOrSet();
    if (this.accept("-")) return literal(negated(this.#number()));
    if (this.accept("+") || token.kind === "number") return literal(this.#number());
    if (token.kind === "string") return literal(this.#strings());
    if (this.#literalsOnly && token.kind === "bytes") return literal(this.#take().value);
    if (this.#literalsOnly && isMaker(token.text)) return literal(this.#made());
    if (CONSTANTS.has(token.text)) return literal(CONSTANTS.get(this.#take().text) ?? null);
    if (token.kind !== "name" || this.#literalsOnly) throw this.#unexpected("a value");
    return { kind: "name", name: this.#name() };
  }

  /** `set()` or `datetime.date(2031, 3, 4)`. In a step these are calls, which Python makes. */
  #made(): Value {
    const { text, offset } = this.#take();
    const name = text === "datetime" && this.accept(".") ? this.#name() : text;
    if (!this.accept("(")) throw new PythonSyntaxError(`expected a value but found "${text}"`, offset);
    const args = this.#items(")", (): Argument => {
      const keyword = this.#tokens[this.#position + 1]?.text === "=" ? this.#name() : undefined;
      if (keyword) this.accept("=");
      return [keyword, valuesOf([this.#expression()])?.[0] ?? null];
    });
    const value = madeValue(name, args);
    if (value === undefined) throw new PythonSyntaxError(`${name} does not take these arguments`, offset);
    return value;
  }

  #dictOrSet(): Expression {
    const { offset } = this.#next;
    const parts = this.#items(
      "}",
      () => [this.#expression(), this.accept(":") && this.#expression()] as const,
    );
    const entries = parts.flatMap(([key, item]): [Expression, Expression][] => (item ? [[key, item]] : []));
    if (entries.length === 0 && parts.length > 0)
      return collection(
        "set",
        parts.map(([item]) => item),
      );
    if (entries.length < parts.length) throw new PythonSyntaxError("a key of this dict has no value", offset);
    const pairs = entries.map(valuesOf).filter((pair): pair is [Value, Value] => pair !== undefined);
    return pairs.length === entries.length ? literal({ dict: pairs }) : { kind: "dict", entries };
  }

  #items<Item>(closer: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.accept(closer)) {
      items.push(item());
      if (!this.accept(",")) return this.#closedBy(closer, items);
    }
    return items;
  }

  #closedBy<Parsed>(closer: string, parsed: Parsed): Parsed {
    if (!this.accept(closer)) throw this.#unexpected(`"${closer}"`);
    return parsed;
  }

  #strings(): string {
    let text = "";
    while (this.#next.kind === "string") text += this.#take().value;
    return text;
  }

  #number(): Value {
    if (this.#next.kind !== "number") throw this.#unexpected("a number");
    return this.#take().value;
  }

  #name(): string {
    if (this.#next.kind !== "name" || KEYWORDS.has(this.#next.text)) throw this.#unexpected("a name");
    return this.#take().text;
  }

  #take(): Token {
    const token = this.#next;
    this.#position += 1;
    return token;
  }

  #unexpected(wanted: string): PythonSyntaxError {
    const { kind, text, offset } = this.#next;
    const found = kind === "end" ? "the end of the line" : kind === "string" ? text : `"${text}"`;
    return new PythonSyntaxError(`expected ${wanted} but found ${found}`, offset);
  }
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
