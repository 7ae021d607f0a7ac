import picocolors from "picocolors";
import { printable } from "../../support/wording.ts";

/** The width that text reports keep to, where their content allows. */
export const WIDTH = 80;

/** Colours, or functions that leave text as it is. */
export type Colors = ReturnType<typeof picocolors.createColors>;

/** How a text report is written. */
export interface TextOptions {
  color?: boolean;
}

const [COLORED, PLAIN] = [picocolors.createColors(true), picocolors.createColors(false)];

/** The colours for these options. */
export const colorsOf = ({ color }: TextOptions): Colors => (color ? COLORED : PLAIN);

/** Prose as printable lines that fit. `lead` opens the first line, and the rest hang under it. `margin` is kept free for indenting. */
export function wrapped(text: string, lead = "", margin = 2): string[] {
  const room = Math.max(20, WIDTH - margin - lead.length);
  const fitting = new RegExp(`.{1,${room}}(?: |$)|\\S+ ?| +`, "gu");
  return printable(text)
    .split("\n")
    .flatMap((line) => line.match(fitting) ?? [""])
    .map((line, index) => ((index === 0 ? lead : " ".repeat(lead.length)) + line).trimEnd());
}

/** Text as one printable line. */
export const oneLine = (text: string): string => printable(text).replaceAll("\n", "\\n");

/** Lines moved to the right. */
export function indented(lines: readonly string[], by = 2): string[] {
  return lines.map((line) => line && " ".repeat(by) + line);
}

/** The blocks that are not empty, with a blank line between each and the next. */
export function paragraphs(...blocks: readonly (readonly string[])[]): string[] {
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index ? ["", ...block] : block));
}

/** A title with a rule after it. */
export function heading(title: string, colors: Colors): string {
  const text = oneLine(title);
  return `${colors.dim("──")} ${colors.bold(text)} ${colors.dim("─".repeat(Math.max(2, WIDTH - 4 - text.length)))}`;
}
