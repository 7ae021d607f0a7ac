const PAUSE_IN_TYPING = 150;
const MOST_AT_ONCE = 12;

/** Shows in each form the score that it would give: at once for the first few, and else when it is pointed at. */
export function listenForForecasts(top: URL): void {
  const asked = new WeakMap<Element, string>();
  const forecast = async (form: HTMLFormElement | null): Promise<void> => {
    const output = form?.elements.namedItem("forecast");
    if (!form || !(output instanceof HTMLOutputElement)) return;
    const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    if (asked.get(output) === String(body) && output.value) return;
    asked.set(output, String(body));
    const isEmpty = form.querySelector(".points:invalid, [data-comment] :invalid");
    const answer = isEmpty
      ? undefined
      : await fetch(new URL("forecast", top), { method: "POST", body }).catch(() => undefined);
    const text = answer?.ok ? await answer.text() : "";
    if (asked.get(output) === String(body)) output.value = text;
  };
  const forecastFirst = (): void => {
    const forms = document.querySelectorAll<HTMLFormElement>(
      ".staff form:has(output), [data-rubric], [data-ticked]",
    );
    for (const form of [...forms].filter((one) => !one.closest("details")).slice(0, MOST_AT_ONCE))
      forecast(form);
  };
  const formAt = ({ target }: Event): HTMLFormElement | null => (target as Element).closest("form");

  let pause: ReturnType<typeof setTimeout> | undefined;
  document.addEventListener("input", (event) => {
    clearTimeout(pause);
    pause = setTimeout(() => forecast(formAt(event)).then(forecastFirst), PAUSE_IN_TYPING);
  });
  document.addEventListener("focusin", (event) => forecast(formAt(event)));
  document.addEventListener("turbo:load", forecastFirst);
}
