const IGNORED_NAME =
  /^(?:\..*|__MACOSX|__pycache__|node_modules|site-packages|venv|Thumbs\.db|desktop\.ini|~\$.*|shipshape-checker|test_checker\.py)$/i;
const ENVIRONMENT_PART = /^(?:bin|lib|lib64|include|scripts|share|conda-meta|pyvenv\.cfg)$/i;

/** Whether a file or folder of this name is a tool's and never a student's work. */
export const isIgnoredName = (name: string): boolean => IGNORED_NAME.test(name);

/** Whether this name marks its folder as a Python environment, whatever that is called. */
export const isEnvironmentMark = (name: string): boolean => name === "pyvenv.cfg" || name === "conda-meta";

/** Whether a name beside such a mark is the environment's. After `python -m venv .`, not all are. */
export const isEnvironmentPart = (name: string): boolean => ENVIRONMENT_PART.test(name);

/** Given all the paths of an upload, finds the depth at which a path enters what is a tool's, or else -1. */
export function firstIgnoredAmong(paths: Iterable<string>): (path: string) => number {
  const environments = new Set<string>();
  for (const path of paths) {
    const parts = path.split("/");
    const mark = parts.findIndex(isEnvironmentMark);
    if (mark >= 0) environments.add(parts.slice(0, mark).join("/"));
  }
  return (path) =>
    path
      .split("/")
      .findIndex(
        (part, depth, parts) =>
          isIgnoredName(part) ||
          (isEnvironmentPart(part) && environments.has(parts.slice(0, depth).join("/"))),
      );
}

/** Given all the paths of an upload, a test for those that are a tool's: `.git`, `__MACOSX`, environments. */
export function ignoredAmong(paths: Iterable<string>): (path: string) => boolean {
  const firstIgnored = firstIgnoredAmong(paths);
  return (path) => firstIgnored(path) >= 0;
}
