// Cases that an assignment does not have: its own with other inputs, and with the model solution's answers.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { TimeBudget } from "../engine/budget.ts";
import { DEFAULT_SEED, fullLimit, type RunContext, seedOf, type Trial } from "../engine/context.ts";
import { answeredAgain, type Recordable } from "../engine/recording/answers.ts";
import { runTrials } from "../engine/run-case.ts";
import { workspaceOf } from "../engine/workspace.ts";
import type { Assignment, FreshCases, Section, Solved } from "../model/assignment.ts";
import { publicPart } from "../model/public-part.ts";
import { showValue } from "../model/show-value.ts";
import { waysOf } from "../model/ways.ts";
import { withEdits } from "../runners/edited-job.ts";
import type { Runner, Session } from "../runners/protocol.ts";
import { toText } from "../support/files.ts";
import { optionsIn, originsIn } from "./choices.ts";
import { inputsOf, withInputs } from "./inputs.ts";

/** An assignment's sections share these. */
const FRESH_CASES = 100;
/** Draws for each case that is wanted, as some come up twice and the model solution refuses others. */
const DRAWS = 5;
const MOST_CHANGES = 4;
/** Of a case's CPU time. An input that takes the model solution longer is too large for a beginner's code. */
const CPU_SHARE = 1 / 25;
/** A case is given up once the model solution has refused this many variations of it, and answered none. */
const MOST_REFUSALS = 4;
/** A longer case is slow to vary, and swells a pack. */
const MOST_CHARACTERS = 6000;

const made = new WeakMap<() => Solved, Promise<FreshCases>>();

/** The cases that mends are tried on. They are made once, from the public cases alone, and none repeats a hidden one. */
export async function freshCasesOf(
  { fresh, solved, mends }: Assignment,
  runner: Runner,
): Promise<FreshCases> {
  if (!solved || mends === "off") return fresh ?? {};
  const cases = made.get(solved) ?? makeFreshCases(solved(), runner, DEFAULT_SEED, FRESH_CASES);
  made.set(solved, cases);
  cases.catch(() => made.delete(solved));
  return cases;
}

/** About `count` cases for the whole assignment. */
export async function makeFreshCases(
  { assignment: whole, submission }: Solved,
  runner: Runner,
  seed: number,
  count: number,
): Promise<FreshCases> {
  const assignment = publicPart(whole);
  const isShort = (origin: Recordable): boolean => textsOf(origin).join("").length <= MOST_CHARACTERS;
  const sections = assignment.sections.filter((section) => originsIn(section).some(isShort));
  if (sections.length === 0) return {};
  const shown = new Set(recordablesOf(assignment).flatMap(textsOf));
  const secrets = new Set(
    recordablesOf(whole)
      .flatMap(textsOf)
      .filter((text) => !shown.has(text)),
  );
  const isRandom = [...submission.files.values()].some((bytes) => toText(bytes).includes("random"));
  const session = await runner.open(workspaceOf(assignment, submission));
  try {
    const model = { assignment, submission, session: roughly(session), seed: DEFAULT_SEED };
    const fresh: FreshCases = {};
    for (const section of sections) {
      const origins = originsIn(section).filter(isShort).map(forPython);
      // A first import can take longer than a fresh case may.
      await runTrials(model, trialsOf(model, section, origins));
      fresh[section.id] = await newCases(model, section, origins, {
        seed,
        count: Math.ceil(count / sections.length),
        isFit: async (one) =>
          !textsOf(one).some((text) => secrets.has(text)) && (!isRandom || isSteady(model, section, one)),
      });
    }
    return fresh;
  } finally {
    await session.close();
  }
}

/** Up to `count` variations of `origins`, whose inputs differ from each other's and from those of every existing case. */
export async function newCases(
  model: RunContext,
  section: Section,
  origins: readonly Recordable[],
  { seed, count, isFit }: { seed: number; count: number; isFit(testCase: Recordable): Promise<boolean> },
): Promise<Recordable[]> {
  const random = xoroshiro128plus(seedOf(`${seed}/${section.id}`));
  const below = (limit: number): number => uniformInt(random, 0, Math.max(0, limit - 1));
  const optionsOf = optionsIn(model.assignment);
  const changed = (testCase: Recordable): Recordable => {
    const chosen = below(inputsOf(testCase).length);
    let index = 0;
    return withInputs(testCase, (input) => {
      const options = index++ === chosen ? optionsOf(input, "near") : [];
      return options.length > 0 ? options[below(options.length)] : undefined;
    });
  };
  const known = new Set(recordablesOf(model.assignment).map((one) => questionsOf(one).join("\n")));
  const cases: Recordable[] = [];
  const refusals = new Map<Recordable, number>();
  for (let draw = 0; draw < count * DRAWS && cases.length < count && origins.length > 0; draw += 1) {
    const origin = origins[below(origins.length)] as Recordable;
    if (refusals.get(origin) === MOST_REFUSALS) continue;
    const varied = Array.from({ length: 1 + below(MOST_CHANGES) }).reduce(changed, origin);
    if (known.size === known.add(questionsOf(varied).join("\n")).size) continue;
    const cpuSeconds = fullLimit(model.assignment, origin) * CPU_SHARE;
    const answered = await answeredAgain(model, section, { ...varied, cpuSeconds });
    refusals.set(origin, answered ? -Infinity : (refusals.get(origin) ?? 0) + 1);
    const testCase = answered && {
      ...answered,
      name: `${origin.name}, varied`,
      cpuSeconds: origin.cpuSeconds,
    };
    if (testCase && (await isFit(testCase))) cases.push(testCase);
  }
  return cases;
}

/** A case's seed follows from its name, so one round trip tries it under several. A coin passes once in 128 times. */
async function isSteady(model: RunContext, section: Section, testCase: Recordable): Promise<boolean> {
  const renamed = [..."1234567"].map((name) => ({ ...testCase, name }));
  return (await runTrials(model, trialsOf(model, section, renamed))).every(
    ({ status }) => status === "passed",
  );
}

const trialsOf = ({ assignment }: RunContext, section: Section, cases: readonly Recordable[]): [Trial] =>
  cases.map((testCase) => new TimeBudget(assignment).trial(section, testCase)) as [Trial<Recordable>];

/** No grade rests on these answers, so Python is not renewed for each. Only a contained one takes such jobs. */
function roughly(session: Session): Session {
  if (session.isolation.level === "none") return session;
  const edits = { patches: [], laps: 1e9, isRough: true };
  return { ...session, run: (jobs) => session.run(jobs.map((job) => withEdits(job, edits))) };
}

/** Without the trees that only other languages need, which would be parsed again at each change. */
const forPython = (testCase: Recordable): Recordable =>
  testCase.kind === "script"
    ? testCase
    : {
        ...testCase,
        steps: testCase.steps.map((step) => ({
          ...step,
          statement: { source: step.statement.source, names: step.statement.names },
        })),
      };

const recordablesOf = ({ sections }: Assignment): Recordable[] =>
  sections
    .flatMap(({ cases }) => cases)
    .flatMap((one): Recordable[] =>
      one.kind === "steps" ? waysOf(one) : one.kind === "script" ? [one] : [],
    );

/** What a case asks, however its literals are spelt. */
function questionsOf(testCase: Recordable): string[] {
  const plain = withInputs(forPython(testCase), ({ content }) =>
    "value" in content ? showValue(content.value) : undefined,
  );
  if (plain.kind === "script") return [JSON.stringify([plain.script, plain.args, plain.stdin, plain.files])];
  return plain.steps.map(({ statement, stdin }) =>
    JSON.stringify([statement.source.replaceAll(", ", ","), stdin, plain.files]),
  );
}

/** What a case asks, and the output that it expects. */
const textsOf = (testCase: Recordable): string[] => [
  ...questionsOf(testCase),
  ...(testCase.kind === "steps" ? testCase.steps : [testCase]).flatMap(({ prints }) => prints ?? []),
];
