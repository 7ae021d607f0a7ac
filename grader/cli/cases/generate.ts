import { basename, resolve } from "node:path";
import { type Command, Option } from "commander";
import type { Folder } from "../../authoring/folder.ts";
import type { Family } from "../../authoring/generate/sketch.ts";
import { withRunner, withRunners } from "../../library/with-runner.ts";
import { isolationOption, pythonOption, seedOption, wholeNumber } from "../options.ts";
import { type CommonFlags, chosenFolder, onAssignment, outOption, save, say } from "./shared.ts";

interface GenerateFlags extends CommonFlags {
  against?: string;
  count?: number;
  section?: string;
  seed?: number;
  out?: string;
}

/** Adds `shipshape cases generate`. */
export function addGenerateCommand(cases: Command): void {
  onAssignment(
    cases
      .command("generate")
      .description("write seeded random cases, or find a small one that a submission fails"),
  )
    .option("--against <path>", "search for a case on which this submission departs from the model solution")
    .addOption(
      new Option("--count <n>", "how many cases to write (default: 3)")
        .argParser(wholeNumber(1, 100))
        .conflicts("against"),
    )
    .option("--section <id>", "only cases for this section")
    .addOption(seedOption())
    .addOption(outOption())
    .addOption(pythonOption())
    .addOption(isolationOption())
    .action(async (target: string | undefined, flags: GenerateFlags) => {
      const { assignmentSoFar } = await import("../../authoring/folder.ts");
      const { familyOf } = await import("../../battleship/generators/family.ts");
      const folder = await chosenFolder(target, flags);
      const family = familyOf(assignmentSoFar(folder));
      await (flags.against === undefined
        ? writeGames(folder, family, flags)
        : writeFind(folder, family, flags.against, flags));
    });
}

async function writeGames(folder: Folder, family: Family | undefined, flags: GenerateFlags): Promise<void> {
  const { randomGames } = await import("../../authoring/generate/random-cases.ts");
  const { seed = 1, count = 3, section, out } = flags;
  await withRunner(flags, async (runner) => {
    await save(folder, await randomGames(folder, runner, { family, seed, count, section }), out);
  });
}

async function writeFind(
  folder: Folder,
  family: Family | undefined,
  path: string,
  flags: GenerateFlags,
): Promise<void> {
  const { assignmentSoFar } = await import("../../authoring/folder.ts");
  const { findText, otherDepartures, othersText, searchAgainst, withRivals } = await import(
    "../../authoring/generate/find-departure.ts"
  );
  const { locateSubmission } = await import("../../intake/locate.ts");
  const { readPath } = await import("../../intake/read-path.ts");
  const { seed = 1, section, out } = flags;
  const submission = locateSubmission(assignmentSoFar(folder), basename(resolve(path)), await readPath(path));
  await withRunners(2, flags, (model, suspect = model) =>
    withRivals(folder, submission, [model, suspect], async (rivals) => {
      const find = await searchAgainst(folder, rivals, { family, seed, section });
      if (!find) {
        say(
          `${path} agrees with the model solution on every case tried. Another --seed tries others.`,
          process.stderr,
        );
        process.exitCode = 1;
        return;
      }
      const text = await save(folder, find.file, out);
      const notes = out === "-" ? process.stderr : process.stdout;
      if (out !== "-") say(`\n${text.slice(text.indexOf("  - name:"))}`);
      say(findText(find), notes);
      const others = await otherDepartures(rivals, find, seed);
      if (others.length > 0) say(othersText(others), notes);
    }),
  );
}
