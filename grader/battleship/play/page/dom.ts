type Child = Node | string;

/** An element with attributes and children. Strings always become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** A button that runs an action. */
export function button(label: string, action: () => void, className = ""): HTMLButtonElement {
  const node = element("button", { type: "button", class: `action ${className}`.trim() }, label);
  node.addEventListener("click", action);
  return node;
}

/** Nodes from markup that is our own, or that a report has escaped. */
export function markup(trusted: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = trusted;
  return template.content;
}

/** Hands the user a file that was made in the page. */
export function download(name: string, content: string): void {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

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
