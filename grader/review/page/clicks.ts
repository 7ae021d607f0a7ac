/** Two clicks as close as this, in milliseconds and in pixels, are one double click. */
const [SOON, NEAR] = [600, 40];

/** The first half of a double click decides, and another student's button may then lie under the second. */
export function ignoreSecondClicks(): void {
  let deciding: MouseEvent | undefined;
  const onClick = (click: MouseEvent): void => {
    const isByPointer = click.detail > 0;
    const isSecond =
      isByPointer &&
      deciding &&
      (click.detail > 1 || click.timeStamp - deciding.timeStamp < SOON) &&
      Math.hypot(click.clientX - deciding.clientX, click.clientY - deciding.clientY) < NEAR;
    const button = (click.target as Element).closest("button");
    const submits = button?.form && button.type === "submit";
    if (isSecond || (submits && document.querySelector("[aria-busy]"))) {
      click.preventDefault();
      click.stopImmediatePropagation();
    } else if (isByPointer) deciding = submits ? click : undefined;
  };
  addEventListener("click", onClick, true);
}
