import type { Identity } from "../../../model/identity.ts";
import { decodeSavedText } from "../../encoding.ts";
import { NO_CONTENT, smallContentOf } from "../../upload.ts";
import { addToAttempt, type Item, type Lms, partsOf, type Student, studentIn } from "../student.ts";
import { parseTime } from "../time.ts";

const NAME = /^(.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:\.txt|_(.+))$/;

/** `owner` is the assignment's title and the username, both of which may hold `_`. A receipt has no `fileName`. */
export function blackboardName(name: string): { owner: string; time: string; fileName?: string } | undefined {
  const [, owner, date, hour, minute, second, fileName] = NAME.exec(name) ?? [];
  const time = parseTime(`${date} ${hour}:${minute}:${second}`)?.text;
  return owner && time ? { owner, time, fileName } : undefined;
}

/** A receipt starts `Name: Student One (s01)`, with the first word in the course's language. */
async function identityIn({ parts: [part] }: Item, owner: string): Promise<Identity | undefined> {
  // Where it cannot be read, the student is known by the file's name, and flagged.
  const bytes = part && (await smallContentOf(part.entry).catch(() => undefined));
  const [first = ""] = decodeSavedText(bytes ?? NO_CONTENT)
    .trimStart()
    .split(/[\r\n]/, 1);
  const [, name, login] = /^[^:：]+[:：]\s*(.+?)\s*[(（]([^()（）]+)[)）][ \t]*$/m.exec(first) ?? [];
  const isOwners = name && login && owner.endsWith(`_${login}`);
  return isOwners ? { id: login, name: name.normalize("NFC"), login } : undefined;
}

/** The title and `_` that the owners start with: as a receipt shows it, or else all that they share. */
function titleOf(owners: readonly string[], known: ReadonlyMap<string, Identity>): string {
  for (const [owner, { id }] of known) return owner.slice(0, -id.length);
  let title = owners[0] ?? "";
  do title = title.slice(0, title.slice(0, -1).lastIndexOf("_") + 1);
  while (!owners.every((owner) => owner.startsWith(title)));
  return title;
}

/** Blackboard: one flat folder of `Title_username_attempt_time_fileName`, with a receipt for each attempt. */
export const blackboard: Lms = {
  name: "blackboard",
  recognises: ({ name }) => blackboardName(name) !== undefined,
  async students(items) {
    const files = items.flatMap((item) => {
      const parsed = blackboardName(item.name);
      return parsed ? [{ ...parsed, item }] : [];
    });
    const known = new Map<string, Identity>();
    for (const { owner, fileName, item } of files) {
      const identity = fileName === undefined && !known.has(owner) && (await identityIn(item, owner));
      if (identity) known.set(owner, identity);
    }
    const owners = files.map(({ owner }) => owner);
    const title = titleOf(owners, known);
    const students = new Map<string, Student>();
    for (const { owner, time, fileName, item } of files) {
      const rest = owner.startsWith(title) ? owner.slice(title.length) : owner;
      const identity = known.get(owner) ?? { id: rest, name: rest, login: rest };
      // The same student's work for another assignment is no attempt at this one.
      const isStray = identity.id !== rest;
      const student = studentIn(students, isStray ? { id: owner, name: identity.name } : identity);
      if (isStray) student.flags = ["Its name has another assignment's title than the rest."];
      else if (!known.has(owner))
        student.remarks = [`No receipt says whose work this is. Took ${rest} as the username.`];
      addToAttempt(student, time, fileName === undefined ? [] : partsOf(item, fileName));
    }
    return [...students.values()];
  },
};
