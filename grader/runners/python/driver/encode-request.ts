// What `core/driver.py` and `core/steps.py` read.
import type { GrowthRule } from "../../../model/judge.ts";
import { bytesOf } from "../../../support/files.ts";
import { originalOf } from "../../edited-job.ts";
import { jobBytes } from "../../host/read-answers.ts";
import type { CallsJob, Common, Edits, Job, Workspace } from "../../protocol.ts";
import { isImmutable, type Picklable, pickle } from "./pickle.ts";

const JOB = { steps: 0, calls: 1, script: 2, coverage: 3, inventory: 4, tests: 5 } as const;
const COPY = { nothing: 0, lists: 1, all: 2 } as const;

const tuple = (...items: Picklable[]): Picklable => ({ tuple: items });
const encoded = new WeakMap<Job, Uint8Array>();
const contents = new WeakMap<Job | GrowthRule, Uint8Array>();

/** A workspace as the first argument of the driver's `Driver`. */
export function encodeWorkspace({ files, provided, imports, askedFor = {}, limits }: Workspace): Uint8Array {
  const outputBytes = Math.round(limits.outputKilobytes * 1024);
  return pickle(
    tuple(
      { dict: [...files].filter(([path]) => staysInside(path)) },
      provided,
      { dict: Object.entries(imports) },
      { dict: Object.entries(askedFor) },
      tuple(limits.cpuSeconds, outputBytes, limits.valueSize, limits.valueDepth, jobBytes(limits)),
    ),
  );
}

/** The argument of `prepare_common`. */
export const encodeCommon = ({ steps = [], packages, tests }: Common): Uint8Array =>
  pickle(
    dictOf({
      steps,
      modules: packages?.modules,
      tests: tests && { dict: Object.entries(tests).map(([path, it]) => [path, bytesOf(it)]) },
    }),
  );

/** Jobs as the argument of `Driver.run`. Each job is encoded once, however many submissions get it. */
export function encodeJobs(jobs: readonly Job[]): Uint8Array {
  return pickle(jobs.map(encodeJob));
}

function staysInside(path: string): boolean {
  return !/^[/\\]|^\w:|(^|[/\\])\.\.([/\\]|$)/.test(path);
}

function encodeJob(job: Job): Uint8Array {
  const known = encoded.get(job);
  if (known) return known;
  const { kind, fresh, cpuSeconds, watch } = job;
  const watching = watch ? tuple(watch.step, watch.subject, watch.spans) : null;
  // The content stays packed until the module is loaded, since it may name members of the module's Enums.
  const content = contents.get(originalOf(job)) ?? pickle(contentOf(job));
  contents.set(originalOf(job), content);
  const edits = fresh?.edits ? editsOf(fresh.edits) : null;
  const bytes = pickle(
    tuple(JOB[kind], fresh?.file ?? null, fresh?.seed ?? 0, cpuSeconds, content, watching, edits),
  );
  encoded.set(job, bytes);
  return bytes;
}

function editsOf({ patches, laps, isCovered = false, isRough = false }: Edits): Picklable {
  const all = patches.map(({ file, from, to, text, isFunction = false }) =>
    tuple(file, from, to, text, isFunction),
  );
  return tuple({ tuple: all }, laps, isCovered, isRough);
}

function contentOf(job: Job): Picklable {
  if (job.kind === "coverage" || job.kind === "inventory") return null;
  if (job.kind === "script") {
    const { args, files, observes } = job;
    return tuple(job.code ?? null, job.stdin, dictOf({ args, files: files && dictOf(files), ...observes }));
  }
  if (job.kind === "tests") {
    const { runner, without, until, examples, allSeconds } = job;
    const seconds = {
      dict: Object.entries(job.seconds).map(([id, limit]) => [id, { float: `${limit}` }] as const),
    };
    const files = { dict: [...job.files].filter(([path]) => staysInside(path)) };
    return dictOf({
      runner,
      without,
      until,
      seconds,
      allSeconds,
      files,
      examples,
      watched: job.watch?.step ?? -1,
    });
  }
  if (job.kind === "calls") {
    const growth = job.growth ? tuple(job.growth.turns, job.growth.rules.map(encodeRule)) : null;
    return tuple(job.function, job.times, copyingFor(job), pickle(job.args), growth);
  }
  return job.statements.map(({ source }, index) => {
    const setting = job.settings?.[index];
    const needs = setting ? dictOf({ ...setting, files: setting.files && dictOf(setting.files) }) : null;
    return tuple(source, needs, !job.unchecked?.includes(index));
  });
}

function encodeRule(rule: GrowthRule): Uint8Array {
  const bytes = contents.get(rule) ?? pickle(tuple(rule.appends, rule.swaps));
  contents.set(rule, bytes);
  return bytes;
}

function dictOf(entries: Readonly<Record<string, Picklable | undefined>>): Picklable {
  return {
    dict: Object.entries(entries).flatMap(([key, item]) =>
      item === undefined ? [] : [[key, item] as const],
    ),
  };
}

/** The least that gives each repeat of a call its own arguments. Unpacking them all again is slow. */
function copyingFor({ args, times }: CallsJob): number {
  const mutable = times > 1 ? args.flat().filter((value) => !isImmutable(value)) : [];
  if (mutable.length === 0) return COPY.nothing;
  return mutable.every((value) => Array.isArray(value) && value.every(isImmutable)) ? COPY.lists : COPY.all;
}
