import type { Judge, JudgeFailure, Subject } from "../../../model/judge.ts";
import { oncePer } from "../once-per.ts";
import { answered, DEFAULT_DRAWS, rounds } from "../sampling.ts";
import { CHOOSE, checkLocationFits, checkLocationTypes } from "./check-location.ts";
import { findUnreachedLocations } from "./location-coverage.ts";
import { canFit, readLocation } from "./read-location.ts";

/** `draws` counts for each size. */
export interface LocationOptions {
  check: "types" | "fits" | "coverage";
  sizes: number[];
  draws?: number;
}

const callsOf = oncePer(({ sizes }: LocationOptions) => sizes.map((size) => ({ size, args: [[size]] })));

/** Checks `choose_orientation_and_location` on ships of the given sizes. */
export const shipLocation: Judge<LocationOptions> = {
  problems: ({ check, sizes }) =>
    sizes.flatMap((size, index) => {
      if (check !== "coverage" || canFit(size)) return [];
      const message = `A ship of size ${size} fits nowhere, so it has no places to cover.`;
      return { path: ["sizes", index], message, fix: 'Move it to a case with "check: fits".' };
    }),
  async run(subject, options) {
    if (options.check !== "coverage") return findWrongLocation(subject, options);
    for (const { size, args } of callsOf(options)) {
      const failure = await findUnreachedLocations(subject, size, args);
      if (failure) return failure;
    }
    return undefined;
  },
};

async function findWrongLocation(
  subject: Subject,
  options: LocationOptions,
): Promise<JudgeFailure | undefined> {
  const checkOne = options.check === "types" ? checkLocationTypes : checkLocationFits;
  let refusal: JudgeFailure | undefined;
  let hadLocation = false;
  const all = callsOf(options).flatMap((call) =>
    [...rounds(options.draws ?? DEFAULT_DRAWS)].map((times) => ({ ...call, times })),
  );
  for await (const [{ size }, answers] of answered(subject, CHOOSE, all)) {
    for (const answer of answers) {
      const failure = checkOne(size, answer, subject.language);
      if (failure) return failure;
      hadLocation ||= Boolean(readLocation(answer)?.topLeft);
      if (!hadLocation) refusal ??= checkLocationFits(size, answer, subject.language);
    }
  }
  // None has the right type, but a function that gives nothing else has shown nothing.
  return hadLocation ? undefined : refusal;
}
