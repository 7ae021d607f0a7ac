// A folder for students must hold nothing of the staff's: once it is handed out, it cannot be taken back.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { testFilesIn } from "../suite/case-documents.ts";
import { MANIFEST_NAMES } from "../suite/folder-layout.ts";
import { dataReaders } from "../suite/public-tests.ts";
import { secretsInSetUp } from "../suite/shared-set-up.ts";
import { courseTests } from "../suite/test-files.ts";
import { UsageError } from "../support/errors.ts";
import { toText } from "../support/files.ts";
import { zipEntries } from "../support/zip.ts";
import type { Origin } from "./pack-files.ts";
import { readPackedList } from "./packed-list.ts";

const HIDDEN = /\bhidden["']?\s*:\s*(true|yes|on)\b/i;
const PASSED_OVER = /^(\.git|\.?venv|node_modules)$/;

/** Refuses an assignment whose pack for students would carry the solution, or what may be meant for hidden cases. */
function refuseSecretsOf(origin: Origin): void {
  const { assignment, sources } = origin;
  // A starter is often begun as a copy of the solution.
  for (const [path, content] of sources) {
    const original = /^(starter|provided)\//.test(path) && solutionCopiedBy(content, origin);
    if (original)
      throw new UsageError(
        `Students would get ${path}, which is a copy of ${original}. Take the answers out of it.`,
      );
  }
  const readers = dataReaders(testFilesIn(sources), courseTests(assignment.sections, "packed"));
  const shared = [...readers.keys()].filter((path) => readers.get(path) === "either");
  if (shared.length > 0) {
    throw new UsageError(
      `Nothing was written: both public and hidden tests may read ${shared.slice(0, 5).join(", ")}${shared.length > 5 ? " and more" : ""}, so students would get that.\n` +
        "Give the hidden tests' data a folder that only they name. If students may have a file, name it in a public test, if only in a comment, or move it to provided/.",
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

/** Refuses such a pack, and one in a folder where the solution or hidden cases lie. */
export async function refuseSecrets(out: string, origin: Origin): Promise<void> {
  refuseSecretsOf(origin);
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
    if (/\.py\b/i.test(path) && solutionCopiedBy(await read(), origin)) return "the model solution";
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

/** The file of the model solution that this is a copy of, whitespace aside. */
function solutionCopiedBy(content: Uint8Array, { assignment, sources }: Origin): string | undefined {
  const codeOf = (bytes: Uint8Array = new Uint8Array()): string => toText(bytes).replaceAll(/\s+/g, "");
  const code = codeOf(content);
  return assignment.files
    .map((file) => `solution/${file}`)
    .find((path) => code && codeOf(sources.get(path)) === code);
}
