import type { Section, StepsCase } from "../model/assignment.ts";
import { type Expression, namesIn } from "../model/statement.ts";
import { waysOf } from "../model/ways.ts";
import { type Files, toText } from "../support/files.ts";
import { definedBy } from "../syntax/definitions.ts";
import { childrenOf, parsePython, textOf } from "../syntax/tree.ts";
import { usageOf } from "../syntax/usage.ts";
import { isModelFile } from "./folder-layout.ts";

/** The names that every Python has without an import. */
export const BUILT_INS: ReadonlySet<string> = new Set(
  `ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError
  BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError
  ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning
  EnvironmentError Exception ExceptionGroup FileExistsError FileNotFoundError FloatingPointError FutureWarning
  GeneratorExit IOError ImportError ImportWarning IndentationError IndexError InterruptedError
  IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError
  NotADirectoryError NotImplemented NotImplementedError OSError OverflowError PendingDeprecationWarning
  PermissionError ProcessLookupError PythonFinalizationError RecursionError ReferenceError ResourceWarning
  RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError
  SystemExit TabError TimeoutError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError
  UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning ZeroDivisionError abs aiter
  all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex delattr
  dict dir divmod enumerate eval exec filter float format frozenset getattr globals hasattr hash hex id input
  int isinstance issubclass iter len list locals map max memoryview min next object oct open ord pow print
  property range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip`.split(
    /\s+/,
  ),
);

/** What the folder tells of the built-in names that a student was to define. */
export interface OwnNames {
  /** There is a model solution, so that any other built-in name in a step is surely Python's. */
  isCertain: boolean;
  /** The student's built-in names, for one case. */
  of(testCase: StepsCase): string[];
}

/** Works out which built-in names are the student's, so that Python's `sum` never stands in for a missing one. */
export function ownNames(sections: readonly Section[], files: Files): OwnNames {
  const models = [...files].filter(([path]) => isModelFile(path));
  const isCertain = models.some(([path]) => path.startsWith("solution/"));
  const cases = sections.flatMap((section) => section.cases).filter((testCase) => testCase.kind === "steps");
  const statements = cases.flatMap(waysOf).flatMap(({ steps }) => steps.map(({ statement }) => statement));
  const isCalled = (name: string): boolean => statements.some(({ source }) => source.includes(`${name}(`));

  const found = [
    ...sections.flatMap(({ covers }) => covers.map((name) => name.split(".")[0] ?? "")),
    ...models.flatMap(([, bytes]) => topLevelNames(toText(bytes), isCalled)),
  ];
  if (!isCertain) {
    found.push(
      ...sections.map(({ title }) => title.replace(/\(.*\)$/, "")),
      ...statements.flatMap(({ expression }) => (expression ? lookedInto(expression) : [])),
      ...cases.map(onlyBuiltIns).flatMap((names) => (names.length === 1 ? names : [])),
    );
  }
  const own = [...new Set(found)].filter((name) => BUILT_INS.has(name)).sort();
  const of = (testCase: StepsCase): string[] => {
    const only = onlyBuiltIns(testCase);
    return only.some((name) => own.includes(name)) ? own : [...own, ...only];
  };
  return { isCertain, of };
}

function topLevelNames(source: string, isCalled: (name: string) => boolean): string[] {
  return childrenOf(parsePython(source).topNode).flatMap((statement) => {
    const { name, firstChild, lastChild } = statement;
    if (name !== "AssignStatement" || !firstChild) return definedBy(statement, source)?.name ?? [];
    const variable = textOf(firstChild, source);
    // A script's `sum = 0` is no function that a student was to write.
    return lastChild?.name === "LambdaExpression" || !isCalled(variable) ? variable : [];
  });
}

/** The name in `max` or `max[0]`: nobody asks for the value of one of Python's functions. */
function lookedInto(expression: Expression): string[] {
  if (expression.kind === "index") return lookedInto(expression.of);
  return expression.kind === "name" ? [expression.name] : [];
}

/** The names of a case that uses none but built-in ones. It would test nothing, unless they are the student's. */
function onlyBuiltIns({ steps }: StepsCase): string[] {
  const bound = new Set<string>();
  const names = new Set<string>();
  for (const { source, target, expression } of steps.map(({ statement }) => statement)) {
    const usage = expression ? undefined : usageOf(source);
    if (usage?.imports.length) return [];
    for (const name of usage?.bound ?? []) bound.add(name);
    for (const name of expression ? namesIn(expression) : (usage?.uses.map((use) => use.name) ?? [])) {
      if (bound.has(name)) continue;
      if (!BUILT_INS.has(name)) return [];
      names.add(name);
    }
    for (const name of target ? namesIn(target) : []) bound.add(name);
  }
  return [...names];
}
