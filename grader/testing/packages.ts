import { vendorPackages } from "../authoring/packages/vendor.ts";
import { readAssignmentFiles } from "../library/assignments.ts";
import { temporaryFolder } from "./folders.ts";
import { TINY_MANIFEST } from "./tiny-assignment.ts";

/** The `packages/` that `cases vendor` makes of these, to spread into an assignment that lists them. */
export async function vendored(...names: string[]): Promise<Record<string, Uint8Array>> {
  const folder = temporaryFolder({ "assignment.yaml": TINY_MANIFEST });
  await vendorPackages(folder, names);
  return Object.fromEntries(await readAssignmentFiles(folder, (path) => path.startsWith("packages/")));
}
