import type { Command } from "commander";
import { counted } from "../../support/wording.ts";
import { say } from "./shared.ts";

/** Adds `shipshape cases init`. */
export function addInitCommand(cases: Command): void {
  cases
    .command("init")
    .description("start an assignment in a folder of your own")
    .argument("<dir>", "the new assignment's folder")
    .option("--from <id|dir>", "copy this assignment instead of starting blank")
    .action(async (folder: string, { from }: { from?: string }) => {
      const { init } = await import("../../authoring/init.ts");
      const { bundledAssignmentIds } = await import("../../library/assignments.ts");
      const written = await init(folder, from);
      say(
        from === undefined
          ? `Started ${folder} with ${written.join(", ")}.`
          : `Copied ${counted(written.length, "file")} from ${from} to ${folder}.`,
      );
      say('Edit them, then run "shipshape cases validate" in that folder.');
      if (bundledAssignmentIds().includes(folder))
        say(`From here, call it ./${folder}: plain ${folder} means the bundled assignment.`);
    });
}
