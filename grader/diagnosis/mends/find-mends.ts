import { wordsOf } from "../../edits/slips/guess.ts";
import { workspaceOf } from "../../engine/workspace.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Cause } from "../../model/cause.ts";
import type { CaseResult, Result } from "../../model/result.ts";
import { edited, type Submission } from "../../model/submission.ts";
import type { Runner, Session } from "../../runners/protocol.ts";
import { UncontainedEditError } from "../../support/errors.ts";
import { freshCasesOf } from "../../variations/fresh-cases.ts";
import { chosenMends, pointsOf } from "./choose.ts";
import { CodeVersion } from "./code-version.ts";
import { sourceOf } from "./diffs.ts";
import type { Mend } from "./mend.ts";
import { Prover } from "./proof.ts";
import { Rerunner, type Run, type SuiteCase } from "./rerunner.ts";
import { Search } from "./search.ts";

/** `always` is for one student who is waiting, and `much-lost` for a whole class. */
const EFFORTS = {
  always: { work: 10_000, leastScore: 0.005, leastLost: 0 },
  "much-lost": { work: 600, leastScore: 1.5, leastLost: 0.25 },
};

/** Bugs compete for the work, so each further cause adds this share of it, up to as much again. */
const FOR_EACH_CAUSE = 0.25;

/** No first-year submission is this long, and parsing is not counted until it is done. */
const MOST_CHARACTERS = 100_000;

/**
 * The small edits to a submission that make failing cases pass and break none.
 * The search sees public cases only, in a session of its own. Hidden ones come last, to veto an edit and to give its score.
 */
export async function findMends(
  { assignment, submission }: { assignment: Assignment; submission: Submission },
  runner: Runner,
  result: Result,
  effortName: keyof typeof EFFORTS,
): Promise<Mend[]> {
  const { work, leastScore, leastLost } = EFFORTS[effortName];
  const outcomes = outcomesOf(assignment, result);
  const cases = [...outcomes.keys()].filter(({ section }) => section.file in submission.modules);
  const shown = cases.filter(({ testCase }) => !testCase.hidden);
  const failing = shown.filter(
    (suiteCase) => knownOf(suiteCase, outcomes.get(suiteCase)).status === "failed",
  );
  const sources = new Map(
    [...submission.files].flatMap(([file, bytes]) =>
      file.endsWith(".py") ? [[file, sourceOf(bytes)] as const] : [],
    ),
  );
  const isWorthIt = (some: readonly SuiteCase[]): boolean =>
    some.length > 0 && pointsOf(some) >= leastLost * pointsOf(shown);
  if (!isWorthIt(failing) || assignment.mends === "off" || submission.language !== "python") return [];
  if ([...sources.values()].join("").length > MOST_CHARACTERS) return [];
  const version = new CodeVersion(sources);
  const isUnwritten = unwrittenFilter(version);
  const wanted = new Set(failing.filter((suiteCase) => !isUnwritten(suiteCase, outcomes.get(suiteCase))));
  if (!isWorthIt([...wanted])) return [];

  const open = (): Promise<Session> => runner.open(workspaceOf(assignment, edited(submission)));
  const session = await open().catch((error) => {
    if (!(error instanceof UncontainedEditError)) throw error;
  });
  if (!session) return [];
  const whitespace = result.whitespace === assignment.whitespace ? undefined : result.whitespace;
  const context = { assignment, submission, session, seed: result.seed, whitespace };
  try {
    const rerunner = new Rerunner(context);
    const prover = new Prover(rerunner, async () => {
      // The model solution needs the runner, which has one session at a time.
      await context.session.close();
      const fresh = await freshCasesOf(assignment, runner);
      context.session = await open();
      return assignment.sections.flatMap((section) =>
        (fresh[section.id] ?? []).map((testCase) => ({ section, testCase })),
      );
    });
    const brief = {
      assignment,
      work:
        work * Math.min(2, 1 + FOR_EACH_CAUSE * (result.causes.filter(({ hidden }) => !hidden).length - 1)),
      leastScore,
      wanted,
      causes: result.causes.map((cause) => ({
        cases: ownCasesOf(cause, [...wanted]),
        lines: [cause, ...(cause.trail ?? [])],
      })),
      isAllowed: policyFilter(assignment),
    };
    const runs = new Map(shown.map((one) => [one, knownOf(one, outcomes.get(one))]));
    const root = { version, runs, weight: 1 };
    const best = await new Search(rerunner, prover, brief, root).run();
    const hidden = cases.filter(({ testCase }) => testCase.hidden);
    return await chosenMends(best, { assignment, rerunner, prover, root, outcomes, hidden });
  } finally {
    await context.session.close();
  }
}

/** Each case that counts, with how it went. A check of one section leaves the others unknown. */
function outcomesOf({ sections }: Assignment, result: Result): Map<SuiteCase, CaseResult | undefined> {
  return new Map(
    sections.flatMap((section) => {
      const outcomes = new Map(
        result.sections.find(({ id }) => id === section.id)?.cases.map((one) => [one.name, one]),
      );
      return section.cases
        .filter(({ points, hidden, name }) => points > 0 && (!hidden || outcomes.has(name)))
        .map((testCase) => [{ section, testCase }, outcomes.get(testCase.name)] as const);
    }),
  );
}

/** The cases that only this cause fails. If it shares them all, those. */
function ownCasesOf({ cases }: Cause, wanted: readonly SuiteCase[]): SuiteCase[] {
  const among = (shares: Cause["cases"]): SuiteCase[] =>
    shares.flatMap(
      (one) =>
        wanted.find(({ section, testCase }) => one.section === section.id && one.name === testCase.name) ??
        [],
    );
  const own = among(cases.filter(({ share }) => share === undefined));
  return own.length > 0 ? own : among(cases);
}

function knownOf(suiteCase: SuiteCase, outcome: CaseResult | undefined): Run {
  const status = !outcome ? "open" : outcome.status === "passed" ? "passed" : "failed";
  const isEndless = outcome?.failure?.stop !== undefined || outcome?.status === "skipped";
  return { suiteCase, status, failure: outcome?.failure, isEndless, laps: 0, work: 0 };
}

/** No edit makes up for a function that is still a placeholder. */
function unwrittenFilter({ routines }: CodeVersion): (suiteCase: SuiteCase, outcome?: CaseResult) => boolean {
  const last = new Map(routines.map((routine) => [routine.path, routine]));
  const isBlank = routines.length > 0 && routines.every(({ isUnwritten }) => isUnwritten);
  return ({ section: { covers }, testCase }, outcome) =>
    outcome?.failure?.kind !== "load" &&
    testCase.kind !== "script" &&
    (isBlank || (covers.length > 0 && covers.every((path) => last.get(path)?.isUnwritten)));
}

/** Where a course bans features, an edit brings in no comprehension, and nothing else that the course might not allow. */
function policyFilter({ policy }: Assignment): (before: string, after: string) => boolean {
  if (!policy) return () => true;
  const { allowedFunctions, allowedMethods, bannedCalls = [], bannedStatements = [], rules } = policy;
  const plain = rules["unlisted-call"] ? [] : wordsOf("len range str int list tuple print");
  const allowed = [
    ...allowedFunctions,
    ...allowedMethods,
    ...plain.filter((name) => !bannedCalls.includes(name)),
  ];
  const isAllowed = (word: string): boolean => allowed.some((name) => name.split(".").at(-1) === word);
  const doubtful = new RegExp(
    ["\\w+(?=\\()| for _ in ", ...bannedStatements.map((word) => `\\b${word}\\b`)].join("|"),
    "g",
  );
  return (before, after) =>
    (after.match(doubtful) ?? []).every((word) => before.includes(word) || isAllowed(word));
}
