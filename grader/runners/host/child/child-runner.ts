import type { Answer, Job, Runner, Runtime, Session, Workspace } from "../../protocol.ts";
import { type ChildProgram, childCommand, type Launcher } from "./child-command.ts";
import { packWorkspace } from "./messages.ts";
import { type Child, type Death, startChild } from "./start-child.ts";

/** How to contain a child beyond what Node can do itself. */
export interface ChildOptions {
  launcher?: Launcher;
}

/** A child with a workspace in place. */
interface Loaded {
  child: Child;
  runtime: Runtime;
}

function deathAnswer({ how, stderr }: Death): Answer {
  const ending = /out of memory|invalid (array length|size|table size)/i.test(stderr)
    ? { reason: "memory" as const }
    : { reason: "crash" as const, detail: how };
  return { steps: [], stop: { ...ending, during: "step" } };
}

/** Runs jobs through `attempt`, which gives the child's death in place of answers that went down with it. */
async function runJobs(
  jobs: readonly Job[],
  attempt: (jobs: readonly Job[]) => Promise<Answer[] | Death>,
): Promise<Answer[]> {
  const together = await attempt(jobs);
  if (Array.isArray(together)) return together;
  // Going one job at a time finds the one that did it, if any did.
  const answers: Answer[] = [];
  for (const job of jobs) {
    const single = await attempt([job]);
    answers.push(...(Array.isArray(single) ? single : [deathAnswer(single)]));
    if (answers.at(-1)?.stop) break;
  }
  return answers;
}

/** Runs submissions in one contained child process, which starts with the first. */
export function childRunner(program: () => ChildProgram, { launcher }: ChildOptions): Runner {
  let launch: ReturnType<typeof childCommand> | undefined;
  let child: Child | undefined;
  let latest: Session | undefined;
  let isClosed = false;

  async function load(command: string[], workspace: Workspace): Promise<Loaded> {
    if (isClosed) throw new Error("The runner was closed.");
    if (!child?.isAlive()) child = startChild(command);
    const reply = await child.ask({ open: packWorkspace(workspace) });
    if ("death" in reply)
      throw new Error(`The runtime did not start (${reply.death.how}).\n${reply.death.stderr}`);
    if (!reply.runtime) throw new Error(reply.fault);
    return { child, runtime: reply.runtime };
  }

  async function open(workspace: Workspace): Promise<Session> {
    launch ??= childCommand(program(), launcher);
    const { command, isolation } = await launch;
    let loaded = await load(command, workspace);

    async function attempt(jobs: readonly Job[]): Promise<Answer[] | Death> {
      if (isClosed || latest !== session) throw new Error("The session was closed.");
      // Only a fresh job can do without the state that a dead child took with it.
      if (!loaded.child.isAlive() && jobs[0]?.fresh) loaded = await load(command, workspace);
      const reply = await loaded.child.ask({ run: jobs });
      if ("death" in reply) return reply.death;
      if (!reply.answers) throw new Error(reply.fault);
      if (reply.isStuck && reply.answers.at(-1)?.stop) await loaded.child.kill();
      return reply.answers;
    }

    const session: Session = {
      runtime: loaded.runtime,
      isolation,
      run: async (jobs) => (jobs.length === 0 ? [] : runJobs(jobs, attempt)),
      async close() {
        if (latest !== session) return;
        latest = undefined;
        const reply = await loaded.child.ask({ close: true });
        if ("isStuck" in reply && reply.isStuck) await loaded.child.kill();
      },
    };
    latest = session;
    return session;
  }

  return {
    open,
    async close() {
      isClosed = true;
      await child?.kill();
    },
  };
}
