/** Prints a row of a Markdown table. */
export const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

/** Begins a Markdown table. */
export function printHead(title: string, ...columns: string[]): void {
  console.log(`\n${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => "---"));
}
