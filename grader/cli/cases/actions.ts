// What each `cases` subcommand does with its flags, and what it prints.
import { availableParallelism } from "node:os";
import { basename, join, resolve } from "node:path";
import type { Command } from "commander";
import { audit } from "../../authoring/audit/audit.ts";
import { auditText } from "../../authoring/audit/audit-text.ts";
import { faultCases } from "../../authoring/faults.ts";
import { assignmentSoFar, type Folder, hasSolution, readFolder, shownPath } from "../../authoring/folder.ts";
import { findText, othersText, searchAgainst, withRivals } from "../../authoring/generate/find-departure.ts";
import { randomGames } from "../../authoring/generate/random-cases.ts";
import { importCases } from "../../authoring/import/import.ts";
import { init } from "../../authoring/init.ts";
import { type NewFile, saveNewFile } from "../../authoring/new-cases.ts";
import { vendorPackages } from "../../authoring/packages/vendor.ts";
import { record } from "../../authoring/record/record.ts";
import { validate } from "../../authoring/validate.ts";
import { replaceFile } from "../../authoring/write-files.ts";
import { familyOf } from "../../battleship/generators/family.ts";
import { judges } from "../../battleship/judges/registry.ts";
import { treeImporter } from "../../battleship/trees/import-trees.ts";
import { readFirstShot, readFleet } from "../../battleship/trees/squares.ts";
import { treeFile, treeSection } from "../../battleship/trees/tree-case.ts";
import { locateSubmission } from "../../intake/locate.ts";
import { readPath } from "../../intake/read-path.ts";
import { bundledAssignmentIds } from "../../library/assignments.ts";
import { withRunner, withRunners } from "../../library/with-runner.ts";
import { total } from "../../model/points.ts";
import type { RunnerOptions } from "../../runners/open-runner.ts";
import { allCases } from "../../suite/all-cases.ts";
import { formatProblems } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { counted, listed, printable } from "../../support/wording.ts";
import { importText } from "./import-text.ts";

type Flags = RunnerOptions &
  Partial<Record<"assignment" | "section" | "out" | "against" | "fleet" | "first" | "main", string>> &
  Partial<Record<"seed" | "count" | "depth" | "jobs", number>> & {
    add?: string[];
    update?: boolean;
    dryRun?: boolean;
  };

/** Gives the exit status, where that may be other than 0. */
type Action = (folder: Folder, flags: Flags, path: string) => Promise<number | undefined>;

/** Prints text that may quote a case file or a student's code. */
const say = (text: string, stream: NodeJS.WriteStream = process.stdout): undefined =>
  void stream.write(`${printable(text)}\n`);

/** Runs a subcommand that takes an assignment, however it was named. */
export async function runAction(command: Command): Promise<void> {
  const flags = command.opts<Flags>();
  const named: string | undefined = command.processedArgs.at(-1) ?? flags.assignment;
  if (named !== (flags.assignment ?? named))
    throw new UsageError(`Name one assignment, not both "${named}" and "${flags.assignment}".`);
  process.exitCode = await ACTIONS[command.name()]?.(
    await readFolder(named, judges),
    flags,
    command.processedArgs[0],
  );
}

/** `cases init` */
export async function startAssignment(
  folder: string,
  { from, solution }: { from?: string; solution?: string },
): Promise<void> {
  const written = await init(folder, from, solution);
  say(
    from === undefined
      ? `Started ${folder} with ${written.join(", ")}.`
      : `Copied ${counted(written.length, "file")} from ${from} to ${folder}.`,
  );
  say(
    solution === undefined
      ? 'Edit them, then run "shipshape cases validate" in that folder.'
      : 'Share out the points, then write cases or run "shipshape cases import".',
  );
  if (bundledAssignmentIds().includes(folder))
    say(`From here, call it ./${folder}: plain ${folder} means the bundled assignment.`);
}

/** The other subcommands, by name. */
const ACTIONS: Record<string, Action> = {
  async validate(folder, flags) {
    const { assignment, problems } = await withRunner(flags, (runner) => validate(folder, runner));
    if (!assignment || problems.length > 0) {
      say(
        `${formatProblems(problems, shownPath(folder.path))}\n\nFound ${counted(problems.length, "problem")}.`,
      );
      return 2;
    }
    const size = `${counted(allCases(assignment).length, "case")} in ${counted(assignment.sections.length, "section")}`;
    const ran = hasSolution(folder)
      ? "The model solution passes them all."
      : "None was run, as there is no solution/.";
    return say(`${assignment.id} is valid: ${size}. ${ran}`);
  },

  async record(folder, flags) {
    const { rewrites, problems } = await withRunner(flags, (runner) => record(folder, runner, flags));
    for (const { file, saved, bytes, diff } of rewrites) {
      if (!flags.dryRun) await replaceFile(join(folder.path, file), saved, bytes);
      say(diff);
    }
    const steps = total(rewrites, (rewrite) => rewrite.steps);
    const done = `${flags.dryRun ? "Would record" : "Recorded"} ${counted(steps, "step")} in ${counted(rewrites.length, "file")}.`;
    say(rewrites.length === 0 ? "Nothing was recorded." : done);
    if (problems.length === 0) return 0;
    const left = counted(problems.length, "problem remains", "problems remain");
    say(`\n${formatProblems(problems, shownPath(folder.path))}\n\n${left}.`);
    return 1;
  },

  async tree(folder, { section: id, fleet = "", first = "", depth, out }) {
    const section = treeSection(assignmentSoFar(folder), id);
    await save(folder, treeFile(section, await readFleet(fleet), readFirstShot(first), depth), out);
    return 0;
  },

  async generate(folder, flags) {
    const { against, seed = 1, count = 3, section, out } = flags;
    const assignment = assignmentSoFar(folder);
    const options = { family: familyOf(assignment), seed, section, count };
    if (against === undefined) {
      await save(folder, await withRunner(flags, (runner) => randomGames(folder, runner, options)), out);
      return 0;
    }
    const submission = locateSubmission(assignment, basename(resolve(against)), await readPath(against));
    return withRunners(2, flags, (model, suspect = model) =>
      withRivals(folder, submission, [model, suspect], async (rivals) => {
        const find = await searchAgainst(folder, rivals, options);
        if (!find) {
          say(
            `${against} agrees with the model solution on every case tried. Another --seed tries others.`,
            process.stderr,
          );
          return 1;
        }
        const text = await save(folder, find.file, out);
        const notes = out === "-" ? process.stderr : process.stdout;
        if (out !== "-") say(`\n${text.slice(text.indexOf("  - name:"))}`);
        say(findText(find), notes);
        const others = await othersText(find);
        return others ? say(others, notes) : 0;
      }),
    );
  },

  async import(folder, flags, path) {
    const importer = treeImporter(flags.fleet === undefined ? undefined : await readFleet(flags.fleet));
    const imported = await withRunner(flags, (runner) =>
      importCases(path, folder, runner, { ...flags, importer }),
    );
    say(importText(imported));
    return imported.problems.length > 0 ? 1 : 0;
  },

  async faults(folder, flags) {
    const { file, missed } = await withRunner(flags, (runner) => faultCases(folder, runner, flags));
    await save(folder, file, flags.out);
    if (missed.length > 0)
      say(
        `Left out ${counted(missed.length, "version")} that the model tests miss: ${listed(missed)}.`,
        process.stderr,
      );
    return 0;
  },

  async vendor(folder, flags) {
    const { copied, installed } = await vendorPackages(folder.path, flags.add ?? [], flags);
    if (copied.length > 0) say(`Copied ${listed(copied)} into packages/.`);
    if (installed.length > 0)
      say(
        `Left ${listed(installed)} in the installed Python: compiled code runs only there, so this assignment will too.`,
      );
    if (copied.length + installed.length === 0)
      say("There is nothing to copy. List a package with --add, or replace the copies with --update.");
    return 0;
  },

  async audit(folder, flags) {
    const jobs = flags.jobs ?? Math.min(availableParallelism(), 8);
    const outcome = await withRunners(jobs, flags, (...runners) => audit(folder, runners));
    say(auditText(outcome));
    return outcome.passed ? 0 : 1;
  },
};

/** Writes a new case file and says where, or prints it if `out` is `-`. Gives its text. */
async function save(folder: Folder, file: NewFile, out: string | undefined): Promise<string> {
  const { path, text } = await saveNewFile(folder, file, out);
  const cases = counted(file.cases.length, "case");
  say(
    path ? `Wrote ${shownPath(path)}: ${cases} in the section ${file.section.id}.` : text.replace(/\n$/, ""),
  );
  return text;
}
