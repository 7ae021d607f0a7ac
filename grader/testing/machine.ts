// What this machine has, so that tests can skip what it lacks. CI has all of it, and skips nothing.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execaSync } from "execa";

function required<Found>(what: string, found: Found): Found {
  if (!found && process.env.SHIPSHAPE_TEST_EVERYTHING) throw new Error(`These tests need ${what}.`);
  return found;
}

const pythonRuns = (code: string, python = "python3"): boolean =>
  !execaSync(python, ["-c", code], { reject: false }).failed;

/** Whether `python3` is installed, and new enough. */
export const hasPython: boolean = required(
  "Python",
  pythonRuns("import sys; sys.exit(sys.version_info < (3, 10))"),
);

/** Each value of `--python` that works here. */
export const PYTHONS: string[] = hasPython ? ["embedded", "python3"] : ["embedded"];

/** Whether that Python has pytest. */
export const hasPytest: boolean = required(
  "pytest",
  hasPython && pythonRuns("import importlib.util, sys; sys.exit(not importlib.util.find_spec('pytest'))"),
);

/** Whether some Python on PATH has numpy and pandas. */
export const hasPandas: boolean = required(
  "numpy and pandas",
  (process.env.PATH ?? "").split(delimiter).some((folder) => {
    const code = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pandas'))";
    return existsSync(join(folder, "python3")) && pythonRuns(code, join(folder, "python3"));
  }),
);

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
