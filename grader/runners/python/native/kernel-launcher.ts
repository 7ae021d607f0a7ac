import type { Launcher } from "../../host/child/child-command.ts";
import launch from "../../sandbox/launch.py?raw";
import { SANDBOX_SOURCES } from "../../sandbox/sources.ts";
import { installProgram } from "../driver/sources.ts";
import type { Python } from "./find-python.ts";

const PROGRAM = `${installProgram({ ...SANDBOX_SOURCES, "sandbox/launch.py": launch })}
modules["sandbox/launch.py"].main()`;

/** A launcher that goes through a native Python, since Node cannot make the system calls itself. */
export function kernelLauncher(findPython: () => Promise<Python | undefined>): Launcher {
  return async (command, readable) => {
    const python = process.platform === "linux" ? await findPython() : undefined;
    const args = ["-I", "-S", "-B", "-c", PROGRAM, String(process.pid), ...readable, "--", ...command];
    return python && [python.executable, ...args];
  };
}
