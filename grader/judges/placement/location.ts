import type { Value } from "../../values/value.ts";
import type { Finding, Judge, Subject } from "../judge.ts";
import { oncePer } from "../once-per.ts";
import { DEFAULT_DRAWS, rounds } from "../sampling.ts";
import { CHOOSE, checkLocationFits, checkLocationTypes } from "./check-location.ts";
import { findUnreachedLocations } from "./location-coverage.ts";
import { canFit } from "./read-location.ts";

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
    for (const { size, args } of callsOf(options)) {
      const finding = await (options.check === "coverage"
        ? findUnreachedLocations(subject, size, args)
        : findWrongLocation(subject, size, args, options));
      if (finding) return finding;
    }
    return undefined;
  },
};

async function findWrongLocation(
  subject: Subject,
  size: number,
  args: readonly Value[][],
  { check, draws = DEFAULT_DRAWS }: LocationOptions,
): Promise<Finding | undefined> {
  const checkOne = check === "types" ? checkLocationTypes : checkLocationFits;
  for (const times of rounds(draws)) {
    for (const answer of await subject.call(CHOOSE, args, times)) {
      const finding = checkOne(size, answer, subject.language);
      if (finding) return finding;
    }
  }
  return undefined;
}
