import { readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { type Document, isSeq } from "yaml";
import type { Edit } from "../../edits/edit.ts";
import { canonicalName } from "../../model/packages.ts";
import type { RunnerOptions } from "../../runners/open-runner.ts";
import {
  type Distribution,
  distributionsOf,
  findPackages,
} from "../../runners/python/native/find-packages.ts";
import { namedPython } from "../../runners/python/native/find-python.ts";
import { PACKAGES_FOLDER } from "../../suite/folder-layout.ts";
import { readPackages } from "../../suite/read-packages.ts";
import { UsageError } from "../../support/errors.ts";
import { toBytes, toText } from "../../support/files.ts";
import { type Folder, readFolder } from "../folder.ts";
import { writeNewFiles } from "../write-files.ts";
import { editManifest } from "../yaml/saved-text.ts";

/** What became of an assignment's packages. Each is a name and a version. */
export interface Vendored {
  copied: string[];
  /** These have compiled code, and stay in the installed Python. */
  installed: string[];
}

/**
 * Copies the pure-Python packages that an assignment lists, and the `added` ones, which it then lists too.
 * One that is there already stays as it is, unless `update` is set.
 */
export async function vendorPackages(
  path: string,
  added: readonly string[],
  { python = "embedded", update }: Pick<RunnerOptions, "python"> & { update?: boolean } = {},
): Promise<Vendored> {
  const folder = await readFolder(path);
  const vendored: Vendored = { copied: [], installed: [] };
  await editManifest(folder, async (manifest, text) => {
    const { names, edits } = withPackages(manifest, text, added);
    const { installed = [], versions = {} } = readPackages(names, folder.files) ?? {};
    const wanted = update ? names : installed;
    const named = python === "embedded" ? undefined : await namedPython(python);
    const found = wanted.length > 0 ? (await findPackages(wanted, named)).packages : [];
    const present = update ? [] : Object.keys(versions).map(canonicalName);
    const pure = distributionsOf(found.filter(({ isCompiled }) => !isCompiled)).filter(
      ({ name, isCompiled }) => !isCompiled && !present.includes(canonicalName(name)),
    );
    const copies = new Map(pure.flatMap(copyOf));
    if (update) await removeCopies(folder);
    await writeNewFiles(join(folder.path, PACKAGES_FOLDER), copies);
    const withVersion = ({ name, version }: Distribution): string => `${name} ${version}`;
    vendored.copied = pure.map(withVersion);
    vendored.installed = found.flatMap(({ isCompiled, parts }) =>
      isCompiled && parts[0] ? withVersion(parts[0]) : [],
    );
    return edits;
  });
  return vendored;
}

/** The manifest's list with more names in it. Only that list is written anew, so the rest keeps its layout. */
function withPackages(
  manifest: Document,
  text: string,
  added: readonly string[],
): { names: string[]; edits: Edit[] } {
  const bad = added.find((name) => !/^[A-Za-z_][\w.-]*$/.test(name));
  if (bad !== undefined) throw new UsageError(`"${bad}" is not a package's name. Give it without a version.`);
  const node = manifest.get("packages", true);
  if (manifest.errors.length > 0 || (node && !isSeq(node)))
    throw new UsageError(
      'Mend assignment.yaml first. Its "packages" must be a list, as in: packages: [pytest]',
    );
  const before: string[] = isSeq(node) ? node.toJSON().map(String) : [];
  const fresh = added.filter((name) => !before.map(canonicalName).includes(canonicalName(name)));
  const names = [...new Set([...before, ...fresh])];
  if (fresh.length === 0) return { names, edits: [] };
  const [list, start] = [`[${names.join(", ")}]`, Math.max(0, text.search(/^["']?sections\b/m))];
  if (!isSeq(node) || !node.range)
    return { names, edits: [{ from: start, to: start, text: `packages: ${list}\n` }] };
  const [from, to] = node.range;
  const lines = names.map((name) => `- ${name}\n`).join(/ *$/.exec(text.slice(0, from))?.[0]);
  return { names, edits: [{ from, to, text: node.flow ? list : lines }] };
}

function copyOf({ name, version, folder, modules, files, metadata }: Distribution): [string, Uint8Array][] {
  const info = `${name.replaceAll("-", "_")}-${version}.dist-info`;
  const texts = Object.entries({ ...metadata, "top_level.txt": `${modules.join("\n")}\n` });
  const sources = files.filter((path) => !/\.(so|pyd|pyi)$/.test(path));
  return [
    ...sources.map((path): [string, Uint8Array] => [path, readFileSync(join(folder, path))]),
    ...texts.map(([path, text]): [string, Uint8Array] => [`${info}/${path}`, toBytes(text)]),
  ];
}

/** Removes what was copied before. Anything else in `packages/` is somebody's own. */
async function removeCopies({ path: folder, files }: Folder): Promise<void> {
  for (const [path, bytes] of files) {
    if (!path.startsWith(PACKAGES_FOLDER) || !path.endsWith(".dist-info/top_level.txt")) continue;
    const modules = toText(bytes).match(/\w+/g) ?? [];
    for (const entry of [path.split("/")[1] ?? "", ...modules, ...modules.map((name) => `${name}.py`)])
      await rm(join(folder, PACKAGES_FOLDER, entry), { recursive: true, force: true });
  }
}
