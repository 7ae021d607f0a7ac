import { existsSync } from "node:fs";
import type { Launcher } from "../../host/child/child-command.ts";
import launch from "../../sandbox/launch.py?raw";
import { SANDBOX_SOURCES } from "../../sandbox/sources.ts";
import { installProgram } from "../driver/sources.ts";
import { installedPython, type Python } from "./find-python.ts";

const PROGRAM = `${installProgram({ ...SANDBOX_SOURCES, "sandbox/launch.py": launch })}
modules["sandbox/launch.py"].main()`;

const SYSTEM_FOLDER = "/usr/bin";

function through(find: () => Promise<string | undefined>): Launcher {
  return async (command, readable) => {
    const python = await find();
    const args = ["-I", "-S", "-B", "-c", PROGRAM, String(process.pid), ...readable, "--", ...command];
    return python === undefined ? undefined : [python, ...args];
  };
}

/** Launchers to try in turn. They go through a native Python, since Node cannot make the system calls itself. */
export function kernelLaunchers(named: Python | undefined): Launcher[] {
  if (process.platform !== "linux") return [];
  if (named) return [through(async () => named.executable)];
  const found = through(async () => (await installedPython())?.executable);
  // The system's own needs no search, which is slow through a version manager.
  const system = `${SYSTEM_FOLDER}/python3`;
  const isOnPath = process.env.PATH?.split(":").includes(SYSTEM_FOLDER) && existsSync(system);
  return isOnPath ? [through(async () => system), found] : [found];
}
