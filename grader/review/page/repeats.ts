// A click or a key that decides brings up another student, for whom the same again would decide unseen.

/** A second one is no new decision within this many milliseconds, and for a click this many pixels. */
const [SOON, NEAR] = [600, 40];

/** Ignores the second half of a double click, a key that is pressed twice or held, and either while a page loads. */
export function ignoreRepeats(): void {
  let [last, deciding]: (MouseEvent | KeyboardEvent | undefined)[] = [];
  let shownAt = 0;
  const isRepeat = (event: MouseEvent | KeyboardEvent): boolean => {
    const isSoon = event.timeStamp - shownAt < SOON;
    if (event instanceof KeyboardEvent)
      return deciding instanceof KeyboardEvent && event.key === deciding.key && (event.repeat || isSoon);
    if (!(deciding instanceof MouseEvent)) return false;
    const apart = Math.hypot(event.clientX - deciding.clientX, event.clientY - deciding.clientY);
    return apart < NEAR && (event.detail > 1 || event.timeStamp - deciding.timeStamp < SOON);
  };
  const guard = (event: MouseEvent | KeyboardEvent): void => {
    const button = event instanceof MouseEvent ? (event.target as Element).closest("button") : null;
    const isEarly = button?.form && button.type === "submit" && document.querySelector("[aria-busy]");
    // A key that presses a button clicks it too, with no pointer.
    const isByKey = event instanceof MouseEvent && event.detail === 0;
    if (isEarly || (!isByKey && isRepeat(event))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (!isByKey) [last, deciding] = [event, undefined];
  };
  addEventListener("click", guard, true);
  addEventListener("keydown", guard, true);
  addEventListener(
    "submit",
    () => {
      [deciding, shownAt] = [last, performance.now()];
    },
    true,
  );
  addEventListener("input", () => {
    deciding = undefined;
  });
  addEventListener("turbo:load", () => {
    shownAt = performance.now();
  });
}
