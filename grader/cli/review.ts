import { once } from "node:events";
import type { Command } from "commander";
import { judges } from "../battleship/judges/registry.ts";
import type { ReviewOptions } from "../review/serve-review.ts";
import { counted, printable } from "../support/wording.ts";
import { portOption, repeated } from "./options.ts";
import { stopRequest } from "./run-program.ts";

/** Adds `shipshape review`. */
export function addReviewCommand(program: Command): void {
  program
    .command("review")
    .description("read a graded class in the browser, and decide, comment and mark")
    .argument("<dir>", "the output folder of shipshape grade")
    .option(
      "--adjustments <csv>",
      "your own sheet, to which your decisions go (repeatable: they go to the last)",
      repeated,
    )
    .option("--anonymous", "show no name, login or id of any student")
    .addOption(portOption())
    .action(review);
}

async function review(out: string, options: ReviewOptions): Promise<void> {
  const { serveReview } = await import("../review/serve-review.ts");
  const { url, session, close } = await serveReview(out, { ...options, judges });
  const [{ assignment, rows }, { sheet }] = [session.shown, session.open];
  const stop = stopRequest();
  process.stdout.write(
    `${printable(assignment.title)}: ${counted(rows.length, "student")}.\nDecisions go to ${printable(sheet)}.\n\nOpen ${url}\n\nPress Ctrl-C to stop.\n`,
  );
  await once(stop, "abort");
  // A large class takes some seconds. A terminal or a pipe that has closed must not stop it.
  if (stop.reason === "SIGINT" && process.stdout.isTTY)
    process.stdout.write("\nWriting the grades and the feedback.");
  await close();
  process.stdout.write(`\nThe grades and pages in ${printable(out)} are up to date.\n`);
}
