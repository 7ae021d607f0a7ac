import type { Command } from "commander";

/** Adds `shipshape pack`. */
export function addPackCommand(program: Command): void {
  program.command("pack");
}
