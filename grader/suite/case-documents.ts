import { type Files, toText } from "../support/files.ts";
import { isCaseFile, isTestFile, PACKAGES_FOLDER } from "./folder-layout.ts";
import type { Report } from "./problem.ts";
import { readDocuments } from "./yaml/read-documents.ts";
import type { YamlNode } from "./yaml/tree.ts";

/** The documents of every case file that `exclude` leaves in. One that cannot be read is `undefined`. */
export function caseDocuments(
  files: Files,
  exclude: readonly string[],
  report: Report,
): (YamlNode | undefined)[] {
  const patterns = exclude.map(patternOf);
  return [...files]
    .filter(
      ([path, bytes]) =>
        isCaseFile(path) && !isOthers(path, bytes) && !patterns.some((pattern) => pattern.test(path)),
    )
    .flatMap(([file, bytes]) => {
      const text = toText(bytes).replaceAll("\0", "");
      // Another tool's file may use tags that only it can read, so there is only its text to go by.
      if (/\b(section|cases)["']?\s*:/.test(text) || !/^\s*\w/m.test(text))
        return readDocuments(file, bytes, report) ?? [undefined];
      report({
        at: { file, line: 1, column: 1 },
        message:
          'Every YAML file in the folder is read as a case file, but this one has neither "section" nor "cases".',
        fix: `If it belongs to another tool, add "exclude: [${[...exclude, file].join(", ")}]" to assignment.yaml.`,
      });
      return [undefined];
    });
}

/** Where an assignment keeps what its tests need directly beside the submission, and students need not have. */
export const AT_ROOT = "tests/at-root/";

/** The course's own test files, by the paths at which they are laid beside a submission. */
export const testFilesIn = (files: Iterable<[string, Uint8Array]>): Files =>
  new Map(
    [...files]
      .filter(([path, bytes]) => isTestFile(path) && isOthers(path, bytes))
      .map(([path, bytes]) => [path.startsWith(AT_ROOT) ? path.slice(AT_ROOT.length) : path, bytes]),
  );

/** Tests and packages have YAML files of their own, so there only one with a case file's keys is taken for one. */
export const isOthers = (path: string, bytes: Uint8Array): boolean =>
  (isTestFile(path) || path.startsWith(PACKAGES_FOLDER)) &&
  !(isCaseFile(path) && /^\W*(section|cases)\W*:/m.test(toText(bytes).replaceAll("\0", "")));

/** A path, or a folder with all that is in it. `*` stands for any part of one name. */
function patternOf(entry: string): RegExp {
  const escaped = entry.replaceAll(/^\.\/|\/$/g, "").replaceAll(/[^\w*/]/g, "\\$&");
  return new RegExp(`^${escaped.replaceAll("*", "[^/]*")}(/|$)`);
}
