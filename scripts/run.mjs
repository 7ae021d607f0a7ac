// Runs a TypeScript script that imports the grader's source: node scripts/run.mjs scripts/NAME.ts [ARGUMENTS]
import { register } from "node:module";
import { pathToFileURL } from "node:url";
import { register as registerTypeScript } from "tsx/esm/api";

registerTypeScript();
register("./raw-text-hook.mjs", import.meta.url);
process.argv.splice(1, 1);
await import(pathToFileURL(process.argv[1] ?? "").href);
