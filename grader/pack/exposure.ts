// A folder for students must hold nothing of the staff's: once it is handed out, it cannot be taken back.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Assignment } from "../model/assignment.ts";
import { testFilesIn } from "../suite/case-documents.ts";
import { MANIFEST_NAMES } from "../suite/folder-layout.ts";
import { dataReaders } from "../suite/public-tests.ts";
import { secretsInSetUp } from "../suite/shared-set-up.ts";
import { courseTests } from "../suite/test-files.ts";
import { UsageError } from "../support/errors.ts";
import { type Files, toText } from "../support/files.ts";
import { zipEntries } from "../support/zip.ts";
import { solutionCopiedBy } from "./coursework.ts";
import { readPackedList } from "./packed-list.ts";

/** Where a pack came from: the assignment, its folder, and that folder's files. */
export interface Origin {
  assignment: Assignment;
  folder: string;
  sources: Files;
}

const HIDDEN = /\bhidden["']?\s*:\s*(true|yes|on)\b/i;
const PASSED_OVER = /^(\.git|\.?venv|node_modules)$/;

/** Refuses an assignment whose public cases would carry what may be meant for its hidden ones. */
export function refuseSharedSecrets({ assignment, sources }: Origin): void {
  const readers = dataReaders(testFilesIn(sources), courseTests(assignment.sections, "packed"));
  const shared = [...readers.keys()].filter((path) => readers.get(path) === "either");
  if (shared.length > 0) {
    throw new UsageError(
      `Nothing was written: both public and hidden tests may read ${shared.slice(0, 5).join(", ")}${shared.length > 5 ? " and more" : ""}, so students would get that.\n` +
        "Give the hidden tests' data a folder that only they name. Write the name of each file that students may have in a public test, if only in a comment.",
    );
  }
  const [secret] = secretsInSetUp(assignment);
  if (!secret) return;
  throw new UsageError(
    `Nothing was written: only hidden cases use this part of the set-up at ${secret.at.file}:${secret.at.line}.\n` +
      `${secret.source.replaceAll(/^/gm, "  ")}\n` +
      "It may affect the public cases too, so students would get it. Move the hidden cases to a file with its own set-up.",
  );
}

/** Refuses to put a pack for students where the solution or hidden cases lie. */
export async function refuseSecretsIn(out: string, origin: Origin): Promise<void> {
  if (!statSync(out, { throwIfNoEntry: false })?.isDirectory()) return;
  const toFolder = relative(realpathSync(out), realpathSync(origin.folder));
  const holdsFolder = !isAbsolute(toFolder) && toFolder.split(sep)[0] !== "..";
  const secret = holdsFolder ? `the assignment's own files (${origin.folder})` : await secretIn(out, origin);
  if (secret) {
    throw new UsageError(
      `Nothing was written: ${out} is for students, and it holds ${secret}. Move that, or choose another --out.`,
    );
  }
}

/** Refuses to put a file with the hidden cases anywhere inside a pack for students. */
export function refuseInsidePack(file: string): void {
  for (let folder = dirname(resolve(file)); folder !== dirname(folder); folder = dirname(folder)) {
    if (readPackedList(folder).size === 0) continue;
    throw new UsageError(
      `Nothing was written: ${folder} is a pack for students, and the autograder is not for them. Choose another --out.`,
    );
  }
}

async function secretIn(folder: string, origin: Origin): Promise<string | undefined> {
  async function kindOf(path: string, read: () => Promise<Uint8Array>): Promise<string | undefined> {
    if (path === "run_autograder") return "a Gradescope autograder";
    if (MANIFEST_NAMES.includes(basename(path))) return "an assignment's own files";
    if (/\.py\b/i.test(path) && solutionCopiedBy(await read(), origin.assignment, origin.sources))
      return "the model solution";
    return /\.ya?ml\b/i.test(path) && HIDDEN.test(toText(await read())) ? "hidden cases" : undefined;
  }

  async function kindInZip(zip: string): Promise<string | undefined> {
    for await (const { path, read } of zipEntries(readFileSync(zip))) {
      const kind = await kindOf(path, read);
      if (kind) return kind;
    }
    return undefined;
  }

  for (const file of filesUnder(folder)) {
    const kind = /\.zip$/i.test(file)
      ? await kindInZip(file).catch(() => undefined)
      : await kindOf(basename(file), async () => readFileSync(file));
    if (kind) return `${kind} (${relative(folder, file)})`;
  }
  return undefined;
}

function* filesUnder(folder: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !PASSED_OVER.test(entry.name)) yield* filesUnder(path);
    else if (existsSync(path) && statSync(path).isFile()) yield path;
  }
}
