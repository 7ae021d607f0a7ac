/** Who a student is, as far as the download and the roster say. */
export interface Identity {
  /** The LMS's own id where there is one, else the name of the folder or file. */
  id: string;
  name: string;
  /** The institution's id: Canvas's SIS User ID, D2L's OrgDefinedId, Gradescope's SID. */
  campusId?: string;
  canvasId?: string;
  /** Moodle's number for the student in this one assignment. */
  moodleId?: string;
  login?: string;
  email?: string;
  section?: string;
  /** The group whose work this is. */
  group?: string;
}

/** Where a download comes from: an LMS, or plain folders and files. */
export type DownloadLayout = "gradescope" | "canvas" | "d2l" | "moodle" | "blackboard" | "plain";
