import { headingKey, isRoundedId, readTable, type SheetRow, sheetError } from "../../intake/table.ts";
import type { Identity } from "../../model/identity.ts";
import { UsageError } from "../../support/errors.ts";
import { type GradeColumn, gradeColumnsOf } from "./gradebook.ts";
import {
  listsParticipants,
  participantNumber,
  WORKSHEET_COLUMNS,
  type Worksheet,
  worksheetOf,
  worksheetPlaces,
} from "./moodle-worksheet.ts";

/** One student on a roster. */
export interface RosterEntry extends Identity {
  row: number;
  /** Its `id` stands in a column of that name, beside others that say who it is. */
  hasListedId: boolean;
}

/** The students of a course. */
export interface Roster {
  file: string;
  entries: RosterEntry[];
  /** The columns of grades, if it is a gradebook's export. */
  columns: GradeColumn[];
  /** How it heads the usernames. */
  loginHeading?: string;
  worksheet?: Worksheet;
}

/** The headings by which sheets name a student. */
export const STUDENT_COLUMNS = {
  id: ["id", "identifier", "user id", "lms id"],
  campusId: [
    "sis user id",
    "org defined id",
    "student id",
    "sid",
    "id number",
    "student number",
    "student no",
    "campus id",
    "uid",
  ],
  login: ["sis login id", "username", "login", "login id", "netid", "github username"],
  email: ["email", "email address", "mail"],
  name: ["name", "full name", "student name", "student"],
  firstName: ["first name", "given name", "forename", "first"],
  lastName: ["last name", "surname", "family name", "last"],
} as const;

/** The same in the exports of an LMS that is set to German, French, Spanish, Portuguese, Italian or Dutch. */
const TRANSLATED = {
  id: ["identifiant", "identificador", "identificativo", "identificatie"],
  campusId: [
    "id-nummer",
    "matrikelnummer",
    "numéro d'identification",
    "número de id",
    "número de identificação",
  ],
  login: [
    "benutzername",
    "anmeldename",
    "nom d'utilisateur",
    "nombre de usuario",
    "nome do usuário",
    "nome utente",
    "gebruikersnaam",
  ],
  email: [
    "e-mail-adresse",
    "adresse de courriel",
    "courriel",
    "dirección de correo",
    "endereço de email",
    "indirizzo email",
    "e-mailadres",
  ],
  name: ["vollständiger name", "nom complet", "nombre completo", "nome completo", "volledige naam"],
  firstName: ["vorname", "prénom", "nombre", "nome", "voornaam"],
  lastName: [
    "nachname",
    "nom de famille",
    "nom",
    "apellidos",
    "apellido(s)",
    "sobrenome",
    "cognome",
    "achternaam",
  ],
};

const COLUMNS = {
  ...(Object.fromEntries(
    Object.entries(TRANSLATED).map(([key, more]) => [
      key,
      [...STUDENT_COLUMNS[key as keyof typeof TRANSLATED], ...more],
    ]),
  ) as typeof TRANSLATED),
  ...WORKSHEET_COLUMNS,
  section: ["section", "sections"],
  group: ["group", "group name", "team", "gruppe", "groupe", "grupo", "gruppo", "groep"],
};

type Key = keyof typeof COLUMNS;

/** Reads a roster: a plain list, or the gradebook export of Canvas, D2L, Blackboard, Moodle or Gradescope. */
export function readRoster(file: string): Roster {
  const table = readTable<Key>(file, {
    columns: COLUMNS,
    placesByShape: worksheetPlaces,
    isComplete: (found) =>
      (["id", "campusId", "login", "email", "name", "lastName"] as const).some((key) => found.has(key)),
    needs: "a column headed id, name, username or email",
  });
  const { headings, rows, written, source } = table;
  const keys = headings.map(headingKey);
  const isCanvas =
    ["id", "section"].every((key) => keys.includes(key)) &&
    (["student", "lastname"].includes(keys[0] ?? "") || keys.includes("sisuserid"));
  const isMoodle = listsParticipants(table);
  const isOnlyIds = rows.every(
    ({ cells }) => !(cells.name ?? cells.lastName ?? cells.firstName ?? cells.login),
  );
  const entries = new Map<string, RosterEntry>();
  const problems: string[] = [];
  for (const row of rows) {
    const named = withNameFromId(row, keys.includes("githubusername"));
    const entry = entryOf(named, { isCanvas, isMoodle, isOnlyIds });
    if (!entry) continue;
    const twin = entries.get(entry.id);
    const rounded = [row.cells.id, row.cells.campusId].find((id) => id && isRoundedId(id));
    if (row.overflow) {
      problems.push(
        `row ${row.number} has more cells than there are headings. Put quotes around a name with a comma: ${row.overflow}`,
      );
    } else if (rounded) {
      problems.push(
        `row ${row.number}: a spreadsheet has rounded the id to ${rounded}. Format the column as text, and enter the ids again.`,
      );
    } else if (!twin) entries.set(entry.id, entry);
    else if (twin.name !== entry.name || entry.id === entry.name) {
      problems.push(
        `rows ${twin.row} and ${row.number} both stand for "${entry.id}". Give each student an id of their own.`,
      );
    }
  }
  if (problems.length > 0) throw sheetError(file, problems);
  if (entries.size === 0) throw new UsageError(`${file} has headings, but no students.`);
  return {
    file,
    entries: [...entries.values()],
    columns: gradeColumnsOf(table),
    loginHeading: written[source.places.get("login") ?? -1]?.trim(),
    worksheet: isMoodle ? worksheetOf(table) : undefined,
  };
}

/** An id such as "Alder, Oona" is a name. In GitHub Classroom's roster it is the real one, and `name` a nickname. */
function withNameFromId(row: SheetRow<Key>, isClassroom: boolean): SheetRow<Key> {
  const { id = "", name, lastName, campusId, login, email } = row.cells;
  const isName = isClassroom
    ? /^[^\d@]+[ ,][^\d@]+$/.test(id)
    : /^[^\d@]+,[^\d@]+$/.test(id) && !name && !lastName;
  return isName ? { ...row, cells: { ...row.cells, id: login ?? campusId ?? email, name: id } } : row;
}

function entryOf(
  { number, cells }: SheetRow<Key>,
  { isCanvas, isMoodle, isOnlyIds }: Record<"isCanvas" | "isMoodle" | "isOnlyIds", boolean>,
): RosterEntry | undefined {
  const moodleId = isMoodle ? participantNumber(cells.id) : undefined;
  // D2L puts # before ids.
  const [id, campusId, login] = [moodleId ?? cells.id, cells.campusId, cells.login].map(
    (text) => text?.replace(/^#/, "") || undefined,
  );
  const name = cells.name ?? ([cells.firstName, cells.lastName].filter(Boolean).join(" ") || undefined);
  const { email = id?.includes("@") ? id : undefined, section, group } = cells;
  const own = id ?? campusId ?? login ?? email ?? name;
  // Canvas has rows for Points Possible and the posting policy, and a student of its own.
  const isTestStudent =
    !campusId && (/^(?:student, test|test student)$/i.test(name ?? "") || /^[\da-f]{40}$/.test(login ?? ""));
  if (own === undefined || (isCanvas && (id === undefined || isTestStudent))) return undefined;
  const isRemark =
    /^(?:(?:grand )?total|sum|count|average|points possible)(?: students| rows)?[ :=]*(?:\d.*)?$|^# /i.test(
      cells.id ?? own,
    );
  if (isRemark && (name === undefined || name === own)) return undefined;
  const hasListedId =
    id !== undefined && !isCanvas && !isMoodle && !isOnlyIds && ![login, email, name].includes(id);
  const ids = { id: own, campusId, canvasId: isCanvas ? id : undefined, moodleId, login, email };
  return { row: number, hasListedId, name: name ?? own, ...ids, section, group };
}
