import { Argument, type Command, Option } from "commander";
import {
  assignmentOption,
  isolationOption,
  jobsOption,
  pythonOption,
  repeated,
  seedOption,
  wholeNumber,
} from "./options.ts";

// Loaded only when one of them runs, so that `check` starts fast.
const loadActions = () => import("./cases/actions.ts");

const outOption = (): Option =>
  new Option(
    "--out <file>",
    "the new case file, or - to print it (default: a new name in the assignment's folder)",
  );

/** Adds `shipshape cases`. */
export function addCasesCommand(program: Command): void {
  const cases = program.command("cases").description("write, check and measure an assignment's cases");
  /** A subcommand that takes an assignment, after any arguments of its own. */
  const onAssignment = (name: string, description: string, ...own: Argument[]): Command => {
    const command = own
      .reduce((added, argument) => added.addArgument(argument), cases.command(name))
      .description(description)
      .argument("[id|dir]", "the assignment, also given by --assignment (default: the current folder)")
      .addOption(assignmentOption());
    return command.action(async () => (await loadActions()).runAction(command));
  };
  const running: typeof onAssignment = (...given) =>
    onAssignment(...given)
      .addOption(pythonOption())
      .addOption(isolationOption());

  cases
    .command("init")
    .description("start an assignment in a folder of your own")
    .argument("<dir>", "the new assignment's folder")
    .option("--from <id|dir>", "copy this assignment instead of starting blank")
    .addOption(
      new Option(
        "--solution <path>",
        "start from this model solution, with a section for each function and class",
      ).conflicts("from"),
    )
    .action(async (folder, flags) => (await loadActions()).startAssignment(folder, flags));

  running("validate", "check every file, and run each case against the model solution");

  running("record", "fill in missing expectations from the model solution")
    .option("--update", "also change expectations that the model solution fails")
    .option("--dry-run", "show the diff, and write nothing");

  onAssignment("tree", "write the harder bot's allowed choices for a fleet and a first shot")
    .requiredOption(
      "--fleet <ships>",
      'a Python list of ships, "[[(6, 1), (6, 2)], ...]", or a file with one',
    )
    .requiredOption("--first <square>", 'the first shot, which must hit: "(6, 1)"')
    .option("--depth <n>", "end each branch after this many shots", wholeNumber(2, 64))
    .option("--section <id>", "the case's section (default: the one that covers harder_computer)")
    .addOption(outOption());

  running("generate", "write seeded random cases, or find a small one that a submission fails")
    .option("--against <path>", "search for a case on which this submission departs from the model solution")
    .addOption(
      new Option("--count <n>", "how many cases to write (default: 3)")
        .argParser(wholeNumber(1, 100))
        .conflicts("against"),
    )
    .option("--section <id>", "only cases for this section")
    .addOption(seedOption())
    .addOption(outOption());

  running(
    "import",
    "make cases of a course's pytest, unittest and doctest tests, its scripts with .out files, or its trees",
    new Argument("<path>", "a folder of tests, or one file"),
  )
    .option(
      "--section <id>",
      "the section that the cases score in (default: the one that covers what each calls)",
    )
    .option("--main <file>", "the program that .stdin files are typed into (default: main.py)")
    .option("--fleet <ships>", "the fleet of every tree, as for cases tree (default: the one beside it)");

  running("faults", "write the faulty versions that students' own tests must catch")
    .option("--section <id>", "the section that grades their tests (default: the one whose file is of tests)")
    .option(
      "--count <n>",
      "how many mutants to take, where there are no samples (default: 20)",
      wholeNumber(1, 500),
    )
    .addOption(outOption());

  onAssignment("vendor", "copy the listed packages from an installed Python into packages/")
    .option("--add <package>", "list this package too (repeatable)", repeated)
    .option("--update", "replace the copies with the versions that are installed now")
    .option("--python <exe>", "the Python to copy from (default: the first that has them all)");

  running("audit", "mutation-test the cases, and show what each sample bug is charged").addOption(
    jobsOption(),
  );
}
