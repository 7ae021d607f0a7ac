import { dirname, join, relative, resolve } from "node:path";
import { decodeText } from "../suite/decode-text.ts";
import { MANIFEST_NAMES } from "../suite/folder-layout.ts";
import { packageRoot } from "../support/paths.ts";
import type { Folder } from "./folder.ts";

/** The comment that gives completion in an editor, wherever it stands in a file. */
export const SCHEMA_LINE = /^# *yaml-language-server: *\$schema=(.*?)[ \t]*$/m;

/** That comment, for a YAML file at `path` and the schemas in `schemas`. */
export function schemaLine(path: string, schemas: string, schema: "assignment" | "case-file"): string {
  const target = relative(dirname(path), join(schemas, `${schema}.schema.json`));
  return `# yaml-language-server: $schema=${target.replaceAll("\\", "/")}`;
}

/** The folder of schemas that an assignment's own assignment.yaml points at, or else the package's. */
export function schemasOf({ path, files }: Folder): string {
  const manifests = MANIFEST_NAMES.map((name) =>
    decodeText(name, files.get(name) ?? new Uint8Array(), () => {}),
  );
  const target = SCHEMA_LINE.exec(manifests.join("\n"))?.[1];
  return target && !target.includes("://") ? dirname(resolve(path, target)) : join(packageRoot, "schemas");
}
