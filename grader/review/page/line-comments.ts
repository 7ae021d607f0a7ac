const MOST_OFFERED = 6;

const textField = (form: Element): HTMLInputElement =>
  form.querySelector("[name=reason]") as HTMLInputElement;

/** Opens a form under a line of code when it is clicked. Earlier comments are offered, each as one click. */
export function listenForLineComments(): void {
  document.addEventListener("click", (event) => {
    const target = event.target as Element;
    const line = target.closest<HTMLElement>(".split [data-file] > [data-line]");
    // Someone who drags over the code means to copy it.
    if (line && getSelection()?.isCollapsed !== false) {
      closeEmptyForms();
      openCommentForm(`${line.parentElement?.dataset.file}:${line.dataset.line}`)?.focus();
    }
    if (target.matches("form.comment [type=reset]")) {
      target.closest("form")?.remove();
      document.body.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeEmptyForms());
}

function closeEmptyForms(): void {
  for (const form of document.querySelectorAll("form.comment")) if (!textField(form).value) form.remove();
}

/** Gives the field for a comment at `FILE:LINE`, which it puts under that line if it is not there. */
export function openCommentForm(place: string): HTMLInputElement | undefined {
  const open = document.querySelector<HTMLInputElement>(`[data-draft="${CSS.escape(`line ${place}`)}"]`);
  const [, file = "", number] = /^(.*):(\d+)$/.exec(place) ?? [];
  const code = document.querySelector(`.split [data-file="${CSS.escape(file)}"]`);
  const line = code?.querySelector(`[data-line="${number}"]`) ?? code?.lastElementChild;
  const form = document
    .querySelector<HTMLTemplateElement>("#comment-form")
    ?.content.firstElementChild?.cloneNode(true);
  if (open || !line || !(form instanceof HTMLFormElement)) return open ?? undefined;

  const field = textField(form);
  field.dataset.draft = `line ${place}`;
  form.querySelector("[name=value]")?.setAttribute("value", place);
  const earlier = [...document.querySelectorAll<HTMLOptionElement>("#comments option")].map(
    ({ value }) => value,
  );
  const offer = (text: string): HTMLButtonElement => {
    const button = Object.assign(document.createElement("button"), { textContent: text });
    button.addEventListener("click", () => {
      field.value = text;
    });
    return button;
  };
  const showOffers = (): void => {
    const words = field.value.toLowerCase().split(/\s+/);
    const fitting = earlier.filter((text) => words.every((word) => text.toLowerCase().includes(word)));
    form.querySelector(".reuse")?.replaceChildren(...fitting.slice(0, MOST_OFFERED).map(offer));
  };
  field.addEventListener("input", showOffers);
  showOffers();
  line.after(form);
  return field;
}
