import { existsSync } from "node:fs";
import { join } from "node:path";
import { readPath } from "../../intake/read-path.ts";
import { UsageError } from "../../support/errors.ts";
import { type Files, toBytes, toText } from "../../support/files.ts";

/** How `samples.yaml` makes a sample out of another. Without `base`, the sample is a folder. */
export interface SampleEdits {
  /** Another sample's name, or the path of a folder. */
  base?: string;
  edit?: { from: string; to: string; every?: boolean }[];
  /** Files of the base that are left out. */
  without?: string[];
}

/** The files of one sample in `folder`. */
export async function sampleFiles(
  folder: string,
  samples: ReadonlyMap<string, SampleEdits>,
  name: string,
  builtOnIt: readonly string[] = [],
): Promise<Files> {
  const { base, edit = [], without = [] } = samples.get(name) ?? {};
  if (base === undefined) return readPath(join(folder, name));
  const refusal = (reason: string): UsageError => new UsageError(`In samples.yaml, ${name} ${reason}.`);
  if (builtOnIt.includes(name)) throw refusal("is its own base");
  if (existsSync(join(folder, name))) throw refusal("has a base, but is a folder too. Keep one of them");

  const files = new Map(await sampleFiles(folder, samples, base, [...builtOnIt, name]));
  for (const path of without)
    if (!files.delete(path)) throw refusal(`leaves out ${path}, which ${base} lacks`);
  for (const { from, to, every } of edit) {
    let places = 0;
    for (const [path, bytes] of files) {
      const parts = toText(bytes).replaceAll("\r\n", "\n").split(from);
      places += parts.length - 1;
      if (parts.length > 1) files.set(path, toBytes(parts.join(to)));
    }
    const edits = `edits ${JSON.stringify(from)}, which ${base}`;
    if (places === 0) throw refusal(`${edits} does not hold`);
    if (places > 1 && !every) throw refusal(`${edits} holds ${places} times. Quote more, or add every: true`);
  }
  return files;
}
