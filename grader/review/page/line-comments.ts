const MOST_OFFERED = 6;

/** Opens a form under a line of code when it is clicked. Earlier comments are offered, each as one click. */
export function listenForLineComments(): void {
  document.addEventListener("click", ({ target }) => {
    const line = (target as Element).closest<HTMLElement>(".split [data-file] > [data-line]");
    // Someone who drags over the code means to copy it.
    if (line && getSelection()?.isCollapsed !== false) openForm(line);
  });
}

function openForm(line: HTMLElement): void {
  const template = document.querySelector<HTMLTemplateElement>("#comment-form");
  // A form that is open moves, with what was typed in it.
  const form =
    document.querySelector<HTMLFormElement>("form.comment") ??
    (template?.content.firstElementChild?.cloneNode(true) as HTMLFormElement);
  const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
  const reason = field("reason");
  field("value").value = `${line.parentElement?.dataset.file}:${line.dataset.line}`;

  const earlier = [...document.querySelectorAll<HTMLOptionElement>("#comments option")].map(
    ({ value }) => value,
  );
  const offer = (text: string): HTMLButtonElement => {
    const button = Object.assign(document.createElement("button"), { textContent: text });
    button.addEventListener("click", () => {
      reason.value = text;
    });
    return button;
  };
  const showOffers = (): void => {
    const words = reason.value.toLowerCase().split(/\s+/);
    const fitting = earlier.filter((text) => words.every((word) => text.toLowerCase().includes(word)));
    form.querySelector(".reuse")?.replaceChildren(...fitting.slice(0, MOST_OFFERED).map(offer));
  };
  reason.oninput = showOffers;
  showOffers();
  line.after(form);
  reason.focus();
}
