// Runs Ruff's linter through its WebAssembly build, so that linting needs nothing but npm.
import { existsSync, readFileSync } from "node:fs";
import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";
import { execaSync } from "execa";
import { parse } from "smol-toml";

// Samples and fixtures are faulty on purpose, or written as a beginner would write them.
const EXEMPT = /^submissions\/|\/fixtures\//;

const ruff = new Workspace(parse(readFileSync("ruff.toml", "utf8")), PositionEncoding.Utf16);
const listing = execaSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.py"]);
const files = listing.stdout.split("\0").filter((file) => existsSync(file) && !EXEMPT.test(file));

for (const file of files) {
  for (const { code, message, start_location: at } of ruff.check(readFileSync(file, "utf8"))) {
    console.error(`${file}:${at.row}:${at.column}: ${code} ${message}`);
    process.exitCode = 1;
  }
}
console.log(`Ruff ${Workspace.version()} checked ${files.length} files.`);
