import type { Slack } from "../../host/thread/thread.ts";
import { CPU_SCALE } from "./machine/clock.ts";

/** Python stops itself at its limits. Its thread is ended only beyond them: in a long loop inside C, say. */
export const EMBEDDED_SLACK: Slack = { scale: CPU_SCALE, seconds: 0.25, megabytes: 192 };
