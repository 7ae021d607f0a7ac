import type { Value } from "./value.ts";

/** A value that a step must give. */
export interface ExpectedValue {
  value: Value;
  anyOrder: boolean;
  /** How far each number in it may be off. */
  within?: number;
}

/** What a step or a program must do. Unless it has `raises`, it must not raise. */
export interface Expectations {
  /** Equal in type and content. */
  returns?: ExpectedValue;
  /** Equal as Python's `==` has it. */
  equals?: ExpectedValue;
  /** A regular expression to be found in the returned string. */
  returnsMatching?: string;
  /** The name of an exception, or "nothing". */
  raises?: string;
  /** The same, where a subclass will not do. */
  raisesExactly?: string;
  message?: string;
  messageContaining?: string;
  messageMatching?: string;
  prints?: string;
  /** Text to be found in the output, under the case's whitespace policy. */
  printsContaining?: string;
  printsMatching?: string;
  stderr?: string;
  stderrContaining?: string;
  stderrMatching?: string;
  /** The patterns heed case. */
  matchCase?: true;
}

/** The name of one expectation. */
export type Expectation = Exclude<keyof Expectations, "matchCase">;

/** What an expectation looks at. Each has one oracle in the engine. */
export type Aspect = "exception" | "message" | "value" | "output" | "stderr";

/** How an expectation is written. Each has one reader in the suite. */
export type Form = "name" | "literal" | "text" | "lines" | "fragment" | "pattern";

/** Every expectation. A case file spells each with hyphens: `prints-containing`. */
export const EXPECTATIONS: Record<Expectation, { aspect: Aspect; form: Form }> = {
  returns: { aspect: "value", form: "literal" },
  equals: { aspect: "value", form: "literal" },
  returnsMatching: { aspect: "value", form: "pattern" },
  prints: { aspect: "output", form: "lines" },
  printsContaining: { aspect: "output", form: "fragment" },
  printsMatching: { aspect: "output", form: "pattern" },
  raises: { aspect: "exception", form: "name" },
  raisesExactly: { aspect: "exception", form: "name" },
  message: { aspect: "message", form: "text" },
  messageContaining: { aspect: "message", form: "text" },
  messageMatching: { aspect: "message", form: "pattern" },
  stderr: { aspect: "stderr", form: "lines" },
  stderrContaining: { aspect: "stderr", form: "fragment" },
  stderrMatching: { aspect: "stderr", form: "pattern" },
};

/** The expectations that look at any of some aspects, or all of them. */
export function expectationsOn(...aspects: Aspect[]): Expectation[] {
  const all = Object.keys(EXPECTATIONS) as Expectation[];
  return all.filter((name) => aspects.length === 0 || aspects.includes(EXPECTATIONS[name].aspect));
}

/** An expectation's key in a case file. */
export const keyOf = (name: Expectation): string =>
  name.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** Whether a step says anything about an aspect, or about any, beyond not crashing. */
export function expects(step: Expectations, ...aspects: Aspect[]): boolean {
  return expectationsOn(...aspects).some((name) => step[name] !== undefined);
}

/** Whether a step must print something. */
export const mustPrint = (step: Expectations): boolean => expectationsOn("output").some((name) => step[name]);

/** The exception that a step must raise, if any. */
export function exceptionDue({ raisesExactly, raises = raisesExactly }: Expectations): string | undefined {
  return raises === "nothing" ? undefined : raises;
}
