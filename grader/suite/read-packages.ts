import { canonicalName, type Packages } from "../model/packages.ts";
import { contentOf, type Files, hashOf, toText } from "../support/files.ts";
import { isOthers } from "./case-documents.ts";
import { filesIn, PACKAGES_FOLDER } from "./folder-layout.ts";

/** The packages that an assignment lists, with the copies in its folder. */
export function readPackages(names: string[], folder: Files): Packages | undefined {
  if (names.length === 0) return undefined;
  // A case file there is no part of a package, and must not travel with them.
  const copies = [...filesIn(folder, PACKAGES_FOLDER)].filter(([path, bytes]) =>
    isOthers(PACKAGES_FOLDER + path, bytes),
  );
  const modulesOf = new Map<string, string[]>();
  const versions: Record<string, string> = {};
  for (const [path, bytes] of copies) {
    const [, name, version] = /^([^/-]+)-([^/]+)\.dist-info\/top_level\.txt$/.exec(path) ?? [];
    if (!name || !version) continue;
    versions[name] = version;
    modulesOf.set(canonicalName(name), toText(bytes).match(/\S+/g) ?? []);
  }
  const isModule = (name: string): boolean =>
    copies.some(([path]) => path === `${name}.py` || path.startsWith(`${name}/`));
  const modules = names.map((name) => (isModule(name) ? [name] : modulesOf.get(canonicalName(name))));
  const files = Object.fromEntries(copies.map(([path, bytes]) => [path, contentOf(bytes)]));
  return {
    names,
    installed: names.filter((_, index) => !modules[index]),
    modules: modules.flatMap((some) => some ?? []),
    versions,
    files,
    digest: hashOf([...names, ...copies.map(([path, bytes]) => path + hashOf(bytes))].join("\0")),
  };
}
