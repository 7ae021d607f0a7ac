import type { Isolation } from "../protocol.ts";
import landlock from "./landlock.py?raw";
import libc from "./libc.py?raw";
import libraries from "./libraries.py?raw";
import sandbox from "./sandbox.py?raw";
import seccomp from "./seccomp.py?raw";
import syscalls from "./syscalls.py?raw";

/** The sandbox's sources by their path under `runners/`, each after those that it imports. */
export const SANDBOX_SOURCES: Readonly<Record<string, string>> = {
  "sandbox/libc.py": libc,
  "sandbox/syscalls.py": syscalls,
  "sandbox/seccomp.py": seccomp,
  "sandbox/landlock.py": landlock,
  "sandbox/libraries.py": libraries,
  "sandbox/sandbox.py": sandbox,
};

/** It takes both Landlock and seccomp to keep every promise, so with less the level is `none`. */
export function isolationOf(mechanisms: string[]): Isolation {
  const isWhole = mechanisms.includes("landlock") && mechanisms.includes("seccomp");
  return { level: isWhole ? "kernel" : "none", mechanisms };
}
