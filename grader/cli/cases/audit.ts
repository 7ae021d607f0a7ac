import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { withRunners } from "../../library/with-runner.ts";
import { isolationOption, pythonOption, wholeNumber } from "../options.ts";
import { type CommonFlags, chosenFolder, onAssignment, say } from "./shared.ts";

/** Adds `shipshape cases audit`. */
export function addAuditCommand(cases: Command): void {
  onAssignment(
    cases.command("audit").description("mutation-test the cases, and show what each sample bug is charged"),
  )
    .option("--jobs <n>", "how many to grade at once (default: one per core, up to 8)", wholeNumber(1, 256))
    .addOption(pythonOption())
    .addOption(isolationOption())
    .action(async (target: string | undefined, flags: CommonFlags & { jobs?: number }) => {
      const { audit } = await import("../../authoring/audit/audit.ts");
      const { auditText } = await import("../../authoring/audit/audit-text.ts");
      const folder = await chosenFolder(target, flags);
      await withRunners(flags.jobs ?? Math.min(availableParallelism(), 8), flags, async (...runners) => {
        const outcome = await audit(folder, runners);
        say(auditText(outcome));
        process.exitCode = outcome.passed ? 0 : 1;
      });
    });
}
