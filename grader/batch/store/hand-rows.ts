// `grade` never writes to a sheet, so for a row that does not say what it was made for, the output folder remembers that.
import { basename } from "node:path";
import type { Identity } from "../../model/identity.ts";
import type { Adjustment } from "../records/adjustment.ts";
import { foundAgain } from "../sheets/directory.ts";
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
