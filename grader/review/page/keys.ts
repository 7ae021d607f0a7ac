/** Makes each key press the control that has it as `data-key`, or go to that field. */
export function listenForKeys(): void {
  document.addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.key === "Escape") {
      target.blur();
      document.querySelector("form.comment")?.remove();
    }
    const isTyping = target.matches("input:not([type=checkbox]), textarea, select");
    // A key that is held, or pressed before the next page is there, would decide for a student unseen.
    const isEarly = event.repeat || document.querySelector("[aria-busy]");
    if (isTyping || isEarly || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = document.querySelector<HTMLElement>(
      event.key === "/" ? "input[type=search]" : `[data-key="${CSS.escape(event.key)}"]`,
    );
    if (!control) return;
    event.preventDefault();
    if (control instanceof HTMLInputElement) {
      control.focus();
      control.select();
    } else control.click();
  });
}
