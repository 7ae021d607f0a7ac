import type { ClassList } from "../../intake/download/list-students.ts";
import type { Student } from "../../intake/download/student.ts";
import { areAlike, Directory, idsOf, looseId } from "./directory.ts";
import type { Roster, RosterEntry } from "./roster.ts";
import { headingKey, sheetError } from "./table.ts";

type Search = (student: Student) => RosterEntry[];

/** The download's students with the roster's names and ids, and after them those who handed in nothing. */
export function joinRoster({ layout, students }: ClassList, roster: Roster): Student[] {
  const directory = new Directory(roster.entries);
  const groups = new Map<string, RosterEntry[]>();
  for (const entry of roster.entries) {
    if (entry.group)
      groups.set(headingKey(entry.group), [...(groups.get(headingKey(entry.group)) ?? []), entry]);
  }
  const byId: Search = (student) => {
    const found = idsOf(student)
      .toReversed()
      .map((id) => directory.withId(id));
    const entries = found.find(({ length }) => length > 0) ?? [];
    if (layout === "plain" || student.email || student.campusId) return entries;
    // An LMS's own number can happen to be another student's campus id.
    const namesakes = directory.withName(student.name);
    return entries.filter((entry) => {
      if (entry.canvasId && student.canvasId) return !isSomeoneElse(entry.canvasId, student.canvasId);
      if (namesakes.length > 0) return namesakes.includes(entry);
      return !isNamedOtherwise(student, entry) || entry.id !== entry.campusId;
    });
  };
  const byName: Search = (student) =>
    directory
      .withName(student.name)
      .filter(
        (entry) =>
          !isSomeoneElse(entry.canvasId, student.canvasId) &&
          !isSomeoneElse(entry.campusId, student.campusId),
      );
  // "battleship-s01" and "s01_hw5"
  const byPartOfName: Search = ({ id }) =>
    layout !== "plain"
      ? []
      : [
          ...new Set(
            [...id.matchAll(/[-_ ]/g)].flatMap(({ index }) => [id.slice(0, index), id.slice(index + 1)]),
          ),
        ]
          .filter((part) => part.length > 2)
          .flatMap((part) => directory.find(part));

  const owners = new Map<RosterEntry, Student>();
  const matches = new Map<Student, RosterEntry>();
  const problems: string[] = [];
  for (const search of [byId, byName, byPartOfName]) {
    const taken = new Set(owners.keys());
    for (const student of students) {
      if (matches.has(student) || (search !== byId && groups.has(headingKey(student.name)))) continue;
      const found = [...new Set(search(student))].filter((entry) => !taken.has(entry));
      const [entry] = found;
      if (!entry) continue;
      const rival = owners.get(entry);
      if (found.length > 1 || rival) problems.push(ambiguity(found, rival ? [rival, student] : [student]));
      const isSure = entry.canvasId !== undefined && entry.canvasId === student.canvasId;
      if (search === byPartOfName || (!isSure && isNamedOtherwise(student, entry)))
        student.flags.push(`Took ${student.name} to be ${entry.name}, row ${entry.row} of the roster.`);
      if (isSomeoneElse(student.campusId, entry.campusId))
        student.flags.push(
          `The download gives the id ${student.campusId}. The import files have the roster's, ${entry.campusId}.`,
        );
      owners.set(entry, student);
      matches.set(student, entry);
    }
  }
  if (problems.length > 0) throw sheetError(roster.file, problems);

  const ids = new Set(students.map(({ id }) => id));
  const freeId = ({ id, row }: RosterEntry): string => (ids.has(id) ? `${id} (roster row ${row})` : id);
  const joined = students.flatMap((student): Student[] => {
    const entry = matches.get(student);
    const members = (groups.get(headingKey(student.name)) ?? []).filter((member) => !owners.has(member));
    for (const member of members) owners.set(member, student);
    const others = members.map((member) => ({
      ...merged(student, member, freeId(member)),
      canvasId: member.canvasId,
      group: member.group,
    }));
    if (entry)
      return [
        { ...merged(student, entry, student.id), group: members[0]?.group ?? student.group },
        ...others,
      ];
    return others.length > 0 ? others : [{ ...student, flags: [...student.flags, "Not on the roster."] }];
  });
  const absent = roster.entries
    .filter((entry) => !owners.has(entry))
    .map((entry) =>
      merged({ id: entry.id, name: entry.name, attempts: [], flags: [] }, entry, freeId(entry)),
    );
  return [...joined, ...absent];
}

const isSomeoneElse = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && b !== undefined && looseId(a) !== looseId(b);

const isNamedOtherwise = (student: Student, entry: RosterEntry): boolean =>
  student.name !== student.id && entry.name !== entry.id && !areAlike(student.name, entry.name);

function merged(student: Student, entry: RosterEntry, id: string): Student {
  // A plain `id` column holds campus ids, unless it repeats the LMS's own or another column.
  const isCampusId =
    /\d/.test(entry.id) && !entry.canvasId && ![entry.login, entry.email, entry.name].includes(entry.id);
  const isSameId = looseId(entry.id) === looseId(student.id);
  const isFromLms = isSameId && student.attempts.length > 0 && student.name !== student.id;
  // A spreadsheet may have dropped zeros that the folder's name still has.
  const spelling = isSameId && student.id.length > entry.id.length ? student.id : entry.id;
  // Students type their own into Gradescope, and a slip would send the grade to someone else.
  const ownCampusId = isSomeoneElse(student.campusId, entry.campusId) ? undefined : student.campusId;
  return {
    ...student,
    id,
    name: entry.name === entry.id ? student.name : entry.name,
    campusId: ownCampusId ?? entry.campusId ?? (isCampusId && !isFromLms ? spelling : undefined),
    canvasId: student.canvasId ?? entry.canvasId,
    login: entry.login,
    email: student.email ?? entry.email,
    section: entry.section ?? student.section,
  };
}

function ambiguity(entries: readonly RosterEntry[], students: readonly Student[]): string {
  const rows = `${entries.length > 1 ? "rows" : "row"} ${entries.map(({ row }) => row).join(" and ")}`;
  const submissions = students.map(({ id, name }) => (id === name ? id : `${id} (${name})`)).join(" or ");
  return `${rows} could be the submission ${submissions}. Put the download's id for each of them in a column headed id.`;
}
