import type { Command } from "commander";
import { withRunner } from "../../library/with-runner.ts";
import type { Section } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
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
      "make cases of a course's pytest, unittest and doctest tests, its scripts with .out files, or its trees",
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
        const options = { ...flags, importer: treeImporter(fleet) };
        const { written, copied, present, notes, problems, sections } = await importCases(
          path,
          folder,
          runner,
          options,
        );
        if (copied.length > 0) say(`Copied ${listed(copied)}.`);
        for (const { path: file, sections: ids } of written) {
          const shares = [...new Set(ids)].map(
            (id) => `${counted(ids.filter((one) => one === id).length, "case")} in ${id}`,
          );
          say(`Wrote ${file}: ${shares.join(", ")}.`);
        }
        for (const file of present) say(`Kept ${file}, which exists. Delete it to import it again.`);
        for (const note of notes) say(note);
        if (problems.length > 0) say(formatProblems(problems));
        const count = written.flatMap((file) => file.sections).length;
        say(`Imported ${counted(count, "case")}, with ${counted(problems.length, "problem")}.`);
        if (count > 0) say(pointsText(sections));
        process.exitCode = problems.length > 0 ? 1 : 0;
      });
    });
}

/** Code is named, since a TA must see that no answer is among it. Data is counted where there is much. */
function listed(paths: readonly string[]): string {
  const data = paths.filter((path) => !path.endsWith(".py"));
  if (data.length <= 5) return paths.join(", ");
  return [...paths.filter((path) => path.endsWith(".py")), counted(data.length, "data file")].join(", ");
}

function pointsText(sections: readonly Section[]): string {
  const width = Math.max(...sections.map(({ id }) => id.length));
  const rows = sections.map(({ id, points, cases, byHand }) => {
    const isUnearnable = !byHand && points > 0 && cases.every(({ weight }) => weight === 0);
    const lack = isUnearnable ? ", but no scored case yet: write one, or take it out of assignment.yaml" : "";
    return `  ${id.padEnd(width)}  ${counted(points, "point")}${lack}`;
  });
  const maximum = total(sections, ({ points, extraCredit }) => (extraCredit ? 0 : points));
  return [`The assignment has ${counted(maximum, "point")}:`, ...rows].join("\n");
}
