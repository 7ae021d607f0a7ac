const all = <Found extends Element>(selector: string): Found[] => [
  ...document.querySelectorAll<Found>(selector),
];

/** The fields outside a form whose text it sends too: a reason beside its choices, or comments beside its marks. */
export function fieldsBeside(form: HTMLFormElement): HTMLInputElement[] {
  const fields = form.matches("[data-rubric]")
    ? all<HTMLInputElement>("form[data-comment] [name=reason]")
    : [...(form.parentElement?.querySelectorAll<HTMLInputElement>(":scope > [data-reason]") ?? [])];
  return fields.filter(({ value }) => value.trim());
}

/** Adds to each form what the page around it knows. */
export function completeForms(top: URL): void {
  const aim = ({ target }: Event): void => {
    const form = target as HTMLFormElement;
    form.setAttribute("action", new URL(form.getAttribute("action") ?? "", top).pathname);
  };
  document.addEventListener("submit", aim, true);

  document.addEventListener("formdata", (event) => {
    const [form, data] = [event.target as HTMLFormElement, (event as FormDataEvent).formData];
    if (form.method !== "post") return;
    if (!data.has("stamp"))
      data.set("stamp", document.querySelector<HTMLElement>(".bar")?.dataset.stamp ?? "");
    for (const field of fieldsBeside(form)) {
      const comment = field.form && new FormData(field.form);
      if (!comment) data.set("reason", field.value);
      else
        for (const name of ["action", "prefix", "value", "reason"])
          data.append(name, comment.get(name) ?? "");
    }
    if (form.matches("[data-ticked]")) for (const id of tickedIds()) data.append("id", id);
  });
}

const boxes = (): HTMLInputElement[] => all("[data-id]");
const tickedIds = (): string[] =>
  boxes().flatMap(({ checked, dataset }) => (checked ? (dataset.id ?? []) : []));

/** When a list is drawn again, each tick stays with its student. Someone new to it is not ticked. */
export function keepTicks(): void {
  const listOf = (): string | undefined => document.querySelector<HTMLElement>("[data-all]")?.dataset.all;
  let before: { list?: string; ids: Set<string> } | undefined;
  const tick = (isTicked: (box: HTMLInputElement) => boolean): void => {
    const each = boxes();
    for (const box of each) box.checked = isTicked(box);
    const whole = document.querySelector<HTMLInputElement>("[data-all]");
    if (whole) whole.checked = each.every(({ checked }) => checked);
  };
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.type === "checkbox")) return;
    const { checked } = target;
    tick((box) => (target.matches("[data-all]") ? checked : box.checked));
  });
  document.addEventListener("turbo:before-render", () => {
    before = { list: listOf(), ids: new Set(tickedIds()) };
  });
  document.addEventListener("turbo:render", () => {
    if (before?.list === listOf()) tick(({ dataset }) => before?.ids.has(dataset.id ?? "") ?? false);
  });
}
