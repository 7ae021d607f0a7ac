import type { Section } from "../../model/assignment.ts";
import type { ImportedCase, ImportedFile, ImportJob } from "./imported-file.ts";

/** What is known of the student's code that a test uses. */
export interface Use {
  /** `TestShop::test_price` */
  id: string;
  /** In order, as `covers` names them. */
  calls: readonly string[];
  /** The files that it runs or imports. */
  files: readonly string[];
}

/** Some cases in their sections. One that no section covers goes with its neighbour, and is named in `unplaced`. */
export function inSections(
  cases: readonly (ImportedCase & { use: Use })[],
  { assignment, section: chosen }: ImportJob,
): Pick<ImportedFile, "documents" | "unplaced"> {
  const sections = assignment.sections.filter(({ id, byHand }) => !byHand && (chosen ?? id) === id);
  const own = cases.map(({ use }) => sectionFor(use, sections));
  const homes = own.map(
    (_, index) => own.slice(0, index + 1).findLast(Boolean) ?? own.find(Boolean) ?? sections[0],
  );
  return {
    documents: sections.map((section) => ({
      section,
      cases: cases.filter((_, index) => homes[index] === section),
    })),
    unplaced: cases.flatMap(({ keys }, index) => (own[index] ? [] : keys.name)),
  };
}

const wordsOf = (text: string): string =>
  `_${text
    .match(/\p{Lu}+(?!\p{Ll})|\p{L}\p{Ll}*|\d+/gu)
    ?.join("_")
    .toLowerCase()}_`;
const ownName = (call: string): string => call.replace(/.*\./, "");

/** The section of the call that a test is named for, or else of its last. Failing that, the only one for its file. */
function sectionFor({ id, calls, files }: Use, sections: readonly Section[]): Section | undefined {
  const covering = (call: string): Section | undefined =>
    sections.find(({ covers }) => covers.includes(call)) ??
    sections.find((section) => wordsOf(section.id) === wordsOf(call));
  const covered = calls.toReversed().filter(covering);
  // Every test of a method makes an object too, so a constructor counts only where nothing else does.
  const actions = covered.filter((call) => !/^(\p{Lu}|__)/u.test(ownName(call)));
  const namedIn = (title: string): string | undefined =>
    actions
      .filter((call) => wordsOf(title).includes(wordsOf(ownName(call))))
      .sort((a, b) => ownName(b).length - ownName(a).length)[0];
  const call = id.split("::").reverse().map(namedIn).find(Boolean) ?? actions[0] ?? covered[0];
  if (call) return covering(call);
  const classes = calls.map((one) => one.replace(/\..*/, ""));
  const ofClass = sections.find(({ covers }) =>
    covers.some((one) => classes.includes(one.replace(/\..*/, ""))),
  );
  const ofFile = sections.filter(({ file }) => files.includes(file) || sections.length === 1);
  const programs = ofFile.length > 1 ? ofFile.filter(({ covers }) => covers.length === 0) : ofFile;
  return ofClass ?? (programs.length === 1 ? programs[0] : undefined);
}
