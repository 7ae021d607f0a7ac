/** The kinds of pack, each with what to do with it next. */
export const PACK_KINDS = {
  student: "Give students the whole folder. In it, they run: node check.mjs",
  web: "Put the whole folder on any static web host, and link to it. It does not work from file://.",
  gradescope:
    "Upload it under Configure Autograder. It holds any hidden cases, so never give it to students.",
  gitlab: "Commit all of it, .gitlab-ci.yml included, to the repository that students start from.",
} as const;

/** The name of one kind of pack. */
export type PackKind = keyof typeof PACK_KINDS;
