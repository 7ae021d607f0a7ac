// A comment is typed as one text, whose end may give it points: "Repeated code, -1".
import { type Adjustment, withAction } from "../batch/records/adjustment.ts";
import { gathered, type Row } from "../batch/records/row.ts";
import { signedText } from "../reports/digest/scores.ts";

/** A row of a sheet that is a comment. */
export type Comment = Extract<Adjustment, { action: "comment" }>;

/** The words and the points of a typed comment. "It should return 0, -1" has none: after a digit, points need their unit. */
export function readComment(typed: string): { text: string; points?: number } {
  const [, text, sign, amount = "", unit] =
    /^(.+?) ?, ?([-+−–]) ?(\d*[.,]?\d+)( ?(?:points?|pts?|marks?))?\.?$/i.exec(typed) ?? [];
  return text && (unit || !/\d$/.test(text))
    ? { text, points: Number(amount.replace(",", ".")) * (sign === "+" ? 1 : -1) }
    : { text: typed };
}

/** A comment as it would be typed. */
export const typedComment = ({ reason, points }: Comment): string =>
  points ? `${reason}, ${signedText(points)}${/\d$/.test(reason) ? " points" : ""}` : reason;

/** Whether a comment with no points ends as if it were meant to have some. */
export const seemsToHavePoints = (typed: string): boolean =>
  readComment(typed).points === undefined &&
  /[\s,(][-+−–]\d*[.,]?\d+( ?(points?|pts?|marks?))?[).]*$/i.test(typed);

/** Each comment in the class as it is typed, with everyone who has it, from the most used. */
export function commentsIn(rows: readonly Row[]): Map<string, Map<Row, Comment[]>> {
  const all = gathered(rows, ({ decisions }) => withAction(decisions, "comment"), typedComment);
  return new Map(
    all.sort((a, b) => b.members.size - a.members.size).map(({ key, members }) => [key, members]),
  );
}
