import { builtFile } from "../../../support/paths.ts";
import { CHILD_PROGRAM } from "../built-programs.ts";
import type { ChildSettings } from "./messages.ts";
import { permissiblePath } from "./permissible-path.ts";

/**
 * Puts a command under the kernel's sandbox, with only `readable` to read. Gives nothing where there is none.
 * The command then gets the mechanisms that took effect as further arguments.
 */
export type Launcher = (command: string[], readable: string[]) => Promise<string[] | undefined>;

/** What the threads of a child run. */
export interface ChildProgram {
  program: string;
  /** The only other files that they may read, by the name under which they are told of each. */
  files: Record<string, string>;
  margin: ChildSettings["margin"];
  /** A layer of containment that the program adds. */
  mechanism?: string;
  /** Further flags for V8. */
  tuning?: string[];
}

const PERMISSION_FLAG = process.allowedNodeEnvironmentFlags.has("--permission")
  ? "--permission"
  : "--experimental-permission";

/** The command that starts a child, the files that it reads, and what contains it. */
export function childCommand({ program, files, margin, mechanism, tuning = [] }: ChildProgram): {
  command: string[];
  readable: string[];
  mechanisms: string[];
} {
  const main = permissiblePath(builtFile(CHILD_PROGRAM));
  const threadProgram = permissiblePath(program);
  const data = Object.fromEntries(Object.entries(files).map(([name, path]) => [name, permissiblePath(path)]));
  const readable = [main, threadProgram, ...Object.values(data)];
  const common = [PERMISSION_FLAG, ...readable.map((path) => `--allow-fs-read=${path}`), "--no-warnings"];
  // From Node 22, a thread may read all of the current folder, taken for its entry point, unless it is interactive.
  const flags = [...common, "--interactive", "--experimental-vm-modules", "--frozen-intrinsics"];
  const settings: ChildSettings = { program: threadProgram, data, flags, margin };
  const command = [
    process.execPath,
    ...common,
    "--allow-worker",
    "--disallow-code-generation-from-strings",
    "--v8-pool-size=1",
    ...tuning,
    main,
    JSON.stringify(settings),
  ];
  const mechanisms = [...(mechanism ? [mechanism] : []), "realm", "node-permissions"];
  return { command, readable, mechanisms };
}
