// Part of the library's types, so nothing that it imports may need Node's.
import type { DownloadLayout } from "../../model/identity.ts";
import type { GradeChange } from "./changes.ts";
import type { StoredGrade } from "./record.ts";

/** How a run went. The details are in the output folder. */
export interface ClassSummary {
  assignment: string;
  maxScore: number;
  layout: DownloadLayout;
  grades: StoredGrade[];
  /** How many results from an earlier run still held. */
  reused: number;
  /** How many students a person should look at. */
  needALook: number;
  /** How many students would gain under each looser whitespace policy. */
  wouldGain: { trailing: number; all: number };
  changes: GradeChange[];
  /** The folder within `out` that holds the grades that this run replaced. */
  history?: string;
  warnings: string[];
  /** The ids of those who had work in an earlier download, and have none in this one. */
  gone?: string[];
  /** The ids of those whose score is in no import file, since their work is gone or marks are to come. */
  notFinal?: string[];
  /** The files within `out` to import into the class's gradebook. */
  importFiles?: string[];
}
