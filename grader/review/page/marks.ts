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
  document.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.closest(".marks")) showMark(target);
  });
}

function give(field: HTMLInputElement, mark: string): void {
  field.value = mark;
  showMark(field);
}

function showMark(field: HTMLInputElement): void {
  for (const button of field.parentElement?.querySelectorAll("button") ?? [])
    button.ariaPressed = String(button.dataset.mark === field.value);
}
