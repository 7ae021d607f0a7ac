// Only what the graded files use goes with them: a student's scratch work and tests must not touch a grade.

import type { Language } from "../model/value.ts";
import { type Files, toText } from "../support/files.ts";
import { folderOf, isDataFile, sourceName } from "./file-names.ts";
import { UPLOAD_LIMITS } from "./upload.ts";

// Each repeat is bounded, so that no file can make the search slow.
const PYTHON_IMPORT =
  /(?:^|[;:])[ \t]*(?:from\b[\p{L}\w. \t]{1,200}?)?\bimport\b[ \t]*(?:\((?:#.*$|[^#()]){0,2000}|[^#\r\n]*)/gmu;
const IMPORTS_BY_STRING = /import_module|__import__|__all__|\bexec\(|run_path|spec_from_file/;
const COMPUTED_IMPORT: Record<Language, RegExp> = {
  python: /^[^#\r\n]{0,200}\b(?:import_module|__import__)\((?!\s{0,99}["'][\w.]{1,200}["'] ?[,)])/m,
  javascript: /\b(?:import|require)\((?!\s{0,99}["'][^"']{1,200}["'] ?[,)])/,
};

/** The names by which a source file may load others. It errs on the side of too many. */
function importedNames(source: string, language: Language): string[] {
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
export function usedFiles(graded: Files, pool: Files, language: Language): Map<string, Uint8Array> {
  const used = new Map<string, Uint8Array>();
  const sources = [...graded];
  for (const [user, content] of sources) {
    if (used.size === pool.size) break;
    const source = toText(content);
    const names = new Set(importedNames(source, language));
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
