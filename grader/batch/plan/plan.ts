import type { ClassList } from "../../intake/download/list-students.ts";
import type { Attempt, Part, Student } from "../../intake/download/student.ts";
import type { Time } from "../../intake/download/time.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Adjustment } from "../sheets/adjustments.ts";
import type { Roster } from "../sheets/roster.ts";

/** The attempt that counts for a student, and the files in it that staff chose. */
export interface Choice {
  attempt?: Attempt;
  chosen: string[];
  /** What to read of the attempt, where a choice changes that. The attempt itself may be a whole group's. */
  parts?: Part[];
}

/** What is the same for every student. */
export interface Course {
  assignment: Assignment;
  due?: Time;
  isInZip: boolean;
}

/** One row to fill. */
export interface Task extends Choice {
  student: Student;
  /** What the student's files in the output folder are called, without the extension. */
  fileName: string;
  adjustments: Adjustment[];
}

/** All that is known before any code runs. */
export interface Plan extends Course {
  layout: ClassList["layout"];
  roster?: Roster;
  tasks: Task[];
  warnings: string[];
}

/** How each kind of download is named in reports. */
export const LAYOUT_NAMES: Record<Plan["layout"], string> = {
  gradescope: "a Gradescope export",
  canvas: "a Canvas download",
  d2l: "a D2L download",
  moodle: "a Moodle download",
  plain: "folders and files",
};
