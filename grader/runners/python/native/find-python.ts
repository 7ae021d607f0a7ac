import { existsSync } from "node:fs";
import { lstat } from "node:fs/promises";
import { delimiter, isAbsolute, join } from "node:path";
import { execa } from "execa";
import { UsageError } from "../../../support/errors.ts";

/** An installed Python that is new enough. */
export interface Python {
  /** As it was named or found. Only this knows the packages of a virtual environment. */
  command: string;
  /** The real program, past any shim. */
  executable: string;
  version: string;
  canFork: boolean;
}

const OLDEST_MINOR = 10;
/** On Windows, `py` with no Python starts to install one. */
const PROBE_SECONDS = 15;
const APPLE_STUB = "/usr/bin/python3";
const VERSIONED = ["3.14", "3.13", "3.12", "3.11", "3.10"].map((version) => `python${version}`);
const CANDIDATES =
  process.platform === "win32"
    ? ["py.exe", "python.exe", "python3.exe"]
    : ["python3", "python", ...VERSIONED];

// Python 2 runs this too, so that it can be named as too old.
const DESCRIBE = `import os, sys
path = getattr(sys, "_base_executable", sys.executable)
path = path.encode("utf-8").hex() if sys.version_info >= (3, 5) else ""
sys.stdout.write("python %d.%d.%d %d %s" % (sys.version_info[:3] + (hasattr(os, "fork"), path)))`;

const PROBE = { timeout: 1000 * PROBE_SECONDS, killSignal: "SIGKILL", reject: false } as const;
const described = new Map<string, Promise<Python | string>>();

/** The Python that the user named. */
export async function namedPython(command: string): Promise<Python> {
  const python = await describe(command);
  if (typeof python !== "string") return python;
  throw new UsageError(
    `--python ${command}: ${python}. Name a Python 3.${OLDEST_MINOR} or newer, or leave out --python.`,
  );
}

/** Each suitable Python on the PATH, in its order. */
export async function* installedPythons(): AsyncGenerator<Python> {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  for (const command of new Set(folders.flatMap((folder) => CANDIDATES.map((name) => join(folder, name))))) {
    // The Microsoft Store's Python is a kind of link that cannot be followed.
    if (!(await lstat(command).catch(() => false)) || (await opensInstallDialog(command))) continue;
    const python = await describe(command);
    if (typeof python !== "string") yield python;
  }
}

/** The first of them, if there is one. */
export const installedPython = async (): Promise<Python | undefined> =>
  (await installedPythons().next()).value;

/** All the environment that student code gets. Nothing in it is secret, and nothing can change a verdict. */
export function cleanEnvironment(): Record<string, string> {
  const { LD_LIBRARY_PATH, SYSTEMROOT } = process.env;
  return {
    PYTHONHASHSEED: "0",
    PYTHONUTF8: "1",
    LC_ALL: "C",
    TZ: "UTC",
    // Or each thread would reserve 64 MB of the memory limit.
    MALLOC_ARENA_MAX: "1",
    // Or numpy would start a thread for each core, and sum in another order on each machine.
    OMP_NUM_THREADS: "1",
    OPENBLAS_NUM_THREADS: "1",
    MPLBACKEND: "Agg",
    // Some builds cannot start without these.
    ...(LD_LIBRARY_PATH && { LD_LIBRARY_PATH }),
    ...(SYSTEMROOT && { SYSTEMROOT }),
  };
}

/** On a Mac without the developer tools, Apple's `python3` only offers to install them. */
async function opensInstallDialog(command: string): Promise<boolean> {
  if (process.platform !== "darwin" || command !== APPLE_STUB) return false;
  const { failed, stdout } = await execa("xcode-select", ["-p"], PROBE);
  return failed || !existsSync(stdout);
}

/** The Python that a command starts, or what is wrong with it. */
function describe(command: string): Promise<Python | string> {
  const key = `${command}\0${process.env.PATH}`;
  const python = described.get(key) ?? ask(command);
  described.set(key, python);
  return python;
}

async function ask(command: string): Promise<Python | string> {
  if (command === "") return "the name is empty";
  const { failed, timedOut, code, exitCode, stdout, stderr } = await execa(command, ["-I", "-S", "-"], {
    ...PROBE,
    input: DESCRIBE,
  });
  if (timedOut) return `it did not answer within ${PROBE_SECONDS} seconds`;
  if (code === "ENOENT" || code === "ENOTDIR") return "there is no such program";
  if (code === "EACCES") return "it is not a program that can be run";
  if (failed)
    return `it did not run as Python (${stderr.trim().split("\n")[0] || `exit status ${exitCode}`})`;
  const [, version, major, minor, fork, path] =
    /^python ((\d+)\.(\d+)\.\d+) ([01]) (\w*)$/.exec(stdout) ?? [];
  if (!version) return "it did not answer as Python does";
  if (Number(major) < 3 || Number(minor) < OLDEST_MINOR) return `it is Python ${version}, which is too old`;
  const executable = Buffer.from(path ?? "", "hex").toString() || command;
  return { command, executable, version, canFork: fork === "1" };
}
