import type { Language } from "../model/value.ts";

/** The last part of a path. */
export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** All but the last part of a path, with its closing slash: "src/", or "" at the top. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** The deepest folder that holds all of the paths, with its closing slash. */
export function commonFolder(paths: Iterable<string>): string {
  let common: string | undefined;
  for (const path of paths) {
    common ??= folderOf(path);
    while (!path.startsWith(common)) common = folderOf(common.slice(0, -1));
  }
  return common ?? "";
}

/** What a source file's name says. */
export interface SourceName {
  /** `Battleship (1)` for "Battleship (1).py.txt". */
  stem: string;
  /** In lower case, with its dot. */
  extension: string;
  language: Language;
  /** It is the file's name as it stands. */
  isPlain: boolean;
}

const LONGEST_NAME = 255;
const SOURCE = /^(.+?)(\.(?:py|[mc]?[tj]s))((?:[ -]?\(?\d+\)?)?\.(?:txt|py))?$/i;
const COPY_MARK = /(?:\s*\(\d+\)|[ -]\d+|(?: - |[ _-])copy|\s+)$|^copy of /i;

/** Reads a path as the name of a source file. Type declarations and JavaScript tests are none. */
export function sourceName(path: string): SourceName | undefined {
  const name = baseName(path);
  if (name.length > LONGEST_NAME) return undefined;
  const [, stem, ending] = SOURCE.exec(name) ?? [];
  if (stem === undefined || ending === undefined || /\.(?:d|test|spec)$/.test(stem)) return undefined;
  const extension = ending.toLowerCase();
  const language = extension === ".py" ? "python" : "javascript";
  return { stem, extension, language, isPlain: name === stem + extension };
}

/** A stem, and what it may have been before each copy or download: `lab-1 (2)`, `lab-1`, `lab`. */
export function earlierStems(stem: string): string[] {
  const shorter = stem.replace(COPY_MARK, "");
  return shorter === stem || shorter === "" ? [stem] : [stem, ...earlierStems(shorter)];
}

/** Whether a stem is another with only the number that Canvas gives a file that is handed in again. */
export const isRenumbering = (stem: string, original: string): boolean =>
  stem.replace(/-\d+$/, "") === original;

/** A name without what separates `harder_computer` from `HarderComputer` and `harder-computer`. */
export const nameKey = (stem: string): string => stem.toLowerCase().replaceAll(/[-_ ]/g, "");

/** A file's name without its folder and extensions. */
export const stemOf = (path: string): string => baseName(path).replace(/(?<=.)\..*$/, "");

/** A file's last extension in lower case, with its dot, or "". */
export const extensionOf = (path: string): string => /(?<=[^/])\.[^./]+$/.exec(path)?.[0].toLowerCase() ?? "";

/** Whether a file is of a kind that a program might read as data. */
export const isDataFile = (path: string): boolean => /\.(?:txt|csv|tsv|json|dat)$/i.test(path);

/** Whether a file's content can matter to a grade. */
export const isWorthReading = (path: string): boolean => isDataFile(path) || sourceName(path) !== undefined;

/** Whether a file, or a folder on the way to it, has a name that starts with a dot. */
export const isHidden = (path: string): boolean => /(?:^|\/)\./.test(path);

/** Whether a file is named as a zip. */
export const isZip = (path: string): boolean => /\.zip$/i.test(path);

/** Whether a file's name holds the wanted one, whatever its case and separators. */
export const isNamedLike = (wanted: string, path: string): boolean =>
  nameKey(stemOf(path)).includes(nameKey(stemOf(wanted)));
