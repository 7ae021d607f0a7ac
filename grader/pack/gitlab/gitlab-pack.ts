import { stringify } from "yaml";
import type { Assignment } from "../../model/assignment.ts";
import { builtFiles, type Origin, type PackFiles } from "../pack-files.ts";
import { REQUIREMENTS_FILE } from "../requirements.ts";
import { CHECKER_FOLDER, studentPack } from "../student/student-pack.ts";

const PROGRAM = "gitlab-job.mjs";
const REPORT = "shipshape-junit.xml";
const INSTALL = [
  "apt-get update -qq && apt-get install -y -qq python3-venv",
  "python3 -m venv /opt/python && . /opt/python/bin/activate",
  `pip install -q -r ${CHECKER_FOLDER}${REQUIREMENTS_FILE}`,
];

/** The student pack, with a CI file and the program that it runs: all that a template repository needs. */
export async function gitlabPack(origin: Origin): Promise<PackFiles> {
  const { assignment, requirements } = origin;
  const files = new Map([...(await studentPack(origin)), ...(await builtFiles([PROGRAM], CHECKER_FOLDER))]);
  if (requirements) files.set(CHECKER_FOLDER + REQUIREMENTS_FILE, requirements.text);
  return files.set(".gitlab-ci.yml", ciFile(assignment, requirements ? INSTALL : []));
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
