/** Makes each key press the control that has it as `data-key`, or go to that field. */
export function listenForKeys(): void {
  document.addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.key === "Escape") {
      target.blur();
      document.querySelector(".asking")?.remove();
    }
    const isEarly = event.repeat || document.querySelector("[aria-busy]");
    if (isEarly || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const control = controlFor(event.key, target);
    if (!control) return;
    event.preventDefault();
    if (control instanceof HTMLInputElement) {
      control.closest("details")?.setAttribute("open", "");
      control.focus();
      control.select();
    } else control.click();
  });

  // A PDF's frame would keep every key to itself after a click in it, and it can take the focus with no event.
  const takeKeysBack = (): void => {
    if (!(document.activeElement instanceof HTMLIFrameElement)) return;
    document.activeElement.blur();
    focus();
  };
  addEventListener("blur", () => setTimeout(takeKeysBack));
  setInterval(takeKeysBack, 250);
}

function controlFor(key: string, target: HTMLElement): HTMLElement | null | undefined {
  if (key === "Enter" && target.matches("[data-reason]")) {
    const choices = [...(target.parentElement?.querySelectorAll("form:has([name=reason])") ?? [])];
    const isFilledIn = (form: Element): boolean =>
      [...form.querySelectorAll("input")].some(({ value, defaultValue }) => value !== defaultValue);
    return (choices.find(isFilledIn) ?? choices[0])?.querySelector("button");
  }
  if (target.matches("input:not([type=checkbox]), select")) return undefined;
  return document.querySelector<HTMLElement>(
    key === "/" ? "input[type=search]" : `[data-key="${CSS.escape(key)}"]`,
  );
}
