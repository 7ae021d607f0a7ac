import { stringify } from "yaml";
import type { Assignment } from "../../model/assignment.ts";
import type { Coursework } from "../coursework.ts";
import { builtFiles } from "../pack-files.ts";
import { REQUIREMENTS_FILE, type Requirements } from "../requirements.ts";
import { CHECKER_FOLDER, type FolderPack, studentPack } from "../student/student-pack.ts";

const PROGRAM = "gitlab-job.mjs";
const REPORT = "shipshape-junit.xml";
const INSTALL = [
  "apt-get update -qq && apt-get install -y -qq python3-venv",
  "python3 -m venv /opt/python && . /opt/python/bin/activate",
  `pip install -q -r ${CHECKER_FOLDER}${REQUIREMENTS_FILE}`,
];

/** The student pack, with a CI file and the program that it runs: all that a template repository needs. */
export async function gitlabPack(
  assignment: Assignment,
  coursework: Coursework,
  requirements?: Requirements,
): Promise<FolderPack> {
  const { files, editable } = await studentPack(assignment, coursework, requirements);
  const added = await builtFiles([PROGRAM], CHECKER_FOLDER);
  if (requirements) added.set(CHECKER_FOLDER + REQUIREMENTS_FILE, requirements.text);
  added.set(".gitlab-ci.yml", ciFile(assignment, requirements ? INSTALL : []));
  return { files: new Map([...files, ...added]), editable };
}

// A job for each tier, and one for all the cases if some belong to no tier.
function ciFile({ tiers, sections }: Assignment, install: readonly string[]): string {
  const job = (flags: string): object => ({
    image: "node:22-bookworm",
    variables: { FORCE_COLOR: "1" },
    script: [...install, `node ${CHECKER_FOLDER}${PROGRAM} --junit ${REPORT}${flags}`],
    artifacts: { when: "always", reports: { junit: REPORT } },
  });
  const jobs = new Map(tiers.map((tier) => [`tier ${tier}`, job(` --tier ${shellWord(tier)}`)]));
  if (sections.some(({ tier }) => tier === undefined)) jobs.set("all cases", job(""));
  const comment =
    "# A tier's job passes when that letter is earned. The pipeline passes when every job does.";
  return `${tiers.length > 0 ? `${comment}\n` : ""}${stringify(jobs, { lineWidth: 0 })}`;
}

const shellWord = (text: string): string =>
  /^[\w+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
