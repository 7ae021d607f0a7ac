import { execa } from "execa";
import type { Launcher } from "../../host/child/child-command.ts";
import launch from "../../sandbox/launch.py?raw";
import { isolationOf, SANDBOX_SOURCES } from "../../sandbox/sources.ts";
import { installProgram } from "../driver/sources.ts";
import { cleanEnvironment, type Python } from "./find-python.ts";

const PROGRAM = `${installProgram({ ...SANDBOX_SOURCES, "sandbox/launch.py": launch })}
modules["sandbox/launch.py"].main()`;

/** A launcher that goes through a native Python, since Node cannot make the system calls itself. */
export function kernelLauncher(findPython: () => Promise<Python | undefined>): Launcher {
  let probed: Promise<string[]> | undefined;
  return async (command, readable) => {
    const python = process.platform === "linux" ? await findPython() : undefined;
    if (!python) return undefined;
    const wrap = (mode: string, inner: string[]): string[] => [
      ...["-I", "-S", "-B", "-c", PROGRAM, mode, String(process.pid)],
      ...[...readable, "--", ...inner],
    ];
    probed ??= probe(python, (mode) => wrap(mode, [process.execPath, "--eval", ""]));
    const mechanisms = await probed;
    if (isolationOf(mechanisms).level === "none") return undefined;
    return { command: [python.executable, ...wrap(mechanisms.join(","), command)], mechanisms };
  };
}

/** The mechanisms that take effect, if Node still starts under them: some builds read files of their own. */
async function probe(python: Python, wrap: (mode: string) => string[]): Promise<string[]> {
  const options = { env: cleanEnvironment(), extendEnv: false, reject: false, stdin: "ignore" } as const;
  const { stdout } = await execa(python.executable, wrap("probe"), options);
  const mechanisms = stdout.split(" ").filter(Boolean);
  if (mechanisms.length === 0) return [];
  const trial = await execa(python.executable, wrap(mechanisms.join(",")), options);
  return trial.failed ? [] : mechanisms;
}
