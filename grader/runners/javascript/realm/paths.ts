const SCRIPT_EXTENSION = /\.[cm]?[jt]s$/;
const EXTENSIONS = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json"];

/** A path with `.` and `..` worked out. */
export function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return (path.startsWith("/") ? "/" : "") + parts.join("/");
}

/** A path without its last part. */
export const folderOf = (path: string): string => normalize(`${path}/..`);

/** A path without the extension of a script. */
export const stemOf = (path: string): string => path.replace(SCRIPT_EXTENSION, "");

/** The file that an import means, whether it gives the extension, leaves it out, or says `.js` for `.ts`. */
export function findModule(path: string, paths: readonly string[]): string | undefined {
  const stems = [stemOf(path), normalize(`./${path}/index`)];
  const candidates = [path, ...stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension))];
  return candidates.find((candidate) => paths.includes(candidate) && !candidate.endsWith(".py"));
}
