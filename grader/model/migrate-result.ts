// Results that earlier releases stored are brought to today's form here, so that nothing else knows of theirs.
import type { Cause } from "./cause.ts";
import { priced } from "./cause-costs.ts";
import type { CaseResult, Result } from "./result.ts";

/** A result of any release. The first wrote no causes. */
export type StoredResult = Omit<Result, "causes"> & Partial<Pick<Result, "causes">>;

/**
 * A cause's title as staff saw it, which an earlier review put in brackets at the end of a reason for points.
 * It runs from the first bracket on, since a title may hold brackets too. None has fewer than three words.
 */
export const STAFF_TITLE = /(?:^|\s)\((?=\S*\s+\S+\s).*\)$/s;

/** A reason without such a title, which may quote a hidden case. */
export const withoutStaffTitle = (reason: string): string =>
  reason.replace(STAFF_TITLE, "") || "Decided by course staff";

/** A stored result in today's form. */
export function migrateResult(stored: StoredResult): Result {
  const hasHidden = stored.sections.some(({ cases }) => cases.some(({ hidden }) => hidden));
  const adjustments = stored.adjustments?.map((one) =>
    hasHidden && !one.kind ? { ...one, reason: withoutStaffTitle(one.reason) } : one,
  );
  return { ...stored, ...(adjustments && { adjustments }), causes: stored.causes ?? causesByReason(stored) };
}

/** A cause for each distinct reason of a section. A blocked case joins the first failure of what blocked it. */
function causesByReason({ sections }: StoredResult): Cause[] {
  const failing = sections.flatMap(({ id, title, cases }) =>
    cases.filter(({ status }) => status !== "passed").map((outcome) => ({ ...outcome, id, title })),
  );
  const causes = new Map<string, Cause>();
  for (const one of failing.sort((a, b) => rankOf(a) - rankOf(b))) {
    const blocker = failing.find(({ id, blockedBy }) => id === one.blockedBy?.section && !blockedBy);
    const { id, title, failure, hint, hidden } = blocker ?? one;
    const isShared = failure?.kind === "load" || failure?.kind === "missing";
    const key = isShared ? (failure.actual ?? failure.reason) : `${id} ${failure?.reason}`;
    const { file, line, source } = failure?.trace?.at(-1) ?? {};
    const cause = causes.get(key) ?? {
      title: failure?.reason.replace(/\.$/, "") ?? `${title} fails a hidden case`,
      points: 0,
      file,
      line,
      source,
      key,
      cases: [],
      hidden,
      hint: isShared || isHeldUp(one) ? undefined : hint?.trim(),
    };
    cause.cases.push({ section: one.id, name: one.name });
    causes.set(key, one.blockedBy || failure?.kind === "load" ? { ...cause, blocks: true } : cause);
  }
  return priced([...causes.values()], { sections });
}

/** The first case of a cause gives its words, so a hidden one comes last. */
const rankOf = (one: CaseResult): number => (one.hidden ? 2 : Number(isHeldUp(one)));

const isHeldUp = ({ blockedBy, status }: CaseResult): boolean =>
  blockedBy !== undefined || status === "skipped";
