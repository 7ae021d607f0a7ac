// Teaches Node to import `FILE?raw` as text, as vitest and the build do.
import { readFileSync } from "node:fs";

/** @type {import("node:module").LoadHook} */
export function load(url, context, nextLoad) {
  if (!new URL(url).searchParams.has("raw")) return nextLoad(url, context);
  const source = `export default ${JSON.stringify(readFileSync(new URL(url), "utf8"))};`;
  return { format: "module", source, shortCircuit: true };
}
