// Reads the lines that a driver writes, in any language. The first character of a line says what it is:
//   L[null, output, "", error]       loading printed or raised
//   R                                loaded: the steps begin
//   N   V<value>                     a step that only returned None, or a value
//   S[value, output, stdout, error]  any other step
//   W[slice, ...]                    what a watch saw
//   T{id, ...}                       a part of one test's answer
//   I[file, line, name, isUsed]      an import failed and was let pass
//   O{path: inventory}                 the one step of an inventory job
//   E                                the job ended
//   X[reason, detail, frames]        the job was stopped
//   P                                the driver paused before this job

import type { Limits } from "../../model/assignment.ts";
import { parsedJson } from "../../support/json.ts";
import type { Answer, Job, StepAnswer, Stop } from "../protocol.ts";
import { isFrames, isRaised, isSlices, isTestPart, isValue, programAnswerOf } from "./check-shapes.ts";

/** Why the host says that a process ended. */
export type Ending = Omit<Stop, "during">;

/** What a transcript held. */
export interface Reading {
  /** Fewer than the jobs if the last has a `stop`, or if the driver paused. */
  answers: Answer[];
  /** False if the transcript was cut short or made no sense, so that its process must not be used again. */
  isIntact: boolean;
}

const GARBLED: Ending = { reason: "crash", detail: "it garbled its answers to the grader" };
const DRIVER_STOPS = [
  "cpu",
  "wall-clock",
  "memory",
  "output",
  "value-size",
  "value-depth",
  "input",
  "exit",
] as const;

/** The most that the answers of one job may take on the wire. An escaped character takes six bytes. */
export function jobBytes(limits: Limits): number {
  return Math.ceil(2 ** 22 + 12 * 1024 * limits.outputKilobytes + 32 * limits.valueSize);
}

/** Checks and reads a transcript. If it breaks off within a job, that job is stopped by `ending`. */
export function readAnswers(text: string, jobs: readonly Job[], limits: Limits, ending = GARBLED): Reading {
  const lines = text.split("\n");
  lines.pop();
  const answers: Answer[] = [];
  let next = 0;
  for (const job of jobs) {
    if (lines[next] === "P") break;
    const reader = new AnswerReader(job, limits);
    let progress: Progress = "more";
    while (progress === "more" && next < lines.length) progress = reader.read(lines[next++] ?? "");
    answers.push(reader.answer);
    if (progress === "stopped") break;
    if (progress !== "ended") {
      reader.stop(progress === "garbled" ? GARBLED : ending);
      return { answers, isIntact: false };
    }
  }
  return { answers, isIntact: true };
}

type Progress = "more" | "ended" | "stopped" | "garbled";

// A judge's thousands of answers are the same few hundred lines, for every submission.
const knownSteps = new WeakMap<Limits, Map<string, StepAnswer>>();
const LONGEST_KNOWN_LINE = 60;
const MOST_KNOWN_LINES = 5000;

class AnswerReader {
  readonly answer: Answer = { steps: [] };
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

  read(line: string): Progress {
    const known = line.length <= LONGEST_KNOWN_LINE && this.known.get(line);
    if (known) return this.add(known);
    const data = line.length > 1 ? parsedJson(line.slice(1)) : null;
    switch (line[0]) {
      case "N":
        return this.add({});
      case "V":
        if (data === undefined || !isValue(data, this.limits)) return "garbled";
        return this.add(this.remembered(line, { value: data }));
      case "S":
        return this.add(this.stepOf(data));
      case "L":
        if (this.isReady || this.answer.load) return "garbled";
        this.answer.load = this.stepOf(data);
        this.printed = 0;
        return this.answer.load ? "more" : "garbled";
      case "R":
        if (this.isReady || this.answer.load?.error) return "garbled";
        this.isReady = true;
        return "more";
      case "W":
        if (!this.job.watch || !isSlices(data)) return "garbled";
        this.answer.slices = data;
        return "more";
      case "T":
        return this.readTest(data);
      case "I":
        return this.readMissingImport(data);
      case "O":
        if (this.job.kind !== "inventory" || !data) return "garbled";
        this.answer.inventories = data as Answer["inventories"];
        return this.add({});
      case "E":
        return this.isComplete() || this.isBetweenTurns() ? "ended" : "garbled";
      default:
        return line[0] === "X" ? this.readStop(data) : "garbled";
    }
  }

  stop(ending: Ending): void {
    const isLoading = !this.isReady && this.job.fresh !== undefined && this.job.kind !== "script";
    const isLeftWaiting = this.job.kind === "script" && ending.reason === "input";
    // Killed between the last step and the job's end: that step is the one at fault.
    if (this.isComplete() && !isLeftWaiting) this.answer.steps.pop();
    this.answer.stop = { ...ending, during: isLoading ? "load" : "step" };
  }

  private remembered(line: string, step: StepAnswer): StepAnswer {
    if (line.length > LONGEST_KNOWN_LINE) return step;
    if (this.known.size >= MOST_KNOWN_LINES) this.known.clear();
    // A copy of the line, since a slice keeps its whole transcript alive.
    this.known.set(JSON.parse(JSON.stringify(line)), Object.freeze(step));
    return step;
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

  private add(step: StepAnswer | undefined): Progress {
    if (!step || !this.isReady || this.isComplete()) return "garbled";
    if (this.job.kind !== "script" || step.value === undefined) this.answer.steps.push(step);
    else this.answer.steps.push({ ...step, value: undefined, program: programAnswerOf(step.value) });
    return "more";
  }

  private stepOf(data: unknown): StepAnswer | undefined {
    if (!Array.isArray(data) || data.length !== 4) return undefined;
    const [value, output, stdout, error]: unknown[] = data;
    if (!isValue(value, this.limits) || typeof output !== "string") return undefined;
    this.printed += output.length;
    if (this.printed > this.limits.outputKilobytes * 1024 + 1) return undefined;
    const step: StepAnswer = {};
    if (value !== null) step.value = value;
    if (output) step.output = output;
    if (stdout === "closed" || stdout === "replaced") step.stdout = stdout;
    if (isRaised(error)) step.error = error;
    else if (error !== null) return undefined;
    return step;
  }

  private readTest(data: unknown): Progress {
    if (this.job.kind !== "tests" || !isTestPart(data)) return "garbled";
    this.answer.tests ??= [];
    const known = this.answer.tests.findLast(({ id }) => id === data.id);
    // A verdict stands once it is given.
    if (known?.status) return "garbled";
    if (known) Object.assign(known, data);
    else this.answer.tests.push({ calls: [], programs: [], checks: 0, step: -1, ...data });
    return "more";
  }

  private readMissingImport(data: unknown): Progress {
    const [file, line, name, isUsed]: unknown[] = Array.isArray(data) ? data : [];
    const places = [{ file, line, function: name }];
    if (!isFrames(places) || typeof name !== "string") return "garbled";
    this.answer.missingImports ??= [];
    this.answer.missingImports.push({ file: String(file), line: Number(line), name, isUsed: isUsed === 1 });
    return "more";
  }

  private readStop(data: unknown): Progress {
    const [given, detail, frames]: unknown[] = Array.isArray(data) ? data : [];
    const reason = DRIVER_STOPS.find((name) => name === given);
    if (!reason || typeof detail !== "string" || detail.length > 400 || !isFrames(frames)) return "garbled";
    this.stop({ reason, ...(detail && { detail }), ...(frames.length > 0 && { frames }) });
    return "stopped";
  }
}
