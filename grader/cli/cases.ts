import type { Command } from "commander";
import { addAuditCommand } from "./cases/audit.ts";
import { addFaultsCommand } from "./cases/faults.ts";
import { addGenerateCommand } from "./cases/generate.ts";
import { addImportCommand } from "./cases/import.ts";
import { addInitCommand } from "./cases/init.ts";
import { addRecordCommand } from "./cases/record.ts";
import { addTreeCommand } from "./cases/tree.ts";
import { addValidateCommand } from "./cases/validate.ts";
import { addVendorCommand } from "./cases/vendor.ts";

/** Adds `shipshape cases`. Each subcommand loads its code only when it runs, so that `check` starts fast. */
export function addCasesCommand(program: Command): void {
  const cases = program.command("cases").description("write, check and measure an assignment's cases");
  addInitCommand(cases);
  addValidateCommand(cases);
  addRecordCommand(cases);
  addTreeCommand(cases);
  addGenerateCommand(cases);
  addImportCommand(cases);
  addFaultsCommand(cases);
  addVendorCommand(cases);
  addAuditCommand(cases);
}
