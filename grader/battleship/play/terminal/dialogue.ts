import { createInterface } from "node:readline";

/** A conversation in lines, typed or piped. */
export interface Dialogue {
  /** Whether a person is typing, who can be asked what to do about a bug. */
  isTyped: boolean;
  color: boolean;
  write(text: string): void;
  /** The next line, trimmed, or nothing once input has ended. */
  ask(prompt: string): Promise<string | undefined>;
}

/** The dialogue on standard input and output. Ctrl-C ends its input, as Ctrl-D does. */
export function openDialogue(color: boolean): Dialogue & { close(): void } {
  const { stdin: input, stdout: output } = process;
  const isTyped = input.isTTY === true;
  const terminal = isTyped && output.isTTY === true;
  const reader = createInterface({ input, output, terminal, crlfDelay: Number.POSITIVE_INFINITY });
  const lines = reader[Symbol.asyncIterator]();
  let isOpen = true;
  reader.once("close", () => {
    isOpen = false;
  });
  return {
    isTyped,
    color,
    write: (text) => void output.write(text),
    async ask(prompt) {
      reader.setPrompt(prompt);
      // Piped input ends long before its lines are used up, and a closed reader cannot prompt.
      if (isOpen) reader.prompt();
      else output.write(prompt);
      return (await lines.next()).value?.trim();
    },
    close: () => reader.close(),
  };
}
