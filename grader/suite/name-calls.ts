// Works out what each step calls of the student's, and which cases need Python's built-ins.
import type { Assignment, Section, Step, StepsCase } from "../model/assignment.ts";
import { namesIn } from "../model/statement.ts";
import { waysOf } from "../model/ways.ts";
import type { Files } from "../support/files.ts";
import { type Call, type Usage, usageOf } from "../syntax/usage.ts";
import { mapCases } from "./all-cases.ts";
import { BUILT_INS, type OwnNames, ownNames } from "./built-ins.ts";
import { callNamer } from "./calls.ts";

interface Known {
  /** The words of the paths that a student hands in, by which a step may import them. */
  modules: ReadonlySet<string>;
  covers: readonly string[];
  provided: readonly string[];
}

/** The sections with each step's `calls` and each case's `builtIns`. `files` are those of the assignment's folder. */
export function withCalls(
  sections: Section[],
  { files: handedIn, imports }: Pick<Assignment, "files" | "imports">,
  files: Files,
): Section[] {
  const own = ownNames(sections, files);
  const known: Known = {
    modules: new Set(handedIn.flatMap((path) => path.replace(/\.py$/, "").split("/"))),
    covers: sections.flatMap(({ covers }) => covers),
    provided: Object.values(imports).flat(),
  };
  return mapCases({ sections }, (one) => (one.kind === "steps" ? namedCase(one, own, known) : one)).sections;
}

function namedCase(testCase: StepsCase, own: OwnNames, known: Known): StepsCase {
  const except = own.of(testCase);
  const isBuiltIn = (name: string): boolean =>
    BUILT_INS.has(name) && !except.includes(name) && !known.provided.includes(name);
  const ways = waysOf(testCase).map(({ steps }) => steps);
  const isPlain = ways.every((steps) => arePlain(steps, isBuiltIn));
  const [steps = [], ...others] = ways.map((way) =>
    way.map(isPlain ? plainNamer() : pythonNamer(isBuiltIn, own.isCertain, known)),
  );
  const { either } = testCase;
  return {
    ...testCase,
    steps,
    either: either && { ...either, others: others.map((way) => way.slice(either.after)) },
    builtIns: isPlain ? undefined : { except },
  };
}

/** Whether steps are all in the subset that any language can run, with no built-in among their names. */
function arePlain(steps: readonly Step[], isBuiltIn: (name: string) => boolean): boolean {
  const assigned = new Set<string>();
  return steps.every(({ statement: { target, expression } }) => {
    const isPlain = expression && !namesIn(expression).some((name) => isBuiltIn(name) && !assigned.has(name));
    if (target) for (const name of namesIn(target)) assigned.add(name);
    return isPlain;
  });
}

function calling({ statement, ...step }: Step, [calls, ...innerCalls]: string[]): Step {
  return { statement, calls, ...(innerCalls.length > 0 && { innerCalls }), ...step };
}

function plainNamer(): (step: Step) => Step {
  const nameCalls = callNamer();
  return (step) => calling(step, nameCalls(step.statement));
}

/** Makes a function that names the student's calls in each step of one case. It sees through helpers and built-ins. */
function pythonNamer(
  isBuiltIn: (name: string) => boolean,
  isCertain: boolean,
  known: Known,
): (step: Step) => Step {
  const bound = new Set<string>(known.provided);
  const helpers = new Map<string, Usage>();
  const madeBy = new Map<string, string>();

  const studentsIn = (usage: Usage, entered: readonly string[]): { name: string; call: Call }[] => {
    const isStudents = (name: string): boolean =>
      !bound.has(name) && !usage.bound.has(name) && !isBuiltIn(name);
    const named = ({ name, owner, passed }: Call): string[] => {
      if (owner === undefined) {
        const helper = entered.includes(name) ? undefined : helpers.get(name);
        const inner = helper ? studentsIn(helper, [...entered, name]).map((found) => found.name) : [];
        return isStudents(name) ? [name] : helper ? [...passed.filter(isStudents), ...inner] : [];
      }
      if (known.modules.has(owner) && !madeBy.has(owner)) return [name];
      const kind = usage.madeBy.get(owner) ?? madeBy.get(owner) ?? owner;
      if (/^[A-Z][a-z]/.test(kind) && isStudents(kind)) return [`${kind}.${name}`];
      return known.covers.filter((covered) => covered.endsWith(`.${name}`)).slice(0, 1);
    };
    return usage.calls.flatMap((call) => named(call).map((name) => ({ name, call })));
  };

  return (step) => {
    const { source, expression } = step.statement;
    const usage = usageOf(source);
    for (const words of usage.imports) {
      const isFromStudent =
        words[0] === "from" && known.modules.has(words[words.indexOf("import") - 1] ?? "");
      for (const word of isFromStudent ? [] : words) bound.add(word);
    }
    for (const [name, helper] of usage.functions) helpers.set(name, helper);
    const imported = usage.imports.flat();
    const free = [...new Set(usage.uses.map(({ name }) => name))].filter(
      (name) => !usage.bound.has(name) && (!bound.has(name) || known.provided.includes(name)),
    );
    const found = studentsIn(usage, []);
    for (const name of usage.bound) bound.add(name);
    for (const [variable, maker] of usage.madeBy) madeBy.set(variable, maker);

    const names = free.filter((name) => !isBuiltIn(name) && !imported.includes(name));
    // A tree lets a student's own function win over a built-in, which is safe only while we cannot tell whose it is.
    const isTree = expression && !(isCertain && free.some(isBuiltIn));
    const statement = isTree
      ? { ...step.statement, names }
      : { source, names, at: step.statement.at ?? step.at };
    const [first] = found;
    const isIndirect = first && !(first.call.isResult && first.name.endsWith(first.call.name));
    const calls = [...new Set(found.map(({ name }) => name))];
    return calling({ ...step, statement, ...(isIndirect && { isIndirect }) }, calls);
  };
}
