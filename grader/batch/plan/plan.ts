import type { ClassList } from "../../intake/download/list-students.ts";
import type { Attempt, Part, Student } from "../../intake/download/student.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Identity } from "../../model/identity.ts";
import { type Adjustment, withAction } from "../records/adjustment.ts";
import type { Terms } from "../records/deadline.ts";
import type { Member } from "../records/hand-in.ts";
import type { Roster } from "../sheets/roster.ts";
import type { Settings } from "../store/settings.ts";

/** The files that staff chose. */
export interface Choice {
  files: string[];
  /** The attempt that they are in. A document beside code may be from any, and decides none. */
  attempt?: Attempt;
  /** What to read of it. The attempt itself may be a whole group's. */
  parts?: Part[];
}

/** What is the same for every student. */
export interface Course extends Terms {
  assignment: Assignment;
  settings: Settings;
  layout: ClassList["layout"];
  roster?: Roster;
  /** The starter's code, which is nobody's own work. */
  starter: string[];
}

/** One student's part of the download. */
export interface Download extends Pick<Student, "attempts"> {
  isInZip: boolean;
  choice?: Choice;
}

/** A student's own terms: a `due` adjustment is an extension. */
export function termsFor({ due, grace, latePenalty }: Terms, adjustments: readonly Adjustment[]): Terms {
  return { due: withAction(adjustments, "due")[0]?.value ?? due, grace, latePenalty };
}

/** How each kind of download is named in reports. */
export const LAYOUT_NAMES: Record<Course["layout"], string> = {
  gradescope: "a Gradescope export",
  canvas: "a Canvas download",
  d2l: "a D2L download",
  moodle: "a Moodle download",
  blackboard: "a Blackboard download",
  plain: "folders and files",
};

/** All that is known of a class as a whole before any code runs. */
export interface Plan extends Course {
  /** Those who had work in an earlier run, and have no row now. */
  former: Identity[];
  /** Those who had a row without work in the last run, and have none now. */
  absent: Identity[];
  /** About the download. */
  warnings: string[];
  /** About rows of the sheets. */
  sheetWarnings: string[];
}

/** A download that is open, with the students of the class in their order. */
export interface Listing {
  plan: Plan;
  students: Student[];
  /** What each one's files in the output folder are called, without the extension. */
  fileNames: string[];
  /** Those of whom an earlier run had work. */
  hadWork: ReadonlySet<Student>;
  isInZip: boolean;
}

/** The name in the store of what `grade` found in the download. */
export const CLASS = "class";

/** What stands there. */
export interface StoredClass extends Pick<Plan, "layout" | "former" | "absent" | "warnings"> {
  /** Of the assignment that the hand-ins were sorted out for. */
  fingerprint: string;
  members: Member[];
}
