import { type Command, Option } from "commander";
import { counted } from "../../support/wording.ts";
import { say } from "./shared.ts";

/** Adds `shipshape cases init`. */
export function addInitCommand(cases: Command): void {
  cases
    .command("init")
    .description("start an assignment in a folder of your own")
    .argument("<dir>", "the new assignment's folder")
    .option("--from <id|dir>", "copy this assignment instead of starting blank")
    .addOption(
      new Option(
        "--solution <path>",
        "start from this model solution, with a section for each function and class",
      ).conflicts("from"),
    )
    .action(async (folder: string, { from, solution }: { from?: string; solution?: string }) => {
      const { init } = await import("../../authoring/init.ts");
      const { bundledAssignmentIds } = await import("../../library/assignments.ts");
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
    });
}
