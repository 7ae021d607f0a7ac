// The same cases as plain Python, with asserts for pytest.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Assignment, Case, Step, StepsCase, Whitespace } from "../../grader/model/assignment.ts";
import { exceptionDue, expectationsOn, keyOf } from "../../grader/model/expectations.ts";
import { showValue } from "../../grader/model/show-value.ts";
import { waysOf } from "../../grader/model/ways.ts";
import type { CallsJob } from "../../grader/runners/protocol.ts";
import { pickle } from "../../grader/runners/python/driver/pickle.ts";
import { type Files, toBytes } from "../../grader/support/files.ts";

const KNOWN = ["returns", "returnsMatching", "raises", "prints", "printsContaining"];

const moduleName = (path: string): string => path.replace(/\.py$/, "").replaceAll("/", ".");
const indented = (lines: string[]): string[] => lines.map((line) => `    ${line}`);

/** `test_N.py` for each of the assignment's files, and what they need. */
export function pythonSuites(assignment: Assignment, calls: ReadonlyMap<Case, CallsJob[]>): Files {
  const files = new Map<string, Uint8Array>([
    ["pytest.ini", toBytes("[pytest]\n")],
    ["helpers.py", readFileSync(join(import.meta.dirname, "helpers.py"))],
  ]);
  for (const [number, file] of assignment.files.entries()) {
    const imports = Object.entries(assignment.imports).map(
      ([path, names]) => `from ${moduleName(path)} import ${names.join(", ")}`,
    );
    const head = [`from ${moduleName(file)} import *`, ...imports, "from helpers import replay, same, tidy"];
    const checked = ["import pytest, re", ...head];
    const cases = assignment.sections.flatMap((section) => (section.file === file ? section.cases : []));
    for (const [index, testCase] of cases.entries()) {
      if (testCase.kind === "script" || testCase.kind === "test")
        throw new Error(`The benchmark has no baseline for ${testCase.kind} cases.`);
      if (testCase.kind === "judge") {
        const name = `calls_${number}_${index}.pickle`;
        files.set(
          name,
          pickle((calls.get(testCase) ?? []).map((job) => [job.function, job.times, job.args])),
        );
        checked.push(`def test_${index}(): replay("${name}", globals())`);
        continue;
      }
      checked.push(...testOf(`test_${index}`, testCase, assignment.whitespace));
    }
    files.set(`test_${number}.py`, toBytes(`${checked.join("\n")}\n`));
  }
  return files;
}

/** A case with `either` tries each way only if the one before failed, as `grade` does. */
function testOf(name: string, testCase: StepsCase, usual: Whitespace): string[] {
  const { whitespace = usual, ignoring } = testCase;
  const tidy = (text: string): string => `tidy(${text}, "${whitespace}", ${showValue(ignoring ?? null)})`;
  const ways = waysOf(testCase).map(({ steps }) => steps);
  // A fixture costs pytest time, so only the tests that read output ask for it.
  const fixture = ways.flat().some(readsOutput) ? "capsys" : "";
  const [last = [], ...earlier] = ways.map((steps) => steps.flatMap((step) => test(step, tidy))).reverse();
  const tries = earlier
    .reverse()
    .flatMap((lines) => [
      "try:",
      ...indented([...lines, "return"]),
      "except (Exception, pytest.fail.Exception): pass",
    ]);
  return [`def ${name}(${fixture}):`, ...indented([...tries, ...last])];
}

function readsOutput({ prints, printsContaining }: Step): boolean {
  return (prints ?? printsContaining) !== undefined;
}

function call(step: Step): string[] {
  const { source } = step.statement;
  return step.isOptional || exceptionDue(step) ? [`try: ${source}`, "except Exception: pass"] : [source];
}

function test(step: Step, tidy: (text: string) => string): string[] {
  const { statement, returns, returnsMatching, prints, printsContaining } = step;
  const unknown = expectationsOn().find((name) => step[name] !== undefined && !KNOWN.includes(name));
  if (unknown) throw new Error(`The benchmark has no baseline for ${keyOf(unknown)}.`);
  if (step.isOptional) return call(step);
  const lines = readsOutput(step) ? ["capsys.readouterr()"] : [];
  const due = exceptionDue(step);
  if (due) lines.push(`with pytest.raises(${due}): ${statement.source}`);
  else
    lines.push(returns || returnsMatching !== undefined ? `_value = ${statement.source}` : statement.source);
  if (returns) lines.push(`assert same(_value, ${showValue(returns.value)}, ${showValue(returns.anyOrder)})`);
  if (returnsMatching !== undefined)
    lines.push(`assert re.search(${showValue(returnsMatching)}, _value, re.I)`);
  const output = tidy("capsys.readouterr().out");
  // With `==`, pytest would spend seconds on the diff of a large board.
  if (prints !== undefined) lines.push(`assert same(${output}, ${tidy(showValue(prints))}, False)`);
  else if (printsContaining !== undefined)
    lines.push(`assert ${tidy(showValue(printsContaining))} in ${output}`);
  return lines;
}
