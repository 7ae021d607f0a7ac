// Students write for the Python that they have, which is often newer than the instructor's.
import { sinceFresh } from "../host/session.ts";
import type { Answer, Job, Raised, Runner, Session, Workspace } from "../protocol.ts";
import { isNewModule, mayLackFeature } from "./newer-features.ts";

/** A submission whose errors were the same on both Pythons this often is not tried again. */
const MOST_TRIES = 6;

/** An error that a newer Python might not raise. */
interface Obstacle {
  error: Raised;
  /** Absent if it came while loading. */
  step?: number;
}

const isSyntaxError = ({ type }: Raised): boolean => type === "SyntaxError";

function obstacleIn({ load, steps }: Answer, job: Job, workspace: Workspace): Obstacle | undefined {
  const step = load?.error
    ? undefined
    : steps.findIndex(({ error }) => error && mayBeOfAge(error, job, workspace));
  const error = step === undefined ? load?.error : steps[step]?.error;
  if (!error || /^(Indentation|Tab)Error$/.test(error.type)) return undefined;
  return error.type !== "ModuleNotFoundError" || isNewModule(error) ? { error, step } : undefined;
}

/** A script's one step holds its loading too, where an annotation may name a class that comes later. */
function mayBeOfAge(error: Raised, { kind }: Job, workspace: Workspace): boolean {
  const isLoading = kind === "script" && /^(Name|Type)Error$/.test(error.type);
  return isLoading || isSyntaxError(error) || mayLackFeature(error, workspace);
}

/** Whether the newer Python got past the obstacle. A true mistake further on is then the one to report. */
function isPassed({ error, step }: Obstacle, { load, steps }: Answer): boolean {
  const newer = step === undefined ? load?.error : (load?.error ?? steps[step]?.error);
  if (!newer) return step === undefined || step < steps.length || isSyntaxError(error);
  const isNewerSyntax = [newer.type, ...(newer.bases ?? [])].includes("SyntaxError");
  if (isSyntaxError(error) !== isNewerSyntax) return isSyntaxError(error);
  const [before, after] = [error.frames.at(-1), newer.frames.at(-1)];
  // Versions differ by a line over where one and the same mistake stands.
  return before !== undefined && before.file === after?.file && after.line > before.line + 1;
}

/** A runner that moves a submission to the newer Python once that gets past an error of the installed one. */
export function withNewerPython(installed: Runner, openNewer: () => Promise<Runner>): Runner {
  let newer: Promise<Runner> | undefined;
  let isClosed = false;
  async function openOnNewer(workspace: Workspace): Promise<Session> {
    if (isClosed) throw new Error("The runner was closed.");
    newer ??= openNewer();
    return (await newer).open(workspace);
  }
  return {
    open: async (workspace) =>
      movable(await installed.open(workspace), workspace, () => openOnNewer(workspace)),
    async close() {
      isClosed = true;
      await Promise.all([installed.close(), newer?.then((runner) => runner.close())]);
    },
  };
}

function movable(older: Session, workspace: Workspace, openNewer: () => Promise<Session>): Session {
  let session = older;
  let history: Job[] = [];
  const tried = new Set<string>();
  /** An outline is made again where the session moves to, before any code runs there, and kept for the next to ask. */
  let outline: { job: Job; newer?: Answer } | undefined;

  /** The answer to the last of the jobs, if it is better on the newer Python. The session has then moved. */
  async function move(
    jobs: readonly Job[],
    isBetter: (answer: Answer) => boolean,
  ): Promise<Answer | undefined> {
    const newer = await openNewer();
    if (outline) [outline.newer] = await newer.run([outline.job]);
    const answer = (await newer.run(jobs))[jobs.length - 1];
    const hasMoved = answer !== undefined && isBetter(answer);
    await (hasMoved ? older : newer).close();
    if (hasMoved) session = newer;
    return hasMoved ? answer : undefined;
  }

  function testFor(answer: Answer, job: Job): ((newer: Answer) => boolean) | undefined {
    const obstacle = obstacleIn(answer, job, workspace);
    const key = JSON.stringify([obstacle?.error.message, obstacle?.error.frames.at(-1)]);
    if (!obstacle || tried.has(key) || tried.size >= MOST_TRIES) return undefined;
    tried.add(key);
    return (newer) => isPassed(obstacle, newer);
  }

  async function run(jobs: readonly Job[]): Promise<Answer[]> {
    const [first] = jobs;
    if (first?.kind === "outline" && session !== older && outline?.newer) return [outline.newer];
    if (first?.kind === "outline") outline = { job: first };
    const answers = await session.run(jobs);
    if (session !== older) return answers;
    for (const [index, job] of jobs.slice(0, answers.length).entries()) {
      history = sinceFresh(history, [job]);
      // An edit that is only being tried out says nothing about the student's Python.
      const isBetter = history[0]?.fresh?.rehearsal ? undefined : testFor(answers[index] as Answer, job);
      const better = isBetter && (await move(history, isBetter));
      if (better)
        return [...answers.slice(0, index), better, ...(better.stop ? [] : await run(jobs.slice(index + 1)))];
    }
    return answers;
  }

  return {
    get runtime() {
      return session.runtime;
    },
    get isolation() {
      return session.isolation;
    },
    get outgrown() {
      return session === older ? undefined : older.runtime;
    },
    run,
    close: () => session.close(),
  };
}
