import { appendFileSync, cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";
import type { Verdict } from "../../../engine/context.ts";
import { runCase } from "../../../engine/run-case.ts";
import { assignmentFolder, readAssignmentFiles } from "../../../library/assignments.ts";
import { openRunner } from "../../../runners/open-runner.ts";
import { isCaseFile } from "../../../suite/folder-layout.ts";
import { parseAssignment } from "../../../suite/parse-assignment.ts";
import { formatProblems } from "../../../suite/problem.ts";
import { toBytes } from "../../../support/files.ts";
import { packageRoot } from "../../../support/paths.ts";
import { temporaryFolder } from "../../../testing/folders.ts";
import { judges } from "../../judges/registry.ts";
import type { Offer } from "../bug.ts";
import { chooseWork } from "../choose-work.ts";
import { openStage, type Stage } from "../stage.ts";

const runner = await openRunner();
let current: Stage | undefined;

afterAll(async () => {
  await current?.close();
  await runner.close();
});

/** A stage for a path from the repository's root. They share one runner, so this closes the one before. */
export async function stageFor(id: string, path: string, seed = 1): Promise<Stage> {
  await current?.close();
  const { assignment, read } = await chooseWork(resolve(packageRoot, path), id);
  current = openStage(assignment, runner, read, seed);
  return current;
}

/** A copy of an assignment's model solution, with more code at the end of one file. */
export function solutionWith(id: string, file: string, code: string): string {
  const folder = temporaryFolder();
  cpSync(join(packageRoot, "cases", id, "solution"), folder, { recursive: true });
  appendFileSync(join(folder, file), `\n\n${code}\n`);
  return folder;
}

/** The case that a terminal's output offers. */
export function offerIn(output: string): Offer {
  const [, fileName = "", yaml = ""] = /save these lines as (\S+)\n.*\n\n((?:.+\n)+)/.exec(output) ?? [];
  return { fileName, yaml };
}

/** Reads an offered case as a file of its assignment, and runs it on a submission and on the model solution. */
export async function tryOffer(
  id: string,
  offer: Offer | undefined,
  path: string,
): Promise<{ submission: Verdict; model: Verdict }> {
  if (!offer) throw new Error("No case was offered.");
  const files = new Map(await readAssignmentFiles(await assignmentFolder(id), (file) => !isCaseFile(file)));
  const { assignment, problems } = parseAssignment(files.set(offer.fileName, toBytes(offer.yaml)), judges);
  const own = problems.filter(({ at }) => at.file === offer.fileName);
  const section = assignment?.sections.find(({ cases }) => cases.length > 0);
  const testCase = section?.cases[0];
  if (own.length > 0 || !section || !testCase) throw new Error(`${formatProblems(own)}\n${offer.yaml}`);
  const runOn = async (work: string): Promise<Verdict> =>
    runCase(await (await stageFor(id, work)).load(), section, testCase);
  return { submission: await runOn(path), model: await runOn(`cases/${id}/solution`) };
}
