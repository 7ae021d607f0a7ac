import type { Result, SectionResult } from "../../model/result.ts";
import {
  blockedText,
  letterText,
  passedText,
  pointsText,
  rulesLost,
  scoreRemarks,
  scoreText,
  sectionTitle,
  shareText,
  standingOf,
} from "../digest/scores.ts";
import { type Colors, indented, oneLine, wrapped } from "./lines.ts";

/** The total, and what qualifies it. */
export function scoreLines(result: Result, colors: Colors): string[] {
  const share = shareText(result);
  const total = [`Score: ${scoreText(result)}${share ? ` (${share})` : ""}`, letterText(result)]
    .filter(Boolean)
    .join("    ");
  const paint = result.maxScore > 0 && result.score >= result.maxScore ? colors.green : String;
  return [colors.bold(paint(oneLine(total))), ...scoreRemarks(result).flatMap((remark) => wrapped(remark))];
}

/** The table of sections, and if asked the rules that lost points under each. */
export function tableLines(result: Result, showsRules: boolean, colors: Colors): string[] {
  const standings = {
    passed: [colors.green("✓"), ""],
    failed: [colors.red("✗"), ""],
    blocked: [colors.yellow("-"), ""],
    hidden: [colors.dim("?"), colors.dim("  hidden")],
    unmarked: [colors.dim("?"), colors.dim("  still to come")],
  };
  const maxWidth = Math.max(...result.sections.map(({ maxScore }) => pointsText(maxScore).length));
  const cellsOf = (section: SectionResult): string[] => [
    oneLine(sectionTitle(section)),
    ...(result.tiers.length > 0 ? [oneLine(section.tier ?? "")] : []),
    passedText(section),
    `${standingOf(section) === "unmarked" ? "?" : pointsText(section.score)} / ${pointsText(section.maxScore).padStart(maxWidth)}`,
  ];
  const header = ["Section", ...(result.tiers.length > 0 ? ["Tier"] : []), "Cases", "Points"];
  const widths = header.map((title, column) =>
    Math.max(title.length, ...result.sections.map((section) => cellsOf(section)[column]?.length ?? 0)),
  );
  const aligned = (cells: string[]): string =>
    cells.map((cell, column) => cell[column ? "padStart" : "padEnd"](widths[column] ?? 0)).join("   ");
  const rows = result.sections.flatMap((section) => {
    const standing = standingOf(section);
    const [mark, note] = standings[standing];
    const tag = standing === "blocked" ? colors.yellow(`  ${oneLine(blockedText(section))}`) : note;
    const rules = showsRules ? rulesLost(section).flatMap((rule) => wrapped(rule, "    ", 2)) : [];
    return [`${mark} ${aligned(cellsOf(section))}${tag}`, ...rules.map(colors.dim)];
  });
  return indented([colors.dim(`  ${aligned(header)}`), ...rows]);
}
