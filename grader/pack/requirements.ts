// Compiled packages cannot travel in a pack, so each pack says or does what it takes to install them.
import type { Assignment } from "../model/assignment.ts";
import { installationFor } from "../runners/open-runner.ts";
import { distributionsOf } from "../runners/python/native/find-packages.ts";

/** What an assignment needs installed. */
export interface Requirements {
  /** The listed packages, as pip knows them. */
  names: string[];
  /** A `requirements.txt` with the versions that staff grade with. */
  text: string;
}

/** The name under which a pack carries that text. */
export const REQUIREMENTS_FILE = "requirements.txt";

/** Nothing if the assignment has copies of all its packages. */
export async function requirementsOf(
  { packages }: Assignment,
  python?: string,
): Promise<Requirements | undefined> {
  if (!packages?.installed.length) return undefined;
  const found = (await installationFor(packages, { python })).packages;
  // What follows a + is a system's own label, which no registry knows.
  const pins = distributionsOf(found).map(({ name, version }) => `${name}==${version.replace(/\+.*/, "")}\n`);
  return { names: found.flatMap(({ parts }) => parts[0]?.name ?? []), text: pins.join("") };
}
