import { ownAmong } from "../intake/ignored.ts";
import { UPLOAD_LIMITS } from "../intake/upload.ts";
import { part } from "./site-view.ts";

/** A file that the student dropped or chose, with its path from the top of what they gave. */
export interface Picked {
  path: string;
  file: File;
}

const pickedIn = (files: FileList | null): Picked[] =>
  [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

/** The files of a drop, from the top down, without opening a tool's folders. Call it before the event ends. */
async function droppedFiles({ items, files }: DataTransfer): Promise<Picked[]> {
  const queue = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (queue.length === 0) return pickedIn(files);
  const picked: Picked[] = [];
  for (const entry of queue) {
    if (picked.length > UPLOAD_LIMITS.entries) break;
    if (entry.isDirectory) queue.push(...(await ownEntries(entry as FileSystemDirectoryEntry)));
    else picked.push({ path: entry.fullPath.slice(1), file: await fileOf(entry as FileSystemFileEntry) });
  }
  return picked;
}

const fileOf = (entry: FileSystemFileEntry): Promise<File> => new Promise(entry.file.bind(entry));

async function ownEntries(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // A reader gives a folder a hundred entries at a time.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (more.length === 0) break;
    entries.push(...more);
  }
  return ownAmong(folder.name, entries);
}

/** Calls back with each set of files that is chosen, or dropped anywhere on the page. */
export function onFiles(take: (picked: Promise<Picked[]>) => void): void {
  for (const id of ["files", "folder"]) {
    const [opener, input] = [part<HTMLButtonElement>(`choose-${id}`), part<HTMLInputElement>(id)];
    opener.disabled = false;
    opener.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      take(Promise.resolve(pickedIn(input.files)));
      // Otherwise choosing the same file again, once mended, would be no change.
      input.value = "";
    });
  }

  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") === true;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    take(droppedFiles(event.dataTransfer));
  });
}
