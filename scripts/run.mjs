// Runs a TypeScript script that imports the grader's source: node scripts/run.mjs scripts/NAME.ts [ARGUMENTS]
import module from "node:module";
import { pathToFileURL } from "node:url";
import { register as registerTypeScript } from "tsx/esm/api";
import { load } from "./raw-text-hook.mjs";

registerTypeScript();
// Node 20 has only `register`, of which Node 26 warns.
if ("registerHooks" in module && module.registerHooks instanceof Function) module.registerHooks({ load });
else module.register("./raw-text-hook.mjs", import.meta.url);
process.argv.splice(1, 1);
await import(pathToFileURL(process.argv[1] ?? "").href);
