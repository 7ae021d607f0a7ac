// What a runner reports about a run, and a result keeps.

/** What ran a submission. */
export interface Runtime {
  name: "python" | "embedded-python" | "node";
  version: string;
  /** The version of each package that the code could import. */
  packages?: Record<string, string>;
}

/** The containment that was really in force. */
export interface Isolation {
  /** `kernel`: the operating system enforces it. `runtime`: Node or the browser does. */
  level: "kernel" | "runtime" | "none";
  /** For example "landlock", "seccomp", "node-permissions". */
  mechanisms: string[];
}

/** A line in one of the student's files. */
export interface Frame {
  file: string;
  line: number;
  /** "<module>" at the top level. */
  function?: string;
}

/** Why a job was cut short. `except:` in the student's code cannot prevent any of these. */
export interface Stop {
  reason:
    | "cpu"
    | "wall-clock"
    | "memory"
    | "output"
    | "value-size"
    | "value-depth"
    | "input"
    | "exit"
    | "crash";
  during: "load" | "step";
  /** A few words that complete the reason: "SIGSEGV", "sys.exit(0)", "it contains itself". */
  detail?: string;
  /** Where the student's code was, if that is known. */
  frames?: Frame[];
}
