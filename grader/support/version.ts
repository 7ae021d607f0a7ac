import manifest from "../../package.json" with { type: "json" };

/** The grader's version, which every result records. */
export const version: string = manifest.version;
