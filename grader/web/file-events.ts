import { chosenFiles, droppedFiles, type Picked } from "./picked-files.ts";
import { part } from "./site-view.ts";

/** Calls back with each set of files that is chosen, or dropped anywhere on the page. */
export function onFiles(take: (picked: Promise<Picked[]>) => void): void {
  for (const id of ["files", "folder"]) {
    const [opener, input] = [part<HTMLButtonElement>(`choose-${id}`), part<HTMLInputElement>(id)];
    opener.disabled = false;
    opener.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      take(Promise.resolve(chosenFiles(input)));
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
