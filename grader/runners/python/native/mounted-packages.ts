import { join } from "node:path";
import type { Packages } from "../../../model/packages.ts";
import { distributionsOf, type FoundPackage } from "./find-packages.ts";

/** What `host/folder.py` takes. */
export interface MountedPackages extends Pick<Packages, "files" | "modules" | "versions"> {
  /** For each installed top-level module, the folder that holds it. */
  folders: Record<string, string>;
  /** The installed files and folders that contained code may read. */
  readable: string[];
}

/** An assignment's own copies, and the installed packages that it needs besides. */
export function mountedPackages(own?: Packages, installed: readonly FoundPackage[] = []): MountedPackages {
  const parts = distributionsOf(installed);
  const entries = parts.flatMap(({ folder, files }) =>
    files.map((path) => join(folder, path.split("/")[0] ?? "")),
  );
  return {
    files: own?.files ?? {},
    modules: [...(own?.modules ?? []), ...installed.flatMap(({ modules }) => modules)],
    versions: { ...Object.fromEntries(parts.map(({ name, version }) => [name, version])), ...own?.versions },
    folders: Object.fromEntries(
      parts.flatMap(({ modules, folder }) => modules.map((name) => [name, folder])),
    ),
    readable: [...new Set(entries)],
  };
}
