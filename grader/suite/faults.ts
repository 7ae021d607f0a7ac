// A `catch` case gives points if the student's own tests fail one faulty version of the model solution.
import type { Assignment, Case, Fault, Section, TestCase } from "../model/assignment.ts";
import { type Files, toText } from "../support/files.ts";
import { suggestName } from "../support/wording.ts";
import type { Report } from "./problem.ts";

/** The right code that a file of tests is tried on: the provided Python, and the rest of the model solution. */
export function rightVersion(
  { provided }: Pick<Assignment, "provided">,
  folder: Files,
  testFile: string,
): Record<string, string> {
  const model = [...folder]
    .filter(([path]) => /^solution\/.*\.py$/.test(path) && path !== `solution/${testFile}`)
    .map(([path, bytes]) => [path.slice("solution/".length), toText(bytes).replaceAll(/\r\n?/g, "\n")]);
  return Object.fromEntries([...model, ...Object.entries(provided).filter(([path]) => path.endsWith(".py"))]);
}

/** A section's cases, with the versions of each `catch`, and a case that tries the tests on the student's own code. */
export function withVersionsToCatch(
  cases: readonly Case[],
  { file: path }: Section,
  assignment: Pick<Assignment, "files" | "provided" | "packages">,
  folder: Files,
  report: Report,
): Case[] {
  const catches = cases.filter((one) => one.kind === "test" && one.faults);
  if (!catches[0]) return [...cases];
  const right = rightVersion(assignment, folder, path);
  const runner = assignment.packages?.names.includes("pytest") ? "pytest" : "unittest";
  const common = {
    kind: "test",
    runner,
    path,
    id: "",
    isStudents: true,
  } satisfies Partial<TestCase>;
  const filled = cases.map((one): Case => {
    if (one.kind !== "test" || !one.faults) return one;
    const faulty = withFaults(right, one.faults, (message, fix) => report({ at: one.at, message, fix }));
    return { ...one, ...common, faults: undefined, versions: { right, faulty } };
  });
  const hasOwnCode = catches.every(
    (one) =>
      one.kind === "test" &&
      one.faults?.every(({ file }) => assignment.files.includes(file) || file in assignment.provided),
  );
  const { at } = catches[0];
  const own = { ...common, name: "your tests pass your own code", hidden: false, weight: 0, points: 0, at };
  return hasOwnCode ? [own, ...filled] : filled;
}

function withFaults(
  right: Record<string, string>,
  faults: readonly Fault[],
  refuse: (message: string, fix: string) => void,
): Record<string, string> {
  const faulty = { ...right };
  for (const { file, from, to } of faults) {
    const parts = from === undefined ? ["", ""] : faulty[file]?.split(from);
    if (!Object.hasOwn(right, file) || !parts)
      refuse(`There is no ${file} in solution/ or provided/.`, suggestName(file, Object.keys(right)));
    else if (parts.length === 2) faulty[file] = parts.join(to);
    else {
      const message = `${file} holds ${JSON.stringify(from)} ${parts.length - 1} times, and not once.`;
      refuse(message, 'Correct "from", or delete this file and run "shipshape cases faults" again.');
    }
  }
  return faulty;
}
