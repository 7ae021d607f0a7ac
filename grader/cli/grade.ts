import type { Command } from "commander";

/** Adds `shipshape grade`. */
export function addGradeCommand(program: Command): void {
  program.command("grade");
}
