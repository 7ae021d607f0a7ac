import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { bundledAssignmentIds, manifestOf } from "../../library/assignments.ts";
import { WHITESPACE_POLICIES, type Whitespace } from "../../model/assignment.ts";
import { jsonText } from "../../reports/json.ts";
import { UsageError } from "../../support/errors.ts";
import { parsedJson } from "../../support/json.ts";
import { readIn } from "./disk.ts";

/** Apart from the manifest, so that damage to that loses no decision. */
export const SETTINGS = "settings.json";

/** The sheet that `review` starts where there is no other. It counts for as long as it is in the output folder. */
export const OWN_SHEET = "adjustments.csv";

/** All that a run's grades depend on, beside the files themselves. */
export interface Settings {
  download: string;
  assignment?: string;
  roster?: string;
  adjustments: string[];
  due?: string;
  latePenalty?: number;
  grace?: number;
  outOf?: number;
  seed?: number;
  whitespace?: Whitespace;
  python?: string;
  isolation?: "auto" | "none";
}

const TYPES = {
  assignment: "string",
  roster: "string",
  adjustments: "object",
  due: "string",
  latePenalty: "number",
  grace: "number",
  outOf: "number",
  seed: "number",
  whitespace: "string",
  python: "string",
} as const;

/** What a rerun takes over. To run code uncontained must be asked for each time. */
const RECALLED = Object.keys(TYPES) as (keyof typeof TYPES)[];

function withPaths(settings: Settings, change: (path: string) => string): Settings {
  const { download, assignment, roster, adjustments, python } = settings;
  return {
    ...settings,
    download: change(download),
    assignment: assignment && (bundledAssignmentIds().includes(assignment) ? assignment : change(assignment)),
    roster: roster && change(roster),
    adjustments: adjustments.map(change),
    python: python && /[/\\]/.test(python) ? change(python) : python,
  };
}

/** The text of `settings.json`. */
export function settingsText(root: string, settings: Settings): string {
  return jsonText({ out: resolve(root), ...withPaths(settings, (path) => resolve(path)) });
}

/** What an output folder remembers, unless that is absent or damaged. Files that moved along with it are found. */
export function readSettings(root: string): Settings | undefined {
  if (!existsSync(join(root, SETTINGS))) return undefined;
  const { out, ...settings } = (parsedJson(readIn(root, SETTINGS)?.toString() ?? "") ?? {}) as Settings & {
    out: string;
  };
  const isWhole =
    Array.isArray(settings.adjustments) &&
    [out, settings.download, ...settings.adjustments].every((path) => typeof path === "string") &&
    RECALLED.every((key) => settings[key] === undefined || typeof settings[key] === TYPES[key]) &&
    WHITESPACE_POLICIES.includes(settings.whitespace ?? "exact");
  if (!isWhole) return undefined;
  return withPaths(settings, (path) => {
    const moved = resolve(root, relative(out, path));
    return existsSync(moved) ? moved : path;
  });
}

/** Whether an output folder remembers another assignment than a folder's. A bundled one gives way to its own copy. */
export async function remembersOtherThan(root: string, folder: string): Promise<boolean> {
  const { assignment } = readSettings(root) ?? {};
  if (assignment === undefined || realPath(assignment) === realPath(folder)) return false;
  return !bundledAssignmentIds().includes(assignment) || assignment !== (await manifestOf(folder))?.id;
}

const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

/** Some sheets and the folder's own, each once. */
export function withOwnSheet(root: string, sheets: readonly string[]): string[] {
  const own = join(root, OWN_SHEET);
  const all = existsSync(own) ? [...sheets, own] : sheets;
  return all.filter(
    (sheet, index) => all.findIndex((other) => realPath(other) === realPath(sheet)) === index,
  );
}

/** Whether a path is one of some sheets. */
export const isAmong = (path: string, sheets: readonly string[]): boolean =>
  sheets.some((sheet) => realPath(sheet) === realPath(path));

/** The given settings, with what they leave out taken from the last run, and the sentences that say so. */
export function recallSettings(root: string, given: Settings): { settings: Settings; notes: string[] } {
  const earlier = readSettings(root);
  const settings = { ...given };
  const recalled: string[] = [];
  for (const key of RECALLED) {
    const values = [earlier?.[key] ?? []].flat();
    if (values.length === 0 || [given[key] ?? []].flat().length > 0) continue;
    Object.assign(settings, { [key]: earlier?.[key] });
    const flag = `--${key.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    const lost = (key === "roster" || key === "adjustments") && values.find((path) => !existsSync(`${path}`));
    if (lost)
      throw new UsageError(
        `The last run used ${flag} ${lost}, which is no longer there. Give ${flag} again, or --forget to go without it.`,
      );
    recalled.push(...values.map((value) => `${flag} ${shown(`${value}`)}`));
  }
  const sheets = withOwnSheet(root, settings.adjustments);
  recalled.push(
    ...sheets
      .filter((sheet) => !isAmong(sheet, settings.adjustments))
      .map((sheet) => `--adjustments ${shown(sheet)}`),
  );
  const dropped = earlier?.adjustments.filter((sheet) => !isAmong(sheet, sheets)) ?? [];
  const notes = [
    ...(recalled.length > 0
      ? [`Remembered from before: ${recalled.join(" ")}. To drop them, give --forget.`]
      : []),
    ...dropped.map(
      (sheet) =>
        `The decisions in ${shown(sheet)} no longer count. To use several sheets, give --adjustments for each.`,
    ),
  ];
  if (!earlier && existsSync(join(root, SETTINGS)))
    notes.push(
      `${SETTINGS} was damaged, so only this command's options were used. Give any sheets and settings that it lacks.`,
    );
  return { settings: { ...settings, adjustments: sheets }, notes };
}

/** A value as it could be typed here. */
function shown(value: string): string {
  const nearby = resolve(value) === value ? relative(".", value) || "." : value;
  const text = nearby.startsWith("..") ? value : nearby;
  return text.includes(" ") ? `"${text}"` : text;
}
