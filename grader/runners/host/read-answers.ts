// Reads the lines that a driver writes, in any language. The first character of a line says what it is:
//   L[null, output, "", error]       loading printed or raised
//   R                                loaded: the steps begin
//   N   V<value>                     a step that only returned None, or a value
//   S[value, output, stdout, error]  any other step
//   W[slice, ...]                    what a watch saw
//   T{id, ...}                       a part of one test's answer
//   I[file, line, name, isUsed]      an import failed and was let pass
//   O{path: inventory}               the one step of an inventory job
//   E                                the job ended
//   X[reason, detail, frames]        the job was stopped
//   P                                the driver paused before this job

import * as v from "valibot";
import type { Limits } from "../../model/assignment.ts";
import { parsedJson } from "../../support/json.ts";
import type { Answer, Job, StepAnswer, Stop } from "../protocol.ts";
import { FRAME, FRAMES, RAISED, text, WHOLE } from "../shapes.ts";
import { BEGUN, TEST_PART } from "../test-answers.ts";
import { SLICES } from "../watch.ts";
import { isValue } from "./check-shapes.ts";

/** Why the host says that a process ended. */
export type Ending = Omit<Stop, "during">;

const GARBLED: Ending = { reason: "crash", detail: "it garbled its answers to the grader" };

const STEP = v.tuple([v.unknown(), v.string(), v.string(), v.nullable(RAISED)]);
const PROGRAM = v.tuple([
  v.number(),
  v.string(),
  v.array(v.fallback(v.nullable(v.string()), null)),
  v.array(WHOLE),
]);
const IMPORT = v.tuple([FRAME.entries.file, FRAME.entries.line, text(), WHOLE]);
const STOP = v.tuple([
  v.picklist([
    "cpu",
    "wall-clock",
    "memory",
    "output",
    "value-size",
    "value-depth",
    "input",
    "exit",
    "crash",
  ]),
  text(400),
  FRAMES,
]);

/** The most that the answers of one job may take on the wire. An escaped character takes six bytes. */
export function jobBytes(limits: Limits): number {
  return Math.ceil(2 ** 22 + 12 * 1024 * limits.outputKilobytes + 32 * limits.valueSize);
}

/**
 * Checks and reads a transcript. There are fewer answers than jobs after a `stop`, or if the driver paused.
 * If it breaks off within a job, that job is stopped by `ending`, and its process must not be used again.
 */
export function readAnswers(
  transcript: string,
  jobs: readonly Job[],
  limits: Limits,
  ending = GARBLED,
): { answers: Answer[]; isIntact: boolean } {
  const lines = transcript.split("\n");
  lines.pop();
  const answers: Answer[] = [];
  let next = 0;
  for (const job of jobs) {
    if (lines[next] === "P" || answers.at(-1)?.stop) break;
    const reader = new AnswerReader(job, limits);
    answers.push(reader.answer);
    try {
      while (!reader.isOver && next < lines.length) reader.read(lines[next++] as string);
    } catch (error) {
      if (!(error instanceof Garbled || v.isValiError(error))) throw error;
      ending = GARBLED;
    }
    if (reader.isOver) continue;
    reader.stop(ending);
    return { answers, isIntact: false };
  }
  return { answers, isIntact: true };
}

class Garbled extends Error {}

function insist(condition: unknown): asserts condition {
  if (!condition) throw new Garbled();
}

// A judge's thousands of answers are the same few hundred lines, for every submission.
const knownSteps = new WeakMap<Limits, Map<string, StepAnswer>>();
const LONGEST_KNOWN_LINE = 60;
const MOST_KNOWN_LINES = 5000;

class AnswerReader {
  readonly answer: Answer = { steps: [] };
  isOver = false;
  private readonly job: Job;
  private readonly limits: Limits;
  private readonly stepCount: number;
  private readonly known: Map<string, StepAnswer>;
  private isReady = false;
  private printed = 0;

  constructor(job: Job, limits: Limits) {
    this.job = job;
    this.limits = limits;
    this.known = knownSteps.get(limits) ?? new Map();
    knownSteps.set(limits, this.known);
    if (job.kind === "steps") this.stepCount = job.statements.length;
    else if (job.kind === "tests") this.stepCount = 0;
    else this.stepCount = job.kind === "calls" ? job.args.length * job.times * (job.growth?.turns ?? 1) : 1;
  }

  read(line: string): void {
    const { answer, job } = this;
    const known = line.length <= LONGEST_KNOWN_LINE && this.known.get(line);
    const [mark, data] = [line[0], known || line.length < 2 ? null : parsedJson(line.slice(1))];
    if (known) this.add(known);
    else if (mark === "N") this.add({});
    else if (mark === "V") this.add(this.returned(line, data));
    else if (mark === "S") this.add(this.stepOf(data));
    else if (mark === "L" && !this.isReady && !answer.load)
      [answer.load, this.printed] = [this.stepOf(data), 0];
    else if (mark === "R" && !this.isReady && !answer.load?.error) this.isReady = true;
    else if (mark === "E" && (this.isComplete() || this.isBetweenTurns())) this.isOver = true;
    else if (mark === "W" && job.watch) answer.slices = v.parse(SLICES, data);
    else if (mark === "T" && job.kind === "tests") this.readTest(data);
    else if (mark === "O" && job.kind === "inventory" && data) {
      answer.inventories = data as Answer["inventories"];
      this.add({});
    } else if (mark === "I") {
      const [file, line, name, isUsed] = v.parse(IMPORT, data);
      answer.missingImports ??= [];
      answer.missingImports.push({ file, line, name, isUsed: isUsed === 1 });
    } else {
      insist(mark === "X");
      const [reason, detail, frames] = v.parse(STOP, data);
      this.stop({ reason, ...(detail && { detail }), ...(frames.length > 0 && { frames }) });
    }
  }

  stop(ending: Ending): void {
    const isLoading = !this.isReady && this.job.fresh !== undefined && this.job.kind !== "script";
    const isLeftWaiting = this.job.kind === "script" && ending.reason === "input";
    // Killed between the last step and the job's end: that step is the one at fault.
    if (this.isComplete() && !isLeftWaiting) this.answer.steps.pop();
    this.answer.stop = { ...ending, during: isLoading ? "load" : "step" };
    this.isOver = true;
  }

  private isComplete(): boolean {
    const { load, steps } = this.answer;
    if (!this.isReady) return load?.error !== undefined;
    return (
      steps.length === this.stepCount || (this.job.kind === "calls" && steps.at(-1)?.error !== undefined)
    );
  }

  private isBetweenTurns(): boolean {
    const { job, answer } = this;
    if (job.kind !== "calls" || !job.growth) return false;
    return answer.steps.length > 0 && answer.steps.length % job.args.length === 0;
  }

  private add(step: StepAnswer): void {
    insist(this.isReady && !this.isComplete());
    if (this.job.kind === "script" && step.value !== undefined) {
      const [status, stderr, written, reads] = v.parse(PROGRAM, step.value);
      step = { ...step, value: undefined, program: { status, stderr, written, reads } };
    }
    this.answer.steps.push(step);
  }

  private returned(line: string, value: unknown): StepAnswer {
    insist(value !== undefined && isValue(value, this.limits));
    const step = Object.freeze({ value });
    if (this.known.size >= MOST_KNOWN_LINES) this.known.clear();
    // A copy of the line, since a slice keeps its whole transcript alive.
    if (line.length <= LONGEST_KNOWN_LINE) this.known.set(JSON.parse(JSON.stringify(line)), step);
    return step;
  }

  private stepOf(data: unknown): StepAnswer {
    const [value, output, stdout, error] = v.parse(STEP, data);
    this.printed += output.length;
    insist(isValue(value, this.limits) && this.printed <= this.limits.outputKilobytes * 1024 + 1);
    const step: StepAnswer = {};
    if (value !== null) step.value = value;
    if (output) step.output = output;
    if (stdout === "closed" || stdout === "replaced") step.stdout = stdout;
    if (error) step.error = error;
    return step;
  }

  private readTest(data: unknown): void {
    const part = v.parse(TEST_PART, data);
    this.answer.tests ??= [];
    const known = this.answer.tests.findLast(({ id }) => id === part.id);
    // A verdict stands once it is given.
    insist(part.id !== undefined && !known?.status);
    if (known) Object.assign(known, part);
    else this.answer.tests.push({ ...BEGUN, ...part });
  }
}
