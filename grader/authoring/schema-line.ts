import { dirname, join, relative } from "node:path";

/** Where `init` copies the schemas, so that completion works on every machine that gets the folder. */
export const SCHEMAS = ".schemas";

/** The comment that gives completion in an editor, wherever it stands in a file. */
export const SCHEMA_LINE = /^# *yaml-language-server: *\$schema=(.*?)[ \t]*$/m;

/** That comment, for a YAML file at `path` and the schemas in `schemas`. */
export function schemaLine(path: string, schemas: string, schema: "assignment" | "case-file"): string {
  const target = relative(dirname(path), join(schemas, `${schema}.schema.json`));
  return `# yaml-language-server: $schema=${target.replaceAll("\\", "/")}`;
}
