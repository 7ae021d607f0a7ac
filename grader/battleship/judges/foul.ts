import type { Judge, JudgeFailure, Subject } from "../../model/judge.ts";

/** An answer that the handout does not allow. The first one ends a judge's run. */
export class Foul extends Error {
  readonly failure: JudgeFailure;

  constructor(failure: JudgeFailure) {
    super(failure.reason);
    this.failure = failure;
  }
}

/** A judge that throws a `Foul` where the submission fails. */
export interface GameJudge<Options> extends Omit<Judge<Options>, "run"> {
  question(subject: Subject, options: Options): Promise<unknown>;
}

/** The foul that ends some questioning, if one does. */
export async function foulIn(questioning: () => unknown): Promise<JudgeFailure | undefined> {
  try {
    await questioning();
  } catch (error) {
    if (error instanceof Foul) return error.failure;
    throw error;
  }
}
