const PAUSE_IN_TYPING = 150;

/** Shows in each form the score that it would give: when it comes into view, and when anything is typed. */
export function listenForForecasts(top: URL): void {
  let asked = new WeakMap<Element, string>();
  const forecast = async (form: HTMLFormElement): Promise<void> => {
    const output = form.elements.namedItem("forecast");
    if (!(output instanceof HTMLOutputElement)) return;
    const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    if (asked.get(output) === String(body)) return;
    asked.set(output, String(body));
    const isEmpty = form.querySelector("[name=value]:invalid, [data-comment] :invalid");
    const answer = isEmpty
      ? undefined
      : await fetch(new URL("forecast", top), { method: "POST", body }).catch(() => undefined);
    const text = answer?.ok ? await answer.text() : "";
    if (asked.get(output) === String(body)) output.value = text;
  };
  const inView = new IntersectionObserver((forms) => {
    for (const { target, isIntersecting } of forms) if (isIntersecting) forecast(target as HTMLFormElement);
  });
  // Each form that is observed anew is reported once.
  const forecastAll = (): void => {
    inView.disconnect();
    for (const form of document.querySelectorAll("form:has(output), [data-rubric]")) inView.observe(form);
  };
  let pause: ReturnType<typeof setTimeout> | undefined;
  document.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(forecastAll, PAUSE_IN_TYPING);
  });
  document.addEventListener("turbo:load", () => {
    asked = new WeakMap();
    forecastAll();
  });
}
