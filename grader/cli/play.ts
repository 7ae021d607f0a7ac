import type { Command } from "commander";

/** Adds `shipshape play`. */
export function addPlayCommand(program: Command): void {
  program.command("play");
}
