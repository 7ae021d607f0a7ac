import type { Command } from "commander";

/** Adds `shipshape check`. */
export function addCheckCommand(program: Command): void {
  program.command("check");
}
