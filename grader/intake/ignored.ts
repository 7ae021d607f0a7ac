const TOOL_NAME =
  /^(?:\.(?:git|hg|svn|idea|vscode|history|ipynb_checkpoints|DS_Store|_.*|\w+_cache)|__MACOSX|__pycache__|node_modules|site-packages|Thumbs\.db|desktop\.ini|~\$.*|shipshape-checker|test_checker\.py)$/i;
// These mark their folder as a Python environment. After `python -m venv .`, not all that is beside them is its own.
const ENVIRONMENT_MARK = /^(?:pyvenv\.cfg|conda-meta)$/;
const ENVIRONMENT_PART = /^(?:bin|lib|lib64|include|scripts|share|etc|conda-meta|pyvenv\.cfg)$/i;

/** Whether a file or folder of this name is a tool's wherever it lies, even among the folders of a class. */
export const isToolName = (name: string): boolean => TOOL_NAME.test(name);

/** Whether a file or folder of this name, within a submission, is a tool's and never a student's work. */
export const isIgnoredName = (name: string): boolean => name.startsWith(".") || isToolName(name);

/** Whether a folder is named as a Python environment. Only its parts are ignored: beginners save their work in it. */
export const isEnvironmentName = (name: string): boolean => /^\.?venv$/i.test(name);

/** A folder's entries, without those that are a tool's. */
export function ownAmong<Named extends { name: string }>(
  folder: string,
  entries: Named[],
  isIgnored = isIgnoredName,
): Named[] {
  const pathOf = ({ name }: Named): string => `${isEnvironmentName(folder) ? "venv/" : ""}${name}`;
  const firstIgnored = firstIgnoredAmong(entries.map(pathOf), isIgnored);
  return entries.filter((entry) => firstIgnored(pathOf(entry)) < 0);
}

/** Given all the paths of an upload, finds the depth at which a path enters what is a tool's, or else -1. */
export function firstIgnoredAmong(
  paths: Iterable<string>,
  isIgnored: (name: string) => boolean = isIgnoredName,
): (path: string) => number {
  const environments = new Set<string>();
  for (const path of paths) {
    const parts = path.split("/");
    const mark = parts.findIndex((name) => ENVIRONMENT_MARK.test(name));
    if (mark >= 0) environments.add(parts.slice(0, mark).join("/"));
  }
  return (path) =>
    path
      .split("/")
      .findIndex(
        (part, depth, parts) =>
          isIgnored(part) ||
          (ENVIRONMENT_PART.test(part) &&
            (isEnvironmentName(parts[depth - 1] ?? "") || environments.has(parts.slice(0, depth).join("/")))),
      );
}

/** Given all the paths of an upload, a test for those that are a tool's: `.git`, `__MACOSX`, environments. */
export function ignoredAmong(paths: Iterable<string>): (path: string) => boolean {
  const firstIgnored = firstIgnoredAmong(paths);
  return (path) => firstIgnored(path) >= 0;
}
