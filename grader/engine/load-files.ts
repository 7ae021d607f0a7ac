import type { Failure } from "../model/failure.ts";
import type { Job, MissingImport } from "../runners/protocol.ts";
import type { RunContext } from "./context.ts";
import { explainLoad, explainMissingFile } from "./explain/load.ts";
import { moduleOf, reused } from "./jobs.ts";

/** What came of importing one of the assignment's files. */
export interface Loaded {
  failure?: Failure;
  output?: string;
  missingImports?: MissingImport[];
}

/** Imports each file once before any case, so that a file that cannot load costs one try and has one explanation. */
export async function loadFiles(context: RunContext): Promise<Map<string, Loaded>> {
  const loaded = new Map<string, Loaded>();
  for (const file of context.assignment.files) loaded.set(file, await loadFile(context, file));
  return loaded;
}

async function loadFile(context: RunContext, file: string): Promise<Loaded> {
  if (!(file in context.submission.modules)) return { failure: explainMissingFile(context, file) };
  // A test imports the file in its own way, as with typed input.
  const cases = context.assignment.sections.flatMap((section) =>
    section.file === file ? section.cases : [],
  );
  if (cases.length > 0 && cases.every(({ kind }) => kind === "test")) return {};
  const [answer] = await context.session.run([probeOf(context, moduleOf(context, file))]);
  if (!answer) throw new Error(`The runner gave no answer when asked to load ${file}.`);
  const { output } = answer.load ?? {};
  return {
    failure: explainLoad(context, file, answer),
    output,
    missingImports: answer.missingImports,
  };
}

function probeOf({ assignment: { limits }, seed }: RunContext, file: string): Job {
  const probe: Job = { kind: "steps", fresh: { file, seed }, statements: [], cpuSeconds: limits.cpuSeconds };
  return reused(limits, [file, seed], () => probe);
}
