import type { FileContent } from "../support/files.ts";

/** What an assignment's work and tests may import besides the standard library. */
export interface Packages {
  /** As `assignment.yaml` lists them. */
  names: string[];
  /** Those of them that are not in `packages/`, and so must come from an installed Python. */
  installed: string[];
  /** The modules by which the others are imported. */
  modules: string[];
  /** The version of each package in `packages/`, with those that the listed ones need. */
  versions: Record<string, string>;
  /** All of `packages/`, laid out as in `site-packages`. */
  files: Record<string, FileContent>;
  /** Changes with any of the above. */
  digest: string;
}

/** A package's name as pip compares it. */
export const canonicalName = (name: string): string => name.toLowerCase().replaceAll(/[-_.]+/g, "_");
