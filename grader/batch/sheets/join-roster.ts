import type { ClassList } from "../../intake/download/list-students.ts";
import type { Student } from "../../intake/download/student.ts";
import { sheetError } from "../../intake/table.ts";
import { labelOf } from "../records/record.ts";
import { areAlike, Directory, idsOf, looseId } from "./directory.ts";
import { withTimes } from "./moodle-times.ts";
import type { Roster, RosterEntry } from "./roster.ts";
import { teamsOf } from "./teams.ts";

type Search = (student: Student) => RosterEntry[];

/** The download's students with the roster's names and ids, and after them those who handed in nothing. */
export function joinRoster(list: ClassList, roster: Roster): Student[] {
  const { layout, students } = list;
  const directory = new Directory(roster.entries);
  const teams = teamsOf(list, roster);
  const isTeam = (student: Student): boolean => teams.has(student);
  // Under blind marking everybody bears the word for "participant".
  const isBlind = ({ name }: Student): boolean =>
    /^participant$/i.test(name) || (students.length > 1 && students.every((other) => other.name === name));
  // In Moodle all the folders are teams' or none is. A team's number is the group's, and may be a participant's too.
  const hasGroupNumbers = layout === "moodle" && teams.size > 0;
  const byId: Search = (student) => {
    if (hasGroupNumbers) return [];
    const found = idsOf(student)
      .toReversed()
      .map((id) => directory.withId(id));
    const entries = found.find(({ length }) => length > 0) ?? [];
    // A username of digits can happen to be another student's campus id.
    if (student.login) return entries.filter(({ login }) => !isSomeoneElse(login, student.login));
    if (layout === "plain" || student.email || student.campusId) return entries;
    // An LMS's own number can happen to be another student's campus id.
    const namesakes = directory.withName(student.name);
    return entries.filter((entry) => {
      if (entry.canvasId && student.canvasId) return !isSomeoneElse(entry.canvasId, student.canvasId);
      if (namesakes.length > 0) return namesakes.includes(entry);
      if (layout === "moodle")
        return !isNamedOtherwise(student, entry) || (isBlind(student) && !!entry.moodleId);
      return !isNamedOtherwise(student, entry) || entry.id !== entry.campusId;
    });
  };
  const byName: Search = (student) =>
    directory
      .withName(student.name)
      .filter(
        (entry) =>
          !isSomeoneElse(entry.canvasId, student.canvasId) &&
          !isSomeoneElse(entry.campusId, student.campusId) &&
          !isSomeoneElse(entry.login, student.login),
      );
  const shared = layout === "plain" ? sharedAffix(students, directory) : undefined;
  const restOf = (id: string): string | undefined => cutsOf(id).find(({ affix }) => affix === shared)?.rest;
  const byRestOfName: Search = ({ id }) => {
    const rest = restOf(id);
    return rest === undefined ? [] : directory.withId(rest);
  };
  // Beside `hw5-s01` and `hw5-s02`, a part of `hw5-old-s03` names nobody, but a part of `Ann One_hw5` may.
  const byPartOfName: Search = ({ id }) =>
    layout !== "plain" || (shared?.endsWith("/") && restOf(id) !== undefined)
      ? []
      : cutsOf(id).flatMap(({ rest }) => (rest.length > 2 ? directory.find(rest) : []));

  const owners = new Map<RosterEntry, Student>();
  const matches = new Map<Student, RosterEntry>();
  const problems: string[] = [];
  for (const search of [byId, byName, byRestOfName, byPartOfName]) {
    const taken = new Set(owners.keys());
    for (const student of students) {
      if (matches.has(student) || (search !== byId && isTeam(student))) continue;
      const found = [...new Set(search(student))].filter((entry) => !taken.has(entry));
      const [entry] = found;
      if (!entry) continue;
      const rival = owners.get(entry);
      if (found.length > 1 || rival) problems.push(ambiguity(found, rival ? [rival, student] : [student]));
      const isSure =
        (entry.canvasId !== undefined && entry.canvasId === student.canvasId) ||
        (search === byId && (layout === "moodle" || teams.get(student)?.includes(entry)));
      if (search === byPartOfName || (!isSure && isNamedOtherwise(student, entry)))
        student.flags.push(`Took ${student.name} to be ${entry.name}, row ${entry.row} of the roster.`);
      if (isSomeoneElse(student.campusId, entry.campusId))
        student.remarks.push(
          `The download gives the id ${student.campusId}. The import files have the roster's, ${entry.campusId}.`,
        );
      if (isSomeoneElse(student.moodleId, entry.moodleId))
        student.flags.push(
          `The download gives the number ${student.moodleId}, and the roster ${entry.moodleId}. Is the worksheet another assignment's?`,
        );
      owners.set(entry, student);
      matches.set(student, entry);
    }
  }
  if (problems.length > 0) throw sheetError(roster.file, problems);

  const ids = new Set(
    students.filter((student) => matches.has(student) || !isTeam(student)).map(({ id }) => id),
  );
  const freeId = ({ id, row }: RosterEntry): string => (ids.has(id) ? `${id} (roster row ${row})` : id);
  const joined = students.flatMap((student): Student[] => {
    const entry = matches.get(student);
    const members = (teams.get(student) ?? []).filter((member) => !owners.has(member));
    for (const member of members) owners.set(member, student);
    const others = members.map((member) => ({
      ...merged(student, member, freeId(member)),
      canvasId: member.canvasId,
      moodleId: member.moodleId,
      login: member.login,
      group: member.group,
    }));
    if (entry)
      return [
        { ...merged(student, entry, student.id), group: members[0]?.group ?? student.group },
        ...others,
      ];
    const moodleId = roster.entries[0]?.moodleId ? undefined : student.moodleId;
    const remark =
      teams.get(student)?.length === 0 ? "More than one group could have this name." : "Not on the roster.";
    return others.length > 0 ? others : [{ ...student, moodleId, remarks: [...student.remarks, remark] }];
  });
  const absent = roster.entries
    .filter((entry) => !owners.has(entry))
    .map((entry) =>
      merged({ id: entry.id, name: entry.name, attempts: [], flags: [], remarks: [] }, entry, freeId(entry)),
    );
  return [...(layout === "moodle" ? withTimes(joined, roster.worksheet?.rows) : joined), ...absent];
}

/** Each way to cut a name such as `battleship-s01` or `s01_hw5` in two. In an affix, a slash stands for the rest. */
const cutsOf = (id: string): { affix: string; rest: string }[] =>
  [...id.matchAll(/[-_ ]/g)].flatMap(({ index }) => [
    { affix: `${id.slice(0, index + 1)}/`, rest: id.slice(index + 1) },
    { affix: `/${id.slice(index)}`, rest: id.slice(0, index) },
  ]);

/** The start or end that most folders share, as clones do, such that the rest of their names is on the roster. */
function sharedAffix(students: readonly Student[], directory: Directory<RosterEntry>): string | undefined {
  const tallies = new Map<string, { folders: number; matches: number }>();
  for (const { affix, rest } of students.flatMap(({ id }) => cutsOf(id))) {
    const { folders = 0, matches = 0 } = tallies.get(affix) ?? {};
    tallies.set(affix, {
      folders: folders + 1,
      matches: matches + Number(directory.withId(rest).length > 0),
    });
  }
  return [...tallies]
    .filter(([, { folders, matches }]) => matches > 0 && folders > Math.max(1, students.length / 2))
    .sort(([, a], [, b]) => b.matches - a.matches)[0]?.[0];
}

const isSomeoneElse = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && b !== undefined && looseId(a) !== looseId(b);

const isNamedOtherwise = (student: Student, entry: RosterEntry): boolean =>
  student.name !== student.id && entry.name !== entry.id && !areAlike(student.name, entry.name);

function merged(student: Student, entry: RosterEntry, id: string): Student {
  // A plain `id` column holds campus ids, unless it repeats the LMS's own or another column.
  const isCampusId = entry.hasListedId && /\d/.test(entry.id);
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
    moodleId: entry.moodleId ?? student.moodleId,
    login: entry.login ?? student.login,
    email: student.email ?? entry.email,
    section: entry.section ?? student.section,
  };
}

function ambiguity(entries: readonly RosterEntry[], students: readonly Student[]): string {
  const rows = `${entries.length > 1 ? "rows" : "row"} ${entries.map(({ row }) => row).join(" and ")}`;
  const submissions = students.map(labelOf).join(" or ");
  return `${rows} could be the submission ${submissions}. Put the download's id for each of them in a column headed id.`;
}
