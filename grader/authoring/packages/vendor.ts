import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { isSeq, parseDocument } from "yaml";
import type { Edit } from "../../edits/edit.ts";
import { readAssignmentFiles } from "../../library/assignments.ts";
import { canonicalName } from "../../model/packages.ts";
import type { RunnerOptions } from "../../runners/open-runner.ts";
import {
  type Distribution,
  distributionsOf,
  findPackages,
} from "../../runners/python/native/find-packages.ts";
import { namedPython } from "../../runners/python/native/find-python.ts";
import { decodeText } from "../../suite/decode-text.ts";
import { MANIFEST_NAMES, PACKAGES_FOLDER } from "../../suite/folder-layout.ts";
import { SuiteError } from "../../suite/problem.ts";
import { readPackages } from "../../suite/read-packages.ts";
import { UsageError } from "../../support/errors.ts";
import { type Files, toBytes, toText } from "../../support/files.ts";
import { replaceFile, writeNewFiles } from "../write-files.ts";
import { spliceSaved } from "../yaml/saved-text.ts";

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
  folder: string,
  added: readonly string[],
  { python = "embedded", update }: Pick<RunnerOptions, "python"> & { update?: boolean } = {},
): Promise<Vendored> {
  const files = await readAssignmentFiles(folder);
  const manifest = MANIFEST_NAMES.find((name) => files.has(name)) ?? "";
  const saved = files.get(manifest) ?? new Uint8Array();
  const text = decodeText(manifest, saved, (problem) => {
    throw new SuiteError([problem]);
  });
  const { names, edit } = withPackages(text ?? "", added);
  const wanted = update ? names : (readPackages(names, files)?.installed ?? []);
  const named = python === "embedded" ? undefined : await namedPython(python);
  const found = wanted.length > 0 ? (await findPackages(wanted, named)).packages : [];

  const present = Object.keys(readPackages(names, files)?.versions ?? {}).map(canonicalName);
  const pure = distributionsOf(found.filter(({ isCompiled }) => !isCompiled)).filter(
    ({ name, isCompiled }) => !isCompiled && (update || !present.includes(canonicalName(name))),
  );
  const copies = new Map((await Promise.all(pure.map(copyOf))).flatMap((some) => [...some]));
  if (update) await removeCopies(folder, files);
  await writeNewFiles(join(folder, PACKAGES_FOLDER), copies);
  if (edit) await replaceFile(join(folder, manifest), saved, spliceSaved(saved, [edit]));

  const compiled = found.flatMap(({ isCompiled, parts }) => (isCompiled && parts[0]) || []);
  const withVersion = ({ name, version }: Distribution): string => `${name} ${version}`;
  return { copied: pure.map(withVersion), installed: compiled.map(withVersion) };
}

/** The manifest's list with more names in it. Only that list is written anew, so the rest keeps its layout. */
function withPackages(text: string, added: readonly string[]): { names: string[]; edit?: Edit } {
  const bad = added.find((name) => !/^[A-Za-z_][\w.-]*$/.test(name));
  if (bad !== undefined) throw new UsageError(`"${bad}" is not a package's name. Give it without a version.`);
  const document = parseDocument(text);
  const node = document.get("packages", true);
  if (document.errors.length > 0 || (node && !isSeq(node)))
    throw new UsageError(
      'Mend assignment.yaml first. Its "packages" must be a list, as in: packages: [pytest]',
    );
  const before: string[] = isSeq(node) ? node.toJSON().map(String) : [];
  const fresh = added.filter((name) => !before.map(canonicalName).includes(canonicalName(name)));
  const names = [...new Set([...before, ...fresh])];
  if (fresh.length === 0) return { names };
  const list = `[${names.join(", ")}]`;
  if (isSeq(node) && node.range) {
    const [from, to] = node.range;
    const written = node.flow
      ? list
      : names.map((name) => `- ${name}\n`).join(/ *$/.exec(text.slice(0, from))?.[0]);
    return { names, edit: { from, to, text: written } };
  }
  const at = Math.max(0, text.search(/^["']?sections\b/m));
  return { names, edit: { from: at, to: at, text: `packages: ${list}\n` } };
}

async function copyOf({ name, version, folder, modules, files, metadata }: Distribution): Promise<Files> {
  const sources = files.filter((path) => !/\.(so|pyd|pyi)$/.test(path));
  const read = async (path: string) => [path, await readFile(join(folder, path))] as const;
  const texts = { ...metadata, "top_level.txt": `${modules.join("\n")}\n` };
  return new Map<string, Uint8Array>([
    ...(await Promise.all(sources.map(read))),
    ...Object.entries(texts).map(
      ([path, text]) => [`${name.replaceAll("-", "_")}-${version}.dist-info/${path}`, toBytes(text)] as const,
    ),
  ]);
}

/** Removes what was copied before. Anything else in `packages/` is somebody's own. */
async function removeCopies(folder: string, files: Files): Promise<void> {
  for (const [path, bytes] of files) {
    if (!path.startsWith(PACKAGES_FOLDER) || !path.endsWith(".dist-info/top_level.txt")) continue;
    const modules = toText(bytes).match(/\w+/g) ?? [];
    for (const entry of [path.split("/")[1] ?? "", ...modules, ...modules.map((name) => `${name}.py`)])
      await rm(join(folder, PACKAGES_FOLDER, entry), { recursive: true, force: true });
  }
}
