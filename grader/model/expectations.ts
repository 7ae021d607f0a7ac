import type { Value } from "./value.ts";

/** What a step must do. Unless it has `raises`, it must not raise. */
export interface Expectations {
  /** The name of an exception, or "nothing". */
  raises?: string;
  returns?: { value: Value; anyOrder: boolean };
  /** A regular expression to be found in the returned string, whatever its case. */
  returnsMatching?: string;
  prints?: string;
  /** Text to be found in the output, under the case's whitespace policy. */
  printsContaining?: string;
}

/** What an expectation looks at. Each has one oracle in the engine. */
export type Aspect = "exception" | "value" | "output";

/** How an expectation is written. Each has one reader in the suite. */
export type Form = "name" | "literal" | "lines" | "fragment" | "pattern";

/** Every expectation. A case file spells each with hyphens: `prints-containing`. */
export const EXPECTATIONS: Record<keyof Expectations, { aspect: Aspect; form: Form }> = {
  returns: { aspect: "value", form: "literal" },
  returnsMatching: { aspect: "value", form: "pattern" },
  raises: { aspect: "exception", form: "name" },
  prints: { aspect: "output", form: "lines" },
  printsContaining: { aspect: "output", form: "fragment" },
};

/** The expectations that look at any of some aspects, or all of them. */
export function expectationsOn(...aspects: Aspect[]): (keyof Expectations)[] {
  const all = Object.keys(EXPECTATIONS) as (keyof Expectations)[];
  return all.filter((name) => aspects.length === 0 || aspects.includes(EXPECTATIONS[name].aspect));
}

/** An expectation's key in a case file. */
export const keyOf = (name: keyof Expectations): string =>
  name.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** Whether a step says anything about an aspect, or about any, beyond not crashing. */
export function expects(step: Expectations, ...aspects: Aspect[]): boolean {
  return expectationsOn(...aspects).some((name) => step[name] !== undefined);
}

/** Whether a step must print something. */
export const mustPrint = (step: Expectations): boolean => expectationsOn("output").some((name) => step[name]);

/** The exception that a step must raise, if any. */
export function exceptionDue({ raises }: Expectations): string | undefined {
  return raises === "nothing" ? undefined : raises;
}
