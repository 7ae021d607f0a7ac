import type { Files } from "../support/files.ts";

/** The files in one folder of an assignment, by their paths in that folder. */
export const filesIn = (files: Files, folder: `${string}/`): Files =>
  new Map(
    [...files].flatMap(([path, bytes]) =>
      path.startsWith(folder) ? [[path.slice(folder.length), bytes]] : [],
    ),
  );

/** The names that an assignment's main file may have. */
export const MANIFEST_NAMES: readonly string[] = ["assignment.yaml", "assignment.yml"];

/** Where an assignment keeps its copies of pure-Python packages. */
export const PACKAGES_FOLDER = "packages/";

/** Whether a path in an assignment's folder is a case file. */
export function isCaseFile(path: string): boolean {
  const isExempt =
    /^(provided|starter|solution|audit)\/|(^|\/)\./.test(path) || MANIFEST_NAMES.includes(path);
  return /\.ya?ml$/i.test(path) && !isExempt;
}

/** Whether a path is needed to know an assignment without its cases. */
export function isManifestPart(path: string): boolean {
  return MANIFEST_NAMES.includes(path) || path.startsWith("provided/");
}

/** Whether a path is Python that shows which names a student defines. */
export function isModelFile(path: string): boolean {
  return /^(solution|starter)\/.*\.py$/.test(path);
}

/** Whether a path is one of the course's own tests, or lies with them. */
export const isTestFile = (path: string): boolean =>
  /^tests?\/|^(test[^/]*\.py|[^/]*_test\.py|conftest\.py|pytest\.ini)$/.test(path);

/** Whether a path is needed to grade by an assignment. */
export function isGradingFile(path: string): boolean {
  return (
    isManifestPart(path) ||
    isCaseFile(path) ||
    isModelFile(path) ||
    isTestFile(path) ||
    path.startsWith(PACKAGES_FOLDER)
  );
}
