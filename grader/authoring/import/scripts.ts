// Tests that are a script, typed input or both, beside the output that is due.
import { posix } from "node:path";
import type { Section } from "../../model/assignment.ts";
import type { Problem } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { suggestName } from "../../support/wording.ts";
import { sectionNamed } from "../new-cases.ts";
import type { ImportedFile, ImportJob } from "./imported-file.ts";

/** A case file for each such test, the files that lack a partner, and the paths of the other Python files. */
export function readScripts(job: ImportJob): {
  scripts: ImportedFile[];
  strays: Problem[];
  others: string[];
} {
  const { course } = job;
  const groups = new Map<string, { py?: string; stdin?: string; out?: string }>();
  for (const [index, path] of course.paths.entries()) {
    // A file that is named on the command line may have any ending.
    const ending =
      /\.(py|stdin|out)$/.exec(path.toLowerCase())?.[1] ?? (course.isOneFile && index === 0 && "py");
    if (ending) groups.set(course.stemOf(path), { ...groups.get(course.stemOf(path)), [ending]: path });
  }
  const [scripts, strays, others]: [ImportedFile[], Problem[], string[]] = [[], [], []];
  for (const [stem, { py, stdin: typed, out }] of groups) {
    const [path, name] = [py ?? typed ?? out ?? stem, posix.basename(stem)];
    const at = course.at(path);
    if (!typed && !out) others.push(path);
    else if (!out) strays.push({ at, ...lacksOutput(name) });
    else if (!py && !typed)
      strays.push({
        at,
        message: "Not imported: no test goes with this output.",
        fix: `Put ${name}.py or ${name}.stdin beside it.`,
      });
    else {
      const [code, stdin, prints] = [py, typed, out].map((one) => (one ? course.read(one) : ""));
      if (code === undefined || stdin === undefined || prints === undefined) continue;
      const program = py ? { script: `${name}.py`, code } : { script: mainProgram(job) };
      // `input()` reads a last line the same with or without its newline.
      const keys = { name: stem, ...program, stdin: stdin ? stdin.replace(/\n?$/, "\n") : undefined, prints };
      const comment = `Imported from ${posix.basename(path)} and its expected output.`;
      scripts.push({ stem, comment, documents: [{ section: scriptSection(job), cases: [{ keys, at }] }] });
    }
  }
  return { scripts, strays, others };
}

/** What is said of a script that has lost its partner. */
export const lacksOutput = (name: string): Omit<Problem, "at"> => ({
  message: "Not imported: this test has no expected output.",
  fix: `Put ${name}.out beside it.`,
});

function scriptSection({ assignment, section }: ImportJob): Section {
  const ids = assignment.sections.map(({ id }) => id);
  const chosen = section ?? (ids.length === 1 ? ids[0] : undefined);
  if (chosen !== undefined) return sectionNamed(assignment, chosen);
  throw new UsageError(`Say which section these tests score in, with --section: one of ${ids.join(", ")}.`);
}

function mainProgram({ assignment: { files, provided }, main }: ImportJob): string {
  const programs = [...files, ...Object.keys(provided)].filter((file) => file.endsWith(".py"));
  const chosen = main ?? (programs.length === 1 ? programs[0] : "main.py");
  if (chosen !== undefined && programs.includes(chosen)) return chosen;
  throw new UsageError(
    main === undefined
      ? `Name the program that .stdin files are typed into with --main: one of ${programs.join(", ")}.`
      : `${main} is neither provided nor handed in. ${suggestName(main, programs)}`,
  );
}
