import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import { toText } from "../support/files.ts";
import type { Candidate } from "./candidates.ts";
import { commonFolder, folderOf, isWorthReading, sourceName, stemOf } from "./file-names.ts";
import { NO_CONTENT, type Upload } from "./upload.ts";
import { usedFiles } from "./used-files.ts";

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

  const origins = new Map<string, string[]>();
  for (const path of picked.length > 0 ? paths : []) {
    if (!isWorthReading(path) || !path.startsWith(root)) continue;
    if (picked.some((candidate) => candidate.path === path)) continue;
    const moved = language === "python" ? pythonPlace(path, picked) : path.slice(root.length);
    if (moved === undefined) continue;
    const name = sourceName(moved);
    const place = name ? folderOf(moved) + name.stem + name.extension : moved;
    const isTaken = graded.has(place) || assignment.files.includes(place);
    if (isTaken || Object.hasOwn(assignment.provided, place)) continue;
    origins.set(
      place,
      place === moved ? [path, ...(origins.get(place) ?? [])] : [...(origins.get(place) ?? []), path],
    );
  }
  const pool = new Map([...origins].map(([place, [path = ""]]) => [place, upload.get(path) ?? NO_CONTENT]));
  const helpers = usedFiles(graded, pool, language);
  const flags = [...helpers.keys()].flatMap((place) => {
    const [path = "", ...others] = origins.get(place) ?? [];
    if (others.length > 0) return [`Used ${path} as the helper ${place}, and not ${others.join(", ")}.`];
    return sourceName(path)?.isPlain === false ? [`Used ${path} as the helper ${place}.`] : [];
  });
  const files = new Map([...graded, ...helpers]);
  for (const [path, reason] of upload.unread ?? []) {
    const isNamed =
      isWorthReading(path) && [...files.values()].some((content) => toText(content).includes(stemOf(path)));
    if (isNamed) flags.push(`${path} ${reason}, so it was not read.`);
  }
  return { language, files, modules, flags };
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
