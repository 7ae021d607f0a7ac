// A folder of an earlier release has no store. Its results and its code say what the decisions so far were made for.
import { madeFor, NO_DOCUMENT } from "../grading/made-for.ts";
import type { StudentRecord, Work } from "../records/record.ts";
import { RowError } from "../sheets/cells.ts";
import { decisionOf, keyOf } from "../sheets/decisions.ts";
import { readIn, readJson } from "./disk.ts";
import { codePathsOf, fileNamesOf, studentPaths } from "./file-names.ts";
import type { HandRows } from "./hand-rows.ts";
import type { OutputFolder } from "./output-folder.ts";
import type { Store } from "./store.ts";

/** Binds each decision that the folder's results hold to the work that they hold, before a new download replaces it. */
export async function migrateFolder(output: OutputFolder, store: Store, handRows: HandRows): Promise<void> {
  const [{ grades }, { assignment, due }] = [output.manifest, store.course];
  const fileNames = fileNamesOf(grades.map(({ id }) => id));
  for (const [place, grade] of grades.entries()) {
    const fileName = fileNames[place] ?? "";
    const old = readJson<StudentRecord>(output.root, studentPaths(fileName).result);
    if (!old?.student || !Array.isArray(old.flags)) continue;
    // It gave the total so far as the score.
    if (old.flags.some(({ kind, seen }) => ["unmarked", "gone"].includes(kind) && !seen))
      Object.assign(grade, { score: null, letter: null });
    if (!old.decisions) continue;
    const files = new Map<string, Uint8Array>();
    for (const [path, stored] of codePathsOf(old, fileName))
      files.set(path, readIn(output.root, stored) ?? new Uint8Array());
    const record = { ...old, work: await workOf(old, files, store) };
    for (const { action, value, reason, madeFor: known } of old.decisions) {
      try {
        const decision = decisionOf(action, value, assignment, due?.zone);
        const words = known ?? madeFor(decision, { record, files, rows: [] });
        if (words) handRows.set(old.student, keyOf(decision, value, reason), words);
      } catch (error) {
        if (!(error instanceof RowError)) throw error;
      }
    }
  }
}

/** Work that was not graded was not kept, so its status stands for it. */
async function workOf(record: StudentRecord, files: Map<string, Uint8Array>, store: Store): Promise<Work> {
  const work: Work = { code: record.status, documents: {}, attempts: record.attempt?.of ?? 0 };
  for (const { id, byHand } of record.sections ?? []) {
    const bytes = files.get(byHand?.found ?? "");
    if (byHand?.file) work.documents[id] = bytes ? await store.putDocument(bytes) : NO_DOCUMENT;
  }
  if (record.status !== "graded") return work;
  const code = new Map([...files].filter(([path]) => Object.hasOwn(record.files, path)));
  const language = record.runtime.name === "node" ? "javascript" : "python";
  return { ...work, code: (await store.putCode({ files: code, language, modules: {}, missing: {} })).code };
}
