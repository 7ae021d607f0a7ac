import type { Assignment } from "../../model/assignment.ts";
import { UsageError } from "../../support/errors.ts";
import { suggestName } from "../../support/wording.ts";
import type { CaseKeys } from "../yaml/case-yaml.ts";

/** One of a course's tests: a script, typed input or both, with the output that is due. */
export interface ScriptTest {
  /** A path from the current folder. */
  file: string;
  /** The file name without its ending. */
  name: string;
  code?: string;
  stdin?: string;
  output: string;
}

/** The keys of a case that runs the test. Typed input with no script of its own goes to the main program. */
export function scriptKeys(
  { name, code, stdin, output }: ScriptTest,
  assignment: Assignment,
  main?: string,
): CaseKeys {
  return {
    script: code === undefined ? mainProgram(assignment, main) : `${name}.py`,
    code,
    // `input()` reads a last line the same with or without its newline.
    stdin: stdin ? stdin.replace(/\n?$/, "\n") : undefined,
    prints: output,
  };
}

function mainProgram({ files, provided }: Assignment, main: string | undefined): string {
  const programs = [...files, ...Object.keys(provided)].filter((file) => file.endsWith(".py"));
  const chosen = main ?? (programs.length === 1 ? programs[0] : "main.py");
  if (chosen !== undefined && programs.includes(chosen)) return chosen;
  throw new UsageError(
    main === undefined
      ? `Name the program that .stdin files are typed into with --main: one of ${programs.join(", ")}.`
      : `${main} is neither provided nor handed in. ${suggestName(main, programs)}`,
  );
}
