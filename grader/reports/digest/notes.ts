import type { Note, Result } from "../../model/result.ts";
import { proseExcerpt } from "./excerpts.ts";

const TITLES = { guess: "Which files were checked", output: "Notes (these cost nothing)" };

/** The title and the items of one kind of note. A wrong guess can explain every failure, so guesses go before them. */
export function notesOf({ notes }: Result, kind: Note["kind"]): [string, string[]] {
  const found = notes.filter((note) => note.kind === kind);
  return [TITLES[kind], found.map(({ message }) => proseExcerpt(message))];
}
