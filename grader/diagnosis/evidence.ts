import type { RunContext } from "../engine/context.ts";
import type { Bundle } from "./bundles.ts";
import type { Run } from "./failed-cases.ts";
import type { Outline } from "./outline.ts";

/** All that is known of one graded submission. */
export interface Evidence {
  context: RunContext;
  outline: Outline;
  /** Every function that some section tests. */
  tested: string[];
  runs: Run[];
  bundles: Bundle[];
}
