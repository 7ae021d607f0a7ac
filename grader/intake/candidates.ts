import type { Assignment } from "../model/assignment.ts";
import { toText } from "../support/files.ts";
import { disguiseOf } from "./disguises.ts";
import {
  baseName,
  earlierStems,
  folderOf,
  isRenumbering,
  nameKey,
  type SourceName,
  sourceName,
  stemOf,
} from "./file-names.ts";
import { ignoredAmong } from "./ignored.ts";
import { NO_CONTENT, type Upload } from "./upload.ts";

/** A file that could be one of those that an assignment asks for. */
export interface Candidate extends SourceName {
  /** The assignment's name for it. */
  wanted: string;
  path: string;
  content: Uint8Array;
  /** The folder that the submission would start at: `hw/` for `hw/src/bot.py`, and for a flat `hw/bot.py`. */
  root: string;
  /** It has the name that the assignment asks for, or the usual spelling of that name in JavaScript. */
  isWellNamed: boolean;
  /** It lies in the folder that the assignment asks for. */
  isWellPlaced: boolean;
}

/** The paths of an upload that could be a student's own, sorted. */
export function ownPaths(upload: Upload): string[] {
  const isIgnored = ignoredAmong(upload.keys());
  return [...upload.keys()].filter((path) => !isIgnored(path) || upload.chosen?.includes(path)).sort();
}

/** The assignment's files that a stem stands for. An exact name wins before any mark of copying is taken off. */
export function namesakesOf({ files, provided }: Assignment, stem: string): string[] {
  for (const key of earlierStems(stem).map(nameKey)) {
    const isNamesake = (file: string): boolean => nameKey(baseName(file).replace(/\.\w+$/, "")) === key;
    if (files.some(isNamesake) || Object.keys(provided).some(isNamesake)) return files.filter(isNamesake);
  }
  return [];
}

/** Every file whose name makes it one of the assignment's. An untouched starter counts only where there is no other. */
export function findCandidates(
  assignment: Assignment,
  upload: Upload,
  paths: readonly string[],
): Candidate[] {
  const all = paths.flatMap((path) => {
    const name = sourceName(path) ?? (/\.txt$/i.test(path) ? asPython(path) : undefined);
    if (!name) return [];
    const namesakes = namesakesOf(assignment, name.stem);
    const inPlace = namesakes.filter((file) => folderOf(file) !== "" && liesIn(path, folderOf(file)));
    const wanted = inPlace[0] ?? namesakes.find((file) => folderOf(file) === "") ?? namesakes[0];
    if (wanted === undefined) return [];
    const found = candidateAt(upload, path, wanted, name);
    // `battleship.txt` is as likely to hold notes or output as code.
    return sourceName(path) || /^(?:def|class) \w.*:/m.test(toText(found.content)) ? [found] : [];
  });
  const packs = paths.filter((path) => path.endsWith("/check.mjs")).map(folderOf);
  // Students are told to work in the pack's folder, so only its content shows that a file there is not their work.
  const isStarter = ({ path, content }: Candidate): boolean =>
    (packs.some((pack) => path.startsWith(pack)) || /(?:^|\/)starter\//i.test(path)) &&
    isAllStubs(toText(content));
  const own = all.filter((candidate) => !isStarter(candidate));
  return all.filter((one) => own.includes(one) || !own.some(({ wanted }) => wanted === one.wanted));
}

/** Whether all of a file's functions are still to be written, but for one that a starter may come with. */
function isAllStubs(source: string): boolean {
  const stubs = source.match(/^[ \t]+(?:(?:return )?\.\.\.|pass\b|raise NotImplementedError)/gm)?.length ?? 0;
  return stubs > 0 && stubs >= (source.match(/^[ \t]*def /gm)?.length ?? 0) - 1;
}

/** The file that somebody named, as the one of the assignment's that its name or its definitions make it. */
export function chosenCandidate(assignment: Assignment, upload: Upload, path: string): Candidate | undefined {
  const [byName] = findCandidates(assignment, upload, [path]);
  if (byName) return byName;
  const name = sourceName(path) ?? (/^[^.]+$|\.txt$/i.test(baseName(path)) ? asPython(path) : undefined);
  const content = upload.get(path);
  if (!name || !content) return undefined;
  const wanted = assignment.files.length === 1 ? assignment.files[0] : fileDefinedBy(assignment, content);
  return wanted === undefined ? undefined : candidateAt(upload, path, wanted, name);
}

/** The one of the assignment's files whose classes and functions this source defines most of, if any. */
export function fileDefinedBy(assignment: Assignment, content: Uint8Array): string | undefined {
  if (disguiseOf(content)) return undefined;
  const definitions = toText(content).matchAll(/^(?:export )?(?:def|class|function|const) +(\w+)/gm);
  const defined = new Set([...definitions].map(([, name = ""]) => nameKey(name)));
  const counts = assignment.files.map((file) => {
    const covered = assignment.sections.flatMap((section) => (section.file === file ? section.covers : []));
    return covered.filter((name) => defined.has(nameKey(stemOf(name)))).length;
  });
  const most = Math.max(...counts);
  return most > 0 ? assignment.files[counts.indexOf(most)] : undefined;
}

function asPython(path: string): SourceName | undefined {
  const name = sourceName(`${baseName(path).replace(/\.txt$/i, "")}.py`);
  return name && { ...name, isPlain: false };
}

const liesIn = (path: string, folder: string): boolean =>
  `/${folderOf(path)}`.toLowerCase().endsWith(`/${folder.toLowerCase()}`);

function candidateAt(upload: Upload, path: string, wanted: string, name: SourceName): Candidate {
  const folder = folderOf(path);
  const isWellPlaced = liesIn(path, folderOf(wanted));
  const spelling = name.language === "python" ? (text: string): string => text : nameKey;
  const asked = spelling(stemOf(wanted));
  const stem = earlierStems(name.stem).find((earlier) => spelling(earlier) === asked);
  const isSpelledRight =
    stem !== undefined &&
    (stem === name.stem || (upload.isRenumbered === true && isRenumbering(name.stem, stem)));
  return {
    ...name,
    stem: stem ?? earlierStems(name.stem).at(-1) ?? name.stem,
    wanted,
    path,
    content: upload.get(path) ?? NO_CONTENT,
    root: isWellPlaced ? folder.slice(0, folder.length - folderOf(wanted).length) : folder,
    isWellNamed: name.isPlain && isSpelledRight,
    isWellPlaced,
  };
}
