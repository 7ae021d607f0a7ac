import { basename, join, resolve } from "node:path";
import { readAssignmentFiles } from "../library/assignments.ts";
import { decodeText } from "../suite/decode-text.ts";
import { isCaseFile, MANIFEST_NAMES } from "../suite/folder-layout.ts";
import { type Files, toBytes } from "../support/files.ts";
import { packageRoot } from "../support/paths.ts";
import { readFolder } from "./folder.ts";
import { SCHEMA_LINE, schemaLine } from "./schema-line.ts";
import { writeNewFiles } from "./write-files.ts";
import { spliceSaved } from "./yaml/saved-text.ts";

/** The schemas are copied, so that completion works on every machine that gets the folder. */
const SCHEMAS = ".schemas";

/** Starts an assignment in a folder, blank or as a copy of another. Gives the paths that it wrote. */
export async function init(folder: string, from?: string): Promise<string[]> {
  const source = from === undefined ? blankFiles(basename(resolve(folder))) : (await readFolder(from)).files;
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

function blankFiles(name: string): Files {
  const id =
    name
      .normalize("NFKD")
      .replaceAll(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "homework";
  const manifest = `format: 1
id: ${id}
title: ${JSON.stringify(name)}
# What a student hands in. The model solution has the same names, under solution/.
files: [homework.py]
sections:
  - id: greet
    title: greet
    points: 10
    covers: [greet]
`;
  const cases = `# Any other YAML file in this folder is a case file like this one.
section: greet
cases:
  - name: a greeting has the name in it
    steps:
      - run: greet("world")
        returns: Hello, world!
`;
  const solution = `def greet(name: str) -> str:
    return "Hello, " + name + "!"
`;
  return new Map([
    ["assignment.yaml", toBytes(manifest)],
    ["cases.yaml", toBytes(cases)],
    ["solution/homework.py", toBytes(solution)],
  ]);
}
