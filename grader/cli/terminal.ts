import type { Result } from "../model/result.ts";
import { scoreText } from "../reports/digest/scores.ts";

/** Whether to colour what goes to a stream: on a terminal unless `NO_COLOR` is set, in a pipe only by `FORCE_COLOR`. */
export function wantsColor(stream: { isTTY?: boolean }, env: NodeJS.ProcessEnv = process.env): boolean {
  if (env.NO_COLOR) return false;
  if (env.FORCE_COLOR) return env.FORCE_COLOR !== "0" && env.FORCE_COLOR !== "false";
  return stream.isTTY === true && env.TERM !== "dumb";
}

/** Lines that follow a report: this note, and then the prompt or what `--watch` says. */
const LINES_BELOW = 4;

/** What to say under a report that is taller than the terminal, of which a reader sees only the end. */
export function scrollNote(result: Result, report: string, rows: number | undefined): string {
  if (!rows || report.split("\n").length + LINES_BELOW <= rows) return "";
  return `Score: ${scoreText(result)}. Scroll up for the start of the report.\n`;
}
