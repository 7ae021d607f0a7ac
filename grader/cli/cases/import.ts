import type { Command } from "commander";
import { withRunner } from "../../library/with-runner.ts";
import { formatProblems } from "../../suite/problem.ts";
import { counted } from "../../support/wording.ts";
import { isolationOption, pythonOption } from "../options.ts";
import { type CommonFlags, chosenFolder, onAssignment, say } from "./shared.ts";

interface ImportFlags extends CommonFlags {
  section?: string;
  main?: string;
  fleet?: string;
}

/** Adds `shipshape cases import`. */
export function addImportCommand(cases: Command): void {
  const command = cases
    .command("import")
    .description(
      "turn a course's pytest and unittest files, its scripts with .out files, or its trees, into cases",
    )
    .argument("<path>", "a folder of tests, or one file");
  onAssignment(command)
    .option(
      "--section <id>",
      "the section that the cases score in (default: the one that covers what each calls)",
    )
    .option("--main <file>", "the program that .stdin files are typed into (default: main.py)")
    .option("--fleet <ships>", "the fleet of every tree, as for cases tree (default: the one beside it)")
    .addOption(pythonOption())
    .addOption(isolationOption())
    .action(async (path: string, target: string | undefined, flags: ImportFlags) => {
      const { importCases } = await import("../../authoring/import/import.ts");
      const { treeImporter } = await import("../../battleship/trees/import-trees.ts");
      const { readFleet } = await import("../../battleship/trees/squares.ts");
      const folder = await chosenFolder(target, flags);
      const fleet = flags.fleet === undefined ? undefined : await readFleet(flags.fleet);
      await withRunner(flags, async (runner) => {
        const { written, present, notes, problems } = await importCases(path, folder, runner, {
          ...flags,
          importer: treeImporter(fleet),
        });
        for (const { path: file, cases } of written) {
          const shares = [...new Set(cases.map(({ section }) => section))].map(
            (id) => `${counted(cases.filter(({ section }) => section === id).length, "case")} in ${id}`,
          );
          say(
            `Wrote ${file}${shares.length > 0 ? `: ${shares.join(", ")}.` : ", which some of these cases need."}`,
          );
        }
        for (const file of present) say(`Kept ${file}, which exists. Delete it to import it again.`);
        for (const note of notes) say(note);
        if (problems.length > 0) say(formatProblems(problems));
        const total = written.flatMap(({ cases }) => cases).length;
        say(`Imported ${counted(total, "case")}, with ${counted(problems.length, "problem")}.`);
        process.exitCode = problems.length > 0 ? 1 : 0;
      });
    });
}
