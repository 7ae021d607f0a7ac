// A case that has been read, as the keys that would write it again.
import type { Recorded } from "../../engine/recording/expectations.ts";
import type { ScriptCase, Step, StepsCase } from "../../model/assignment.ts";
import { expectationsOn, keyOf } from "../../model/expectations.ts";
import type { CaseKeys, NewCase } from "./case-yaml.ts";

/** Its weight, its hint and any `either` are left out, and shared set-up becomes its first step. */
export function keysOf(testCase: StepsCase | ScriptCase): NewCase {
  const { name, rule, hidden, whitespace, ignoring, cpuSeconds, files } = testCase;
  const common = { name, rule, hidden: hidden || undefined, whitespace, ignoring, "cpu-seconds": cpuSeconds };
  if (testCase.kind === "steps") return { ...common, files, steps: testCase.steps.map(stepKeys) };
  const { script, code, args, stdin } = testCase;
  const dialogue = testCase.dialogue?.map(({ prompt, promptMatching, reply }) => ({
    prompt,
    "prompt-matching": promptMatching,
    reply,
  }));
  const typed = dialogue ? { dialogue } : { stdin: stdin || undefined };
  return { ...common, script, code, args, files, ...typed, ...expectationKeys(testCase) };
}

/** A bare line where that will do. */
export function stepKeys({ statement, setUp, isOptional, stdin, ...expected }: Step): string | CaseKeys {
  const { source } = statement;
  if (setUp) return isOptional ? { try: source, stdin } : source;
  const condition = /^assert ([^\n,]+)$/.exec(source)?.[1];
  return { ...(condition ? { assert: condition } : { run: source }), stdin, ...expectationKeys(expected) };
}

/** What a step or a program expects. */
export function expectationKeys(expected: Recorded): CaseKeys {
  const { anyOrder, within } = expected.returns ?? expected.equals ?? {};
  const entries = expectationsOn().map((name) => {
    const due = expected[name];
    return [keyOf(name), typeof due === "object" ? due.value : due];
  });
  const { matchCase, writes, exit } = expected;
  return {
    ...Object.fromEntries(entries),
    order: anyOrder ? "any" : undefined,
    within,
    "match-case": matchCase,
    writes,
    exit,
  };
}
