/** Makes a rubric's buttons fill in its fields, and keeps the two in step. */
export function listenForMarks(): void {
  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button");
    const field = button?.parentElement?.querySelector<HTMLInputElement>("[name=value]");
    if (field && button?.dataset.mark) give(field, button.dataset.mark);
    if (button?.matches("[data-full-marks]"))
      for (const one of button.form?.querySelectorAll<HTMLInputElement>(".marks [name=value]") ?? [])
        give(one, one.max);
  });
  for (const name of ["input", "turbo:load"]) document.addEventListener(name, showMarks);
}

function give(field: HTMLInputElement, mark: string): void {
  field.value = mark;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function showMarks(): void {
  for (const button of document.querySelectorAll<HTMLElement>("[data-mark]")) {
    const field = button.parentElement?.querySelector<HTMLInputElement>("[name=value]");
    button.ariaPressed = String(button.dataset.mark === field?.value);
  }
}
