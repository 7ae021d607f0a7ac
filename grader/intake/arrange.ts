// Only what the graded files use goes with them: a student's scratch work and tests must not touch a grade.

import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import type { Language } from "../model/value.ts";
import { type Files, toText } from "../support/files.ts";
import type { Candidate } from "./candidates.ts";
import {
  baseName,
  commonFolder,
  earlierStems,
  folderOf,
  isDataFile,
  isRenumbering,
  isWorthReading,
  sourceName,
  stemOf,
} from "./file-names.ts";
import { NO_CONTENT, UPLOAD_LIMITS, type Upload } from "./upload.ts";

/** Lays out the picked files as the assignment expects them, with the helpers that they use. */
export function arrangeFiles(
  assignment: Assignment,
  picked: readonly Candidate[],
  upload: Upload,
  paths: readonly string[],
): Pick<Submission, "language" | "files" | "modules" | "flags"> {
  const language = picked[0]?.language ?? "python";
  const root = commonFolder(picked.map((candidate) => candidate.root));
  const placeOf = ({ wanted, path, stem, extension }: Candidate): string =>
    language === "python" ? wanted : folderOf(path).slice(root.length) + stem + extension;
  const graded = new Map(picked.map((candidate) => [placeOf(candidate), candidate.content]));
  const modules = Object.fromEntries(picked.map((candidate) => [candidate.wanted, placeOf(candidate)]));

  const spare = paths.flatMap((path): [path: string, place: string][] => {
    if (picked.length === 0 || picked.some((one) => one.path === path)) return [];
    if (!isWorthReading(path) || !path.startsWith(root)) return [];
    const place = language === "python" ? pythonPlace(path, picked) : path.slice(root.length);
    return place === undefined ? [] : [[path, place]];
  });
  /** For each place that a helper may take, the files that could go there. A copy may stand in for its original. */
  const origins = new Map<string, string[]>();
  const offer = (place: string, path: string): void => {
    if (graded.has(place) || assignment.files.includes(place) || Object.hasOwn(assignment.provided, place))
      return;
    origins.set(place, [...(origins.get(place) ?? []), path]);
  };
  const used = (): Files => {
    const pool = [...origins].map(([place, [path = ""]]) => [place, upload.get(path) ?? NO_CONTENT] as const);
    return usedFiles(graded, new Map(pool), language);
  };
  for (const [path, place] of spare) if (sourceName(place)?.isPlain !== false) offer(place, path);
  const usedAsNamed = used();
  for (const [path, place] of spare) {
    // `list_copy.py` is a module of its own if it is imported as such.
    if (usedAsNamed.has(place) && /^\w+$/.test(stemOf(place))) continue;
    for (const original of originalsOf(place)) offer(original, path);
  }
  const helpers = used();
  const files = new Map([...graded, ...helpers]);

  const flags = [...helpers.keys()].flatMap((place) => {
    const [path = "", ...others] = origins.get(place) ?? [];
    if (others.length > 0) return [`Used ${path} as the helper ${place}, and not ${others.join(", ")}.`];
    const isRoutine = upload.isRenumbered && isRenumbering(stemOf(path), stemOf(place));
    return baseName(path) === baseName(place) || isRoutine ? [] : [`Used ${path} as the helper ${place}.`];
  });
  if (helpers.size >= UPLOAD_LIMITS.helpers && origins.size > helpers.size)
    flags.push(`Only ${UPLOAD_LIMITS.helpers} helper modules and data files were used, which is the limit.`);
  for (const [path, reason] of upload.unread ?? []) {
    const isNamed =
      isWorthReading(path) && [...files.values()].some((content) => toText(content).includes(stemOf(path)));
    if (isNamed) flags.push(`${path} ${reason}, so it was not read.`);
  }
  return { language, files, modules, flags };
}

/** The other places that a source file may have had before it was copied or downloaded. */
function originalsOf(place: string): string[] {
  const name = sourceName(place);
  if (!name) return [];
  return earlierStems(name.stem)
    .map((stem) => folderOf(place) + stem + name.extension)
    .filter((original) => original !== place);
}

/** Where a file goes so that it keeps its place beside the graded files. */
function pythonPlace(path: string, picked: readonly Candidate[]): string | undefined {
  const neighbour = picked.find((candidate) => path.startsWith(folderOf(candidate.path)));
  if (!neighbour) {
    const relative = picked.find(({ root }) => path.startsWith(root));
    return relative && path.slice(relative.root.length);
  }
  const rest = path.slice(folderOf(neighbour.path).length);
  const folder = folderOf(neighbour.wanted);
  if (neighbour.isWellPlaced) return folder + rest;
  // A flat upload has lost its folders: only `import helper` shows that a helper belongs at the top.
  const top = stemOf(rest.split("/")[0] ?? "").match(/^\w+/)?.[0];
  const absoluteImport = new RegExp(`^[ \\t]*(?:from|import) +${top}\\b`, "m");
  const isAtTop =
    rest.startsWith(folder) || picked.some(({ content }) => absoluteImport.test(toText(content)));
  return isAtTop ? rest : folder + rest;
}

// Each repeat is bounded, so that no file can make the search slow.
const PYTHON_IMPORT =
  /(?:^|[;:])[ \t]*(?:from\b[\p{L}\w. \t]{1,200}?)?\bimport\b[ \t]*(?:\((?:#.*$|[^#()]){0,2000}|[^#\r\n]*)/gmu;
const IMPORTS_BY_STRING = /import_module|__import__|__all__|\bexec\(|run_path|spec_from_file/;
const COMPUTED_IMPORT: Record<Language, RegExp> = {
  python: /^[^#\r\n]{0,200}\b(?:import_module|__import__)\((?!\s{0,99}["'][\w.]{1,200}["'] ?[,)])/m,
  javascript: /\b(?:import|require)\((?!\s{0,99}["'][^"']{1,200}["'] ?[,)])/,
};

/** The names by which a source file may load others. It errs on the side of too many. */
export function importedNames(source: string, language: Language): string[] {
  const quoted = (): string[] => source.match(/(["'`])[^\s"'`]+\1/g) ?? [];
  if (language === "javascript") {
    return quoted().flatMap((text) => (text[1] === "." ? ["index", ...text.slice(1, -1).split(/[/.]/)] : []));
  }
  const statements = [
    ...(source.replaceAll(/\\\r?\n/g, " ").match(PYTHON_IMPORT) ?? []),
    ...(IMPORTS_BY_STRING.test(source) ? quoted() : []),
  ];
  return ["__init__", ...statements.flatMap((statement) => statement.match(/[\p{L}\w]+/gu) ?? [])];
}

/** Of the files in `pool`, the modules that `graded` import, directly or not, and the kinds of data that they name. */
function usedFiles(graded: Files, pool: Files, language: Language): Map<string, Uint8Array> {
  const used = new Map<string, Uint8Array>();
  const sources = [...graded];
  for (const [user, content] of sources) {
    if (used.size === pool.size) break;
    const source = toText(content);
    const names = new Set(importedNames(source, language));
    // pytest imports a conftest.py beside a file of tests, though no line names it.
    if (graded.has(user) && /(^|\/)test[^/]*\.py$|_test\.py$/.test(user)) names.add("conftest");
    // A name that is worked out at run time could be that of any module but a test.
    const isComputed = COMPUTED_IMPORT[language].test(source);
    const isImported = (stem: string): boolean =>
      names.has(stem.split(".")[0] ?? "") || (isComputed && !/^test|_test$|^check$/.test(stem));
    for (const [path, bytes] of pool) {
      if (used.has(path) || used.size >= UPLOAD_LIMITS.helpers) continue;
      const name = sourceName(path);
      const isNamed = name
        ? name.language === language && isImported(name.stem)
        : isDataFile(path) && source.includes(path.slice(path.lastIndexOf(".")));
      if (!isNamed || !isInReach(path, user, source)) continue;
      used.set(path, bytes);
      if (name) sources.push([path, bytes]);
    }
  }
  return used;
}

/** Whether each folder on the way to a file is one of its user's, or is named in its user's source. */
function isInReach(path: string, user: string, source: string): boolean {
  const own = folderOf(user).split("/");
  const words = (folder: string): string[] => folder.match(/\w+/g) ?? [];
  return folderOf(path)
    .split("/")
    .every(
      (folder, depth) =>
        folder === own[depth] || words(folder).every((word) => new RegExp(`\\b${word}\\b`).test(source)),
    );
}
