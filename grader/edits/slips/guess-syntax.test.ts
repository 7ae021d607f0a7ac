import { expect, test } from "vitest";
import { applied } from "../edit.ts";
import { guessSyntax } from "./guess-syntax.ts";

/** Each «wrong¦right» marks a slip in the last line, and what undoes it. */
test.each([
  ["if a«¦:»"],
  ["«else if¦elif» a:"],
  ["else« a > 1¦»:"],
  ["«elif¦else»:"],
  ["if a «&&¦and» b:"],
  ["if a «||¦or» b:"],
  ["if «!¦not »a:"],
  ["if a «=<¦<=» b:"],
  ["if a «=>¦>=» b:"],
  ["if a «<>¦!=» b:"],
  ["a «+ =¦+=» 1"],
  ["if a «=¦==» b:"],
  ["a«++¦ += 1»"],
  ["if a «is ¦»in b:"],
  ['a = «“b”¦"b"»'],
  ["a = «‘b’¦'b'»"],
  ["a = b «–¦-» 1"],
  ["a =«\u00a0¦ »1"],
  ["if a« then¦:»"],
  ["a = 1«:¦»"],
  ["print« a¦(a)»"],
  ["def f«¦()»:"],
  ["def f«¦(self)»:"],
  ["a = 2«¦ * »b"],
  ["if a > 1 and «¦a »< 5:"],
  ["«¦if »a > 1:"],
  ['print("a«¦"»)'],
  ['print("a«\'¦"»)'],
  ['"""Notes.«"¦"""»', "unterminated triple-quoted string literal"],
  ["f(g(a)«¦)»"],
  ["f(a)«)¦»"],
  ["b = «¦(»a + 1) * 2"],
  ["f(«(¦»a)"],
  ["a = [1, 2«)¦]»", "closing parenthesis ')' does not match opening parenthesis '['"],
  ["f(a«¦,» b)"],
  ["my« ¦_»name = 1"],
  ["«retrun¦return» a"],
  ["f(a«:¦,» b)"],
  ["a = b «+¦»"],
  ["if a:\n«¦    »f()", "expected an indented block after 'if' statement on line 1"],
  ["if a:\n    f()\n«  ¦    »g()", "unindent does not match any outer indentation level"],
])("%j", (slip, message = "invalid syntax") => {
  const [wrong, right] = ["$1", "$2"].map((side) => slip.replaceAll(/«(.*?)¦(.*?)»/g, side));
  const guesses = guessSyntax(wrong, { line: wrong.split("\n").length, message });
  expect(guesses.map((guess) => applied(wrong, guess))).toContain(right);
});
