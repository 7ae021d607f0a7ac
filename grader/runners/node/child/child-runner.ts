import type { Answer, Job, Runner, Runtime, Session, Workspace } from "../../protocol.ts";
import { type ChildProgram, childCommand, type Launcher } from "./child-command.ts";
import { type Child, type Death, startChild } from "./start-child.ts";
import { packWorkspace } from "./wire.ts";

/** How to contain a child beyond what Node can do itself. */
export interface ChildOptions {
  launcher?: Launcher;
}

function deathAnswer({ how, stderr }: Death): Answer {
  const cause = /out of memory|invalid (array length|size|table size)/i.test(stderr)
    ? { reason: "memory" as const }
    : { reason: "crash" as const, detail: how };
  return { steps: [], stop: { ...cause, during: "step" } };
}

/** Runs submissions in one contained child process, which starts with the first. */
export function childRunner(program: () => ChildProgram, { launcher }: ChildOptions): Runner {
  let launch: ReturnType<typeof childCommand> | undefined;
  let child: Child | undefined;

  async function open(workspace: Workspace): Promise<Session> {
    launch ??= childCommand(program(), launcher);
    const { command, isolation } = await launch;

    async function load(): Promise<[Child, Runtime]> {
      if (!child?.isAlive()) child = startChild(command);
      const reply = await child.ask({ open: packWorkspace(workspace) });
      if ("death" in reply)
        throw new Error(`The runtime did not start (${reply.death.how}).\n${reply.death.stderr}`);
      if (!reply.runtime) throw new Error(reply.fault);
      return [child, reply.runtime];
    }

    let [current, runtime] = await load();

    async function attempt(jobs: readonly Job[]): Promise<Answer[] | Death> {
      if (!current.isAlive()) [current] = await load();
      const reply = await current.ask({ run: jobs });
      if ("death" in reply) return reply.death;
      if (reply.isStuck) await current.kill();
      if (!reply.answers) throw new Error(reply.fault);
      return reply.answers;
    }

    async function run(jobs: readonly Job[]): Promise<Answer[]> {
      const outcome = await attempt(jobs);
      if (Array.isArray(outcome)) return outcome;
      if (!jobs[0]?.fresh) return [deathAnswer(outcome)];
      // The answers went down with the child. Going one job at a time finds the one that did it, if any did.
      const answers: Answer[] = [];
      for (const job of jobs) {
        const single = await attempt([job]);
        answers.push(...(Array.isArray(single) ? single : [deathAnswer(single)]));
        if (answers.at(-1)?.stop) break;
      }
      return answers;
    }

    return { runtime, isolation, run, close: async () => void (await current.ask({ close: true })) };
  }

  return { open, close: async () => child?.kill() };
}
