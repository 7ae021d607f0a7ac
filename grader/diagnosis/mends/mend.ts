/** A small edit to the student's own code that is proved to clear a cause, and to break no case. */
export interface Mend {
  file: string;
  line: number;
  /** What sort of slip it puts right: "comparison", "spelling", "syntax". */
  kind: string;
  /** What the student is told. It counts public cases only. */
  message: string;
  /** Applies to the student's own files, and holds the earlier edits of its chain. Each hunk's heading names its file. */
  diff: string;
  /** What the cases give once the diff is applied. */
  score: number;
  /** The failing cases that it puts right, some only together with another mend. No two mends share one. */
  fixes: { section: string; name: string }[];
  /** The public cases that it gets past their failure, and that then fail for another bug. */
  advances: { section: string; name: string }[];
}
