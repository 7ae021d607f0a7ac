// One list that stands for several shows in other methods only, far from the line that made it.
import type { Frame } from "../model/execution.ts";
import { calledIn, isConstructor } from "./failed-cases.ts";
import type { Outline } from "./outline.ts";
import { classOf, is, isWrongAnswer, type Suspect, telling } from "./suspects.ts";

const REPEATED_ROW = /(\.\w+)\s*=\s*\[\s*\[[^#]*\][^#\]]*\]\s*\*/;
const EMPTY_COLLECTION = /^(\w+)\s*=\s*(?:\[\]|\{\}|(?:set|list|dict)\(\))/;

/** The suspect at the line that shares state in its class, if one does and its failures are of that sort. */
export function atSharedState(suspect: Suspect, isSweeping: boolean, outline: Outline): Suspect {
  const owner = suspect.owner?.split(".")[0] ?? "";
  const whole = outline.definitions.findLast(({ isClass, name }) => isClass && name === owner);
  if (!whole) return suspect;
  const body = outline.bodyOf(whole);
  const isClassOwn = (frame: Frame): boolean => {
    const [, name] = (outline.around(frame) === whole && EMPTY_COLLECTION.exec(outline.textAt(frame))) || [];
    return name !== undefined && !body.some((one) => outline.textAt(one).startsWith(`self.${name} =`));
  };
  const own = outline.find(suspect.owner);
  const isUsed = (attribute: string): boolean =>
    own !== undefined && outline.bodyOf(own).some((one) => outline.textAt(one).includes(`${attribute}[`));
  const row = body.find((frame) => {
    const [, attribute] = (outline.isIn(owner, frame) && REPEATED_ROW.exec(outline.textAt(frame))) || [];
    return (
      attribute &&
      (isSweeping || (isWrongAnswer(suspect) && (isConstructor(suspect.owner) || isUsed(attribute))))
    );
  });
  const place = row || (isConstructor(suspect.owner) && needsTwo(suspect, owner) && body.find(isClassOwn));
  return place
    ? { ...suspect, owner, place, symptom: { kind: "shared", mark: row ? "row" : "class" } }
    : suspect;
}

/** Whether shared state is behind a wrong answer. */
export function sharesState(cause: Suspect, effect: Suspect): boolean {
  if (!is(cause, "shared")) return false;
  if (is(effect, "shared")) return cause.owner === effect.owner;
  return cause.symptom.mark === "row"
    ? isWrongAnswer(effect) && classOf(effect) === cause.owner
    : needsTwo(effect, cause.owner);
}

/** Whether a suspect is a wrong answer that comes only where a case makes two objects of a class. */
function needsTwo(suspect: Suspect, name: string | undefined): boolean {
  return (
    isWrongAnswer(suspect) &&
    telling(suspect).every((run) => calledIn(run).filter((call) => call === name).length > 1)
  );
}
