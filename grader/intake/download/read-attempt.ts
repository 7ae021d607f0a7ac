import { messageOf } from "../../support/errors.ts";
import { baseName, earlierStems, nameKey, sourceName } from "../file-names.ts";
import { admittedEntries, readWithZips, refuseTwins, ZipError } from "../unzip.ts";
import type { ListedFile, Upload } from "../upload.ts";
import type { Attempt, Part } from "./student.ts";

/** What two uploads of one file have in common, though the LMS or the browser renamed the second. */
export function uploadKey(path: string): string {
  const name = sourceName(path);
  return name
    ? nameKey(earlierStems(name.stem).at(-1) ?? "") + name.extension
    : baseName(path)
        .toLowerCase()
        .replace(/(?:-\d+| ?\(\d+\))+(?=\.\w+$)/, "");
}

const NAME = "The submission";

/** Reads one attempt, with any zips in it unpacked as folders. Throws ZipError if it is refused or unreadable. */
export async function readAttempt({ parts, isRenumbered }: Attempt): Promise<Upload> {
  try {
    const all = parts.filter(({ path }) => path !== "" && !path.endsWith("/")).map(fileOf);
    const files = parts[0]?.entry.isInZip ? admittedEntries(all, NAME) : all;
    refuseTwins(files, NAME);
    return Object.assign(await readWithZips(files, NAME), { isRenumbered });
  } catch (error) {
    if (error instanceof ZipError) throw error;
    throw new ZipError("unreadable", `${NAME} cannot be read: ${messageOf(error)}.`);
  }
}

const fileOf = ({ path, entry }: Part): ListedFile => ({
  path,
  isLink: entry.isLink,
  // In a folder, asking for the size touches the disk.
  get size() {
    return entry.size;
  },
  read: () => entry.read(),
});
