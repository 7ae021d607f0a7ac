import { join, resolve } from "node:path";

const here = import.meta.dirname;
// Tests and scripts run this file as source; everything else runs it from a bundle in dist/ or in a pack.
const isSource = import.meta.url.endsWith(".ts");

/** The folder that holds `package.json`, `cases/` and `schemas/`. Packs have no such folder. */
export const packageRoot: string = resolve(here, isSource ? "../.." : "..");

/** The path of a bundle that `scripts/build.ts` made. In a pack, bundles lie beside the running one. */
export function builtFile(name: string): string {
  return join(isSource ? join(packageRoot, "dist") : here, name);
}
