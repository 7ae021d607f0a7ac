// A team's work bears the group's name, as far as the LMS lets that name into a file's.
import type { ClassList } from "../../intake/download/list-students.ts";
import { moodleSpelling } from "../../intake/download/lms/moodle.ts";
import type { Student } from "../../intake/download/student.ts";
import { headingKey } from "../../intake/table.ts";
import type { Roster, RosterEntry } from "./roster.ts";

type Teams = Map<Student, RosterEntry[]>;

/** The members of each submission that is a team's. It has none if it cannot be told whose it is. */
export function teamsOf(list: ClassList, { entries, worksheet }: Roster): Teams {
  if (list.layout !== "moodle" || !worksheet || entries.some(({ group }) => group))
    return teamsAmong(list, entries);
  // In a language that we do not know, the group's column is the one that names most of the folders.
  const cellsOf = ({ moodleId = "" }: RosterEntry): string[] => worksheet.rows[moodleId]?.details ?? [];
  const columns = (entries[0] ? cellsOf(entries[0]) : []).map((_, place) =>
    entries.map((entry) => cellsOf(entry)[place]),
  );
  const teamsBy = (column: (string | undefined)[]): Teams =>
    teamsAmong(
      list,
      entries.map((entry, row) => ({ ...entry, group: column[row] })),
    );
  const groups = columns.find((column) => teamsBy(column).size * 2 > list.students.length);
  for (const [row, entry] of entries.entries()) entry.group = groups?.[row];
  return teamsAmong(list, entries);
}

function teamsAmong({ layout, students }: ClassList, entries: readonly RosterEntry[]): Teams {
  const spelling = layout === "moodle" ? moodleSpelling : (name: string): string => name;
  const byKey = new Map<string, Set<RosterEntry>>();
  for (const entry of entries) {
    for (const key of entry.group ? [entry.group, spelling(entry.group)].map(headingKey) : [])
      byKey.set(key, (byKey.get(key) ?? new Set()).add(entry));
  }
  const teams: Teams = new Map();
  for (const student of students) {
    const alike = [...(byKey.get(headingKey(student.name)) ?? [])];
    if (alike.length === 0) continue;
    // "C++" and "C#" are alike, and so are "1.11" and "11.1".
    const own = alike.find(
      (entry) => student.canvasId !== undefined && [entry.canvasId, entry.id].includes(student.canvasId),
    );
    const exact = alike.filter(({ group = "" }) => group === own?.group || spelling(group) === student.name);
    const members = [alike, exact].find(
      (some) => new Set(some.map(({ group = "" }) => groupKey(group))).size === 1,
    );
    const hasTwin =
      layout === "moodle" && students.some((other) => other !== student && other.name === student.name);
    teams.set(student, hasTwin ? [] : (members ?? []));
  }
  return teams;
}

/** People type one group's name in more than one case and spacing. */
const groupKey = (group: string): string => group.toLowerCase().replaceAll(/[\s_]/g, "");
