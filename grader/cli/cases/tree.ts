import type { Command } from "commander";
import { wholeNumber } from "../options.ts";
import { type CommonFlags, chosenFolder, onAssignment, outOption, save } from "./shared.ts";

interface TreeFlags extends CommonFlags {
  fleet: string;
  first: string;
  depth?: number;
  section?: string;
  out?: string;
}

/** Adds `shipshape cases tree`. */
export function addTreeCommand(cases: Command): void {
  onAssignment(
    cases.command("tree").description("write the harder bot's allowed choices for a fleet and a first shot"),
  )
    .requiredOption(
      "--fleet <ships>",
      'a Python list of ships, "[[(6, 1), (6, 2)], ...]", or a file with one',
    )
    .requiredOption("--first <square>", 'the first shot, which must hit: "(6, 1)"')
    .option("--depth <n>", "end each branch after this many shots", wholeNumber(2, 64))
    .option("--section <id>", "the case's section (default: the one that covers harder_computer)")
    .addOption(outOption())
    .action(async (target: string | undefined, flags: TreeFlags) => {
      const { assignmentSoFar } = await import("../../authoring/folder.ts");
      const { readFirstShot, readFleet } = await import("../../battleship/trees/squares.ts");
      const { treeFile, treeSection } = await import("../../battleship/trees/tree-case.ts");
      const folder = await chosenFolder(target, flags);
      const section = treeSection(assignmentSoFar(folder), flags.section);
      await save(
        folder,
        treeFile(section, await readFleet(flags.fleet), readFirstShot(flags.first), flags.depth),
        flags.out,
      );
    });
}
