import type { Workspace } from "../../protocol.ts";

/** The folder that a submission seems to be in. */
export const ROOT = "/submission/";

/** What a module function is called with. */
export const MODULE_PARAMETERS = "exports, require, module, __filename, __dirname, __importMeta, __declare";

/** A workspace, with the paths of its files in place of their contents. */
export type Setting = Omit<Workspace, "files"> & { paths: string[]; jobBytes: number };

/** Why a file does not compile. */
export interface Unparsable {
  message: string;
  line: number;
}

/** All that the driver's realm can ask of its thread. Only text and other realms' objects come back. */
export interface Host {
  /** A `Setting` as JSON. */
  setting: string;
  /** Takes a line of the transcript, or the CPU seconds allowed from now on. */
  report(report: string | number): void;
  /** Has the thread ended. */
  halt(): void;
  read(path: string): string;
  /** Makes the realm that `instantiate` and `settlePromises` use from then on. */
  newRealm(): typeof globalThis;
  /** A file's module function, or an `Unparsable` as JSON. */
  instantiate(path: string): ((...args: unknown[]) => unknown) | string;
  settlePromises(): void;
  serve(run: (jobs: string) => void): void;
}

/** Calls the host. A call that overflows the stack there throws the host's error, which must go no further. */
export function guarded<Result>(call: () => Result): Result {
  try {
    return call();
  } catch {
    throw new RangeError("Maximum call stack size exceeded");
  }
}
