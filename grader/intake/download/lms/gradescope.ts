import { messageOf, UsageError } from "../../../support/errors.ts";
import { MEGABYTE } from "../../upload.ts";
import { type Item, type Lms, type Student, studentIn } from "../student.ts";
import { instantOf } from "../time.ts";
import { type Metadata, parseMetadata, parseMetadataSheet } from "./gradescope-metadata.ts";

const METADATA = /^submission_metadata\.(?:ya?ml|csv)$/;
const MOST_METADATA_BYTES = 400 * MEGABYTE;

async function readMetadata(items: readonly Item[]): Promise<Map<string, Metadata>> {
  const files = items.filter(({ name }) => METADATA.test(name));
  const entry = (files.find(({ name }) => !name.endsWith(".csv")) ?? files[0])?.parts[0]?.entry;
  if (!entry) return new Map();
  try {
    if (entry.isLink || entry.size > MOST_METADATA_BYTES)
      throw new Error("it is a link, or larger than 400 MB");
    const bytes = await entry.read();
    return entry.path.endsWith(".csv") ? parseMetadataSheet(entry.path, bytes) : parseMetadata(bytes);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(`${entry.path} cannot be read: ${messageOf(error)}. Export the submissions again.`);
  }
}

/** Gradescope: `submission_metadata.yml` or `.csv` beside a `submission_id` folder for each active submission. */
export const gradescope: Lms = {
  name: "gradescope",
  recognises: ({ name, isFolder }) => (isFolder ? /^submission_\d+$/ : METADATA).test(name),
  async students(items) {
    const metadata = await readMetadata(items);
    const folders = new Map(items.filter(({ isFolder }) => isFolder).map(({ name, parts }) => [name, parts]));
    const students = new Map<string, Student>();
    for (const folder of new Set([...folders.keys(), ...metadata.keys()])) {
      const { submitters = [], time, otherTimes } = metadata.get(folder) ?? {};
      const attempt = { time, otherTimes, parts: folders.get(folder) ?? [] };
      const group = submitters.length > 1 ? folder : undefined;
      for (const [index, { name, sid, email, section }] of submitters.entries()) {
        let id = sid ?? email ?? (group ? `${folder}-${index + 1}` : folder);
        const namesake = students.get(id);
        // An SID is typed in by hand, so two people can have the same one.
        const isShared = namesake !== undefined && (namesake.email ?? namesake.name) !== (email ?? name);
        if (isShared) id = email ?? `${folder}-${index + 1}`;
        const campusId = isShared ? undefined : sid;
        const student = studentIn(students, { id, name: name ?? id, campusId, email, section, group });
        if (isShared) {
          for (const one of [student, namesake])
            one.flags.push(`Two students have the id ${sid} on Gradescope.`);
        }
        student.attempts.push(attempt);
        student.attempts.sort((a, b) => instantOf(a.time ?? "") - instantOf(b.time ?? ""));
      }
      if (submitters.length > 0 || !folders.has(folder)) continue;
      const student = studentIn(students, { id: folder, name: folder });
      student.attempts.push(attempt);
      student.remarks.push(
        "submission_metadata.yml (or .csv) is missing, or does not say whose submission this is.",
      );
    }
    return [...students.values()];
  },
};
