// Installs and builds, so that `npm start` and `npm test` need no earlier step.
// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);

/** @type {(path: string) => number} */
const modified = (path) => statSync(new URL(path, root), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @type {(command: string) => void} */
const run = (command) => {
  const { status } = spawnSync(command, { cwd: fileURLToPath(root), shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 2);
};

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  run("npm ci --include=dev --ignore-scripts");
}
run("npm run --silent build");
