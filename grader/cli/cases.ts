import type { Command } from "commander";

/** Adds `shipshape cases`. */
export function addCasesCommand(program: Command): void {
  program.command("cases");
}
