/** The contained child, which serves both JavaScript and embedded Python. */
export const CHILD_PROGRAM = "contained-child.mjs";

/** The thread that runs JavaScript submissions, and the script of its realm. */
export const JAVASCRIPT_PROGRAMS = { thread: "javascript-thread.mjs", realm: "javascript-realm.js" };

/** The thread that runs embedded Python, and the script of its realm. */
export const EMBEDDED_PROGRAMS = { thread: "embedded-thread.mjs", realm: "embedded-realm.js" };

/** The built files that a pack must carry beside its bundle to run JavaScript and embedded Python. */
export const RUNNER_PROGRAMS: string[] = [
  CHILD_PROGRAM,
  ...Object.values(JAVASCRIPT_PROGRAMS),
  ...Object.values(EMBEDDED_PROGRAMS),
];
