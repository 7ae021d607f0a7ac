/** The names in a packed site. All are relative, so that it works under any path. */
export const SITE_FILES = {
  script: "web-checker.js",
  worker: "python-worker.js",
  pyodide: "pyodide/",
  assignment: "assignment.json",
  starter: "starter.zip",
} as const;
