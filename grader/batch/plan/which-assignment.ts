import { detectAssignment } from "../../intake/detect-assignment.ts";
import { loadBundledManifests } from "../../library/assignments.ts";
import { assignmentChoices } from "../../library/prepare-work.ts";
import type { Assignment } from "../../model/assignment.ts";
import { UsageError } from "../../support/errors.ts";
import { uploadOf } from "./earlier-attempts.ts";
import type { Download, Listing } from "./plan.ts";

type Work = Pick<Download, "attempts" | "isInZip">;

const ENOUGH_VOTES = 25;

async function likeliestId(
  works: readonly Work[],
  manifests: readonly Assignment[],
): Promise<string | undefined> {
  const votes = new Map<string, number>();
  for (const { attempts, isInZip } of works) {
    const upload = await uploadOf(attempts.at(-1) ?? { parts: [] }, isInZip);
    const id = upload && detectAssignment(manifests, upload)?.id;
    if (id === undefined) continue;
    votes.set(id, (votes.get(id) ?? 0) + 1);
    if (votes.get(id) === ENOUGH_VOTES) break;
  }
  const [[id, most] = ["", 0], [, next] = ["", 0]] = [...votes].sort((a, b) => b[1] - a[1]);
  return most > next ? id : undefined;
}

/** The assignment that most students' files are for. */
export async function assignmentIdOf(
  works: readonly Work[],
  manifests: readonly Assignment[],
): Promise<string> {
  const id = await likeliestId(works, manifests);
  if (id) return id;
  throw new UsageError(
    `Cannot tell which assignment these submissions are for. Name one:${assignmentChoices(manifests)}`,
  );
}

/** The bundled assignment that most students' files are for, if the plan's own asks for other code. */
export async function otherAssignmentIn({
  plan: { assignment },
  students,
  isInZip,
}: Listing): Promise<string | undefined> {
  if (assignment.files.length === 0) return undefined;
  const others = (await loadBundledManifests()).filter(
    ({ files }) => !files.some((file) => assignment.files.includes(file)),
  );
  const id = await likeliestId(
    students.map(({ attempts }) => ({ attempts, isInZip })),
    [assignment, ...others],
  );
  return id === assignment.id ? undefined : id;
}
