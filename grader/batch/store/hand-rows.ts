// `grade` never writes to a sheet, so for a row that does not say what it was made for, the output folder remembers that.
import { basename } from "node:path";
import type { Identity } from "../../model/identity.ts";
import { madeFor, NO_DOCUMENT } from "../grading/made-for.ts";
import type { Adjustment } from "../records/adjustment.ts";
import type { StudentRecord, Work } from "../records/record.ts";
import { RowError } from "../sheets/cells.ts";
import { decisionOf, keyOf } from "../sheets/decisions.ts";
import { foundAgain } from "../sheets/directory.ts";
import { readIn, readJson } from "./disk.ts";
import { codePathsOf, fileNamesOf, studentPaths } from "./file-names.ts";
import type { OutputFolder } from "./output-folder.ts";
import type { Store } from "./store.ts";

const NAME = "made-for";

interface Remembered extends Pick<Identity, "id" | "name"> {
  /** By each row's key. `sheet` is the name of the file that it was last seen in. */
  rows: Record<string, { madeFor: string; sheet?: string }>;
}

/** What the rows that were written by hand were made for. */
export class HandRows {
  /** Whether the folder had a list of them. */
  readonly wasStored: boolean;
  readonly #store: Store;
  readonly #byId: Map<string, Remembered>;

  constructor(store: Store) {
    const stored = store.get<Remembered[]>(NAME);
    this.#store = store;
    this.#byId = new Map(stored?.map((one) => [one.id, one]));
    this.wasStored = stored !== undefined;
  }

  /** Stays with those whose id has changed. */
  follow(students: readonly Identity[]): void {
    for (const [old, { id }] of foundAgain([...this.#byId.values()], students)) {
      const one = this.#byId.get(old) as Remembered;
      this.#byId.delete(old);
      this.#byId.set(id, { ...one, id });
    }
  }

  get(id: string, key: string): string | undefined {
    return this.#byId.get(id)?.rows[key]?.madeFor;
  }

  set({ id, name }: Identity, key: string, madeFor: string, sheet?: string): void {
    const one = this.#byId.get(id) ?? { id, name, rows: {} };
    one.rows[key] = { madeFor, sheet: sheet && basename(sheet) };
    this.#byId.set(id, one);
  }

  /** Forgets a student's rows that were taken out of their sheet. A sheet that is only left out may come back. */
  prune(id: string, rows: readonly Adjustment[]): void {
    const remembered = this.#byId.get(id)?.rows ?? {};
    const sheets = this.#store.course.settings.adjustments.map((sheet) => basename(sheet));
    for (const [key, one] of Object.entries(remembered)) {
      const row = rows.find((other) => other.isByHand && other.key === key);
      if (row) one.sheet = basename(row.sheet);
      else if (sheets.includes(one.sheet ?? "")) delete remembered[key];
    }
  }

  save(): Promise<void> {
    return this.#store.put(NAME, [...this.#byId.values()]);
  }
}

// A folder of an earlier release has no store. Its results and its code say what the decisions so far were made for.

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
