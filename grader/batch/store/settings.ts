import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { bundledAssignmentIds, manifestOf } from "../../library/assignments.ts";
import { WHITESPACE_POLICIES } from "../../model/assignment.ts";
import { jsonText } from "../../reports/json.ts";
import { UsageError } from "../../support/errors.ts";
import type { ClassOptions } from "../plan/options.ts";
import { readJson } from "./disk.ts";

/** Apart from the manifest, so that damage to that loses no decision. */
export const SETTINGS = "settings.json";

/** The sheet that `review` starts where there is no other. It counts for as long as it is in the output folder. */
export const OWN_SHEET = "adjustments.csv";

/** What a rerun takes over. To run code uncontained must be asked for each time. */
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

const RECALLED = Object.keys(TYPES) as (keyof typeof TYPES)[];

/** All that a run's grades depend on, beside the files themselves. */
export interface Settings extends Pick<ClassOptions, keyof typeof TYPES | "isolation"> {
  download: string;
  adjustments: string[];
}

/** The settings among a run's options. */
export function givenSettings(download: string, options: ClassOptions): Settings {
  const { outOf, isolation } = options;
  if (outOf !== undefined && !(outOf > 0 && Number.isFinite(outOf)))
    throw new UsageError(`--out-of is a number of points above 0, not ${outOf}.`);
  const adjustments = [...new Set([options.adjustments ?? []].flat())];
  return {
    download,
    ...Object.fromEntries(RECALLED.map((key) => [key, options[key]])),
    adjustments,
    isolation,
  };
}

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
  const { out, ...settings } = (readJson(root, SETTINGS) ?? {}) as Settings & { out: string };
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
  return all.filter((sheet, index) => !isAmong(sheet, all.slice(0, index)));
}

/** Whether a path is one of some sheets. */
export const isAmong = (path: string, sheets: readonly string[]): boolean =>
  sheets.some((sheet) => realPath(sheet) === realPath(path));

/** The given settings, with what they leave out taken from the last run, and the sentences that say so in `notes`. */
export function recallSettings(root: string, given: Settings, notes: string[]): Settings {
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
  for (const sheet of sheets)
    if (!isAmong(sheet, settings.adjustments)) recalled.push(`--adjustments ${shown(sheet)}`);
  if (recalled.length > 0)
    notes.push(`Remembered from before: ${recalled.join(" ")}. To drop them, give --forget.`);
  for (const sheet of earlier?.adjustments.filter((one) => !isAmong(one, sheets)) ?? [])
    notes.push(
      `The decisions in ${shown(sheet)} no longer count. To use several sheets, give --adjustments for each.`,
    );
  if (!earlier && existsSync(join(root, SETTINGS)))
    notes.push(
      `${SETTINGS} was damaged, so only this command's options were used. Give any sheets and settings that it lacks.`,
    );
  return { ...settings, adjustments: sheets };
}

/** A value as it could be typed here. */
function shown(value: string): string {
  const nearby = resolve(value) === value ? relative(".", value) || "." : value;
  const text = nearby.startsWith("..") ? value : nearby;
  return text.includes(" ") ? `"${text}"` : text;
}
