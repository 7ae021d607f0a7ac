import { type Html, html } from "../../../reports/html/html.ts";

/** The element that some markup describes. Each `name` in it that has an action runs that when it is clicked. */
export function view<Root extends HTMLElement>(
  content: Html,
  actions: Record<string, () => void> = {},
): Root {
  const template = document.createElement("template");
  template.innerHTML = content.markup;
  const root = document.adoptNode(template.content.firstElementChild as Root);
  for (const [name, action] of Object.entries(actions))
    root.querySelector(`[name="${name}"]`)?.addEventListener("click", action);
  return root;
}

/** An element that a view is known to hold. */
export const within = <Part extends HTMLElement>(root: Element, selector: string): Part =>
  root.querySelector(selector) as Part;

/** A button for the action of this name. */
export const button = (name: string, label: string, kind: "primary" | "" = ""): Html =>
  html`<button type="button" class="action ${kind}" name="${name}">${label}</button>`;

/** Waits for an effect to be seen. Where motion is reduced there is none to wait for. */
export function beat(milliseconds: number): Promise<void> {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return new Promise((resolve) => setTimeout(resolve, isStill ? 0 : milliseconds));
}

const STEPS: Record<string, readonly [dx: number, dy: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Has the arrow keys move something by one square, and not scroll the page. */
export function onArrows(node: HTMLElement, move: (dx: number, dy: number) => void): void {
  node.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(...step);
  });
}
