import { basename, join, resolve } from "node:path";
import { readAssignmentFiles } from "../library/assignments.ts";
import { decodeText } from "../suite/decode-text.ts";
import { isCaseFile, MANIFEST_NAMES } from "../suite/folder-layout.ts";
import { packageRoot } from "../support/paths.ts";
import { readFolder } from "./folder.ts";
import { SCHEMA_LINE, SCHEMAS, schemaLine } from "./schema-line.ts";
import { startingFiles } from "./starting-files.ts";
import { writeNewFiles } from "./write-files.ts";
import { spliceSaved } from "./yaml/saved-text.ts";

/** Starts an assignment in a folder: blank, as a copy of another, or around a solution. Gives the paths that it wrote. */
export async function init(folder: string, from?: string, solution?: string): Promise<string[]> {
  const source =
    from === undefined
      ? await startingFiles(basename(resolve(folder)), solution)
      : (await readFolder(from)).files;
  // A bundled assignment keeps its own tests beside its cases.
  const own = [...source]
    .filter(([path]) => !path.endsWith(".test.ts"))
    .map(([path, bytes]) => [path, adapted(path, bytes)] as const);
  const schemas = await readAssignmentFiles(
    join(packageRoot, "schemas"),
    (path) => !path.startsWith("result"),
  );
  await writeNewFiles(
    folder,
    new Map([...own, ...[...schemas].map(([path, bytes]) => [`${SCHEMAS}/${path}`, bytes] as const)]),
  );
  return own.map(([path]) => path);
}

function adapted(path: string, bytes: Uint8Array): Uint8Array {
  const text = /\.ya?ml$/i.test(path) ? decodeText(path, bytes, () => {}) : undefined;
  if (text === undefined) return bytes;
  if (/^audit\/audit\./.test(path)) {
    // Samples outside the folder are not copied, and the path to them no longer holds.
    const from = text.search(/^samples: *["']?\.\.\/\.\./m);
    return from < 0 ? bytes : spliceSaved(bytes, [{ from, to: from, text: "# " }]);
  }
  if (!isCaseFile(path) && !MANIFEST_NAMES.includes(path)) return bytes;
  const line = schemaLine(path, SCHEMAS, isCaseFile(path) ? "case-file" : "assignment");
  const old = SCHEMA_LINE.exec(text);
  return spliceSaved(bytes, [
    old
      ? { from: old.index, to: old.index + old[0].length, text: line }
      : { from: 0, to: 0, text: `${line}\n` },
  ]);
}
