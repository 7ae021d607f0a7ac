// What this machine has, so that tests can skip what it lacks. CI has all of it, and skips nothing.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execaSync } from "execa";

const isComplete = Boolean(process.env.SHIPSHAPE_TEST_EVERYTHING);

function required<Found>(what: string, found: Found): Found {
  if (!found && isComplete) throw new Error(`These tests need ${what}.`);
  return found;
}

/** CI need not ask, in each of its test files: a test there fails by itself on what is absent. */
const pythonRuns = (code: string, python = "python3"): boolean =>
  isComplete || !execaSync(python, ["-c", code], { reject: false }).failed;

const finds = (name: string): string =>
  `import importlib.util, sys; sys.exit(not importlib.util.find_spec('${name}'))`;

/** Whether `python3` is installed, and new enough. */
export const hasPython: boolean = pythonRuns("import sys; sys.exit(sys.version_info < (3, 10))");

/** Each value of `--python` that works here. */
export const PYTHONS: string[] = hasPython ? ["embedded", "python3"] : ["embedded"];

/** Whether that Python has pytest. */
export const hasPytest: boolean = hasPython && pythonRuns(finds("pytest"));

/** Whether some Python on PATH has numpy and pandas. */
export const hasPandas: boolean = (process.env.PATH ?? "")
  .split(delimiter)
  .some((folder) => pythonRuns(finds("pandas"), join(folder, "python3")));

const onPath = (...names: string[]): string | undefined =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** Chromium, from the setting `CHROMIUM` or else from PATH. */
export const chromiumPath: string | undefined = required(
  "Chromium",
  process.env.CHROMIUM ?? onPath("chromium", "chromium-browser"),
);

/** Firefox, from the setting `FIREFOX` or else from PATH. */
export const firefoxPath: string | undefined = required(
  "Firefox",
  process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
);
