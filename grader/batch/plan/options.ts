import type { Whitespace } from "../../model/assignment.ts";
import type { Judges } from "../../model/judge.ts";

/** The options of `shipshape grade`. */
export interface GradeClassOptions {
  /** A folder that is new, empty, or the output of an earlier run. */
  out: string;
  /** A bundled id or a folder. By default, the one that most students' files are for. */
  assignment?: string;
  /** How many submissions run at once. By default, one for each core, up to 8. */
  jobs?: number;
  roster?: string;
  adjustments?: string;
  /** Year first: "2031-03-04 23:59", with or without an offset. */
  due?: string;
  /** The percentage that each day begun after `due` and `grace` costs. The best attempt after it counts. */
  latePenalty?: number;
  /** Minutes after `due` that are still on time. */
  grace?: number;
  /** The maximum of the gradebook's column, to which the import files are scaled. */
  outOf?: number;
  /** Leave out the sheets and settings that the output folder remembers. */
  forget?: boolean;
  seed?: number;
  whitespace?: Whitespace;
  python?: string;
  isolation?: "auto" | "none";
  /** Stops the run, which then rejects with the signal's reason. What has finished is kept. */
  signal?: AbortSignal;
  /** Called if the run must wait for another that is writing to `out`. */
  onWait?: () => void;
  onProgress?: (done: number, total: number) => void;
}

/** The same, where there may be a sheet of adjustments for each TA. */
export interface ClassOptions extends Omit<GradeClassOptions, "adjustments"> {
  adjustments?: string | readonly string[];
  judges?: Judges;
}
