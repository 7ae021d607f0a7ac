import { execaSync } from "execa";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { showValue } from "../model/show-value.ts";
import type { Expression } from "../model/statement.ts";
import type { Value } from "../model/value.ts";
import { hasPython } from "../testing/machine.ts";
import { PythonSyntaxError, parseLiteral, parseStatement } from "./statement.ts";

const SEEDED = { seed: 20, numRuns: 300 };

const scalar = fc.oneof(fc.constant(null), fc.boolean(), fc.maxSafeInteger(), fc.string({ unit: "binary" }));
const { value } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("value"), { maxLength: 4 }),
    fc.array(tie("value"), { maxLength: 4 }).map((tuple) => ({ tuple })),
    fc
      .uniqueArray(fc.tuple(fc.string(), tie("value")), { maxLength: 3, selector: ([key]) => key })
      .map((dict) => ({ dict })),
  ),
}));

const name = fc.constantFrom("board", "Ship", "add_ship", "_x1", "été", "print");
const named = name.map((text): Expression => ({ kind: "name", name: text }));
const { reference } = fc.letrec<{ reference: Expression; any: Expression }>((tie) => ({
  reference: fc.oneof(
    { maxDepth: 4 },
    named,
    fc.tuple(tie("reference"), name).map(([of, text]): Expression => ({ kind: "attribute", of, name: text })),
    fc.tuple(tie("reference"), tie("any")).map(([of, index]): Expression => ({ kind: "index", of, index })),
    fc
      .tuple(tie("reference"), fc.array(tie("any"), { maxLength: 3 }))
      .map(([callee, args]): Expression => ({ kind: "call", callee, args })),
  ),
  any: fc.oneof(
    value.map((literal): Expression => ({ kind: "literal", value: literal })),
    tie("reference"),
  ),
}));

function written(expression: Expression): string {
  switch (expression.kind) {
    case "literal":
      return showValue(expression.value);
    case "name":
      return expression.name;
    case "attribute":
      return `${written(expression.of)}.${expression.name}`;
    case "index":
      return `${written(expression.of)}[${written(expression.index)}]`;
    case "call":
      return `${written(expression.callee)}(${expression.args.map(written).join(", ")})`;
    default:
      throw new Error("not generated");
  }
}

const PIECES =
  `( ) [ ] { } , : . = - + 1 0 07 1.5 1e3 1_0 0x1f "a" 'b' """c""" r"\\n" " x y None if # \\ * f`.split(" ");
const soup = fc
  .array(fc.constantFrom(...PIECES, " ", "\n"), { maxLength: 7 })
  .map((pieces) => pieces.join(""));

function accepts(parse: (source: string) => unknown, source: string): boolean {
  try {
    parse(source);
    return true;
  } catch (error) {
    if (error instanceof PythonSyntaxError) return false;
    throw error;
  }
}

describe("literals", () => {
  test.each<[string, Value]>([
    ["True", true],
    ["None", null],
    ["-3", -3],
    ["-0", 0],
    ["1_000", 1000],
    ["0x1e", 30],
    ["1.", { float: "1.0" }],
    ["-2.5e3", { float: "-2500.0" }],
    ["9007199254740993", { int: "9007199254740993" }],
    ["(1)", 1],
    ["(1,)", { tuple: [1] }],
    ["1, 2", { tuple: [1, 2] }],
    ["()", { tuple: [] }],
    ["{}", { dict: [] }],
    ["{1, 2}", { set: [1, 2] }],
    [String.raw`'a\tb\x41\101\u00e9\q'`, "a\tbAAé\\q"],
    [String.raw`r"a\n"`, "a\\n"],
    ["{\n  (6, 1): {},  # first\n}\n", { dict: [[{ tuple: [6, 1] }, { dict: [] }]] }],
  ])("%s", (source, expected) => {
    expect(parseLiteral(source)).toEqual(expected);
  });

  test.each([
    "Hit",
    "Sunk (Destroyer)",
    "007",
    "1 + 1",
    "[a]",
    "f()",
    "(1, 2",
    "{1: 2, 3}",
    "1\n2",
    "",
    "b'é'",
  ])("%j is none", (source) => {
    expect(() => parseLiteral(source)).toThrow(PythonSyntaxError);
  });

  test("any value reads back from its own source", () => {
    fc.assert(
      fc.property(value, (original) => {
        expect(parseLiteral(showValue(original))).toEqual(original);
      }),
      SEEDED,
    );
  });

  test("endless nesting is refused, not a stack overflow", () => {
    expect(() => parseLiteral("[".repeat(150) + "]".repeat(150))).toThrow("nested more than 100 levels");
    expect(() => parseLiteral("[".repeat(100_000))).toThrow(PythonSyntaxError);
    expect(() => parseStatement(`a${".b".repeat(5000)}`)).toThrow(PythonSyntaxError);
  });
});

describe("statements", () => {
  test("any tree reads back from its own source", () => {
    fc.assert(
      fc.property(named, reference, (target, expression) => {
        const source = `${written(target)} = ${written(expression)}`;
        expect(parseStatement(source)).toEqual({ source, target, expression });
      }),
      SEEDED,
    );
  });

  test.each([
    ["Board(size=3)", 'found "size=3"'],
    ["f() = 1", "cannot be assigned"],
    ["x == 1", 'found "x == 1"'],
    ["import os", 'found "import os"'],
    ["a.class", 'found "a.class"'],
    ["a()\nb()", "a second line"],
    ["f('a\n)", "never closed"],
    ["Ship(“A”)", "curly quote"],
    ["f(1", "it ends too early"],
  ])("%s says why not", (source, reason) => {
    expect(() => parseStatement(source)).toThrow(reason);
  });

  test.skipIf(!hasPython)("what we accept, Python accepts, and reads the same", () => {
    const sources = fc.sample(soup, { seed: 20, numRuns: 30_000 });
    const statements = sources
      .filter((source) => accepts(parseStatement, source))
      .map((source) => source.trim());
    const literals = statements.filter((source) => accepts(parseLiteral, source));
    const pairs = literals.map((source) => [
      source,
      showValue(parseLiteral(source)).replaceAll("inf", "1e999"),
    ]);
    const script = `
import ast, json, sys
statements, pairs = json.load(sys.stdin)
for source in statements: ast.parse(source)
print(json.dumps([a for a, b in pairs if repr(ast.literal_eval(a)) != repr(eval(b))]))`;
    const { stdout } = execaSync("python3", ["-c", script], { input: JSON.stringify([statements, pairs]) });
    expect(pairs.length).toBeGreaterThan(500);
    expect(JSON.parse(stdout)).toEqual([]);
  });
});
