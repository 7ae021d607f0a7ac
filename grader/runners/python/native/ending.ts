import type { Frame, Workspace } from "../../protocol.ts";
import type { Ending } from "../driver/read-answers.ts";
import type { Reply } from "./backend.ts";

const MOST_FRAMES = 20;

/** Why a process broke off its answers. */
export function endingOf(reply: Reply, workspace: Workspace): Ending {
  const frames = framesIn(reply.dump ?? "", workspace);
  const where = frames.length > 0 ? { frames } : {};
  if (reply.overrun) return { reason: reply.overrun, ...where };
  if (reply.signal === "SIGPROF") return { reason: "cpu", ...where };
  if (reply.signal) return { reason: "crash", detail: reply.signal, ...where };
  if (reply.exitCode !== undefined) return { reason: "exit", detail: `os._exit(${reply.exitCode})` };
  return { reason: "crash", detail: "it stopped answering the grader" };
}

/** The student's own frames in what `faulthandler` wrote, which lists the innermost first. */
function framesIn(dump: string, { files, provided }: Workspace): Frame[] {
  return [...dump.matchAll(/^ {2}File "(.*)", line ([1-9]\d{0,8}) in (.{1,200})$/gm)]
    .map(([, file = "", line, name = ""]) => ({
      file: unescaped(file),
      line: Number(line),
      function: unescaped(name),
    }))
    .filter(({ file }) => files.has(file) && !provided.includes(file))
    .slice(0, MOST_FRAMES)
    .reverse();
}

function unescaped(text: string): string {
  return text.replaceAll(/\\(x[\da-f]{2}|u[\da-f]{4})/g, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code.slice(1), 16)),
  );
}
