import type { Result, SectionResult } from "../../model/result.ts";
import { letterText, passedText, pointsText, scoreRemarks, scoreText, standingOf } from "../digest/scores.ts";
import { type Colors, indented, oneLine, paragraphs, wrapped } from "./lines.ts";

/** The table of sections, the total, and what qualifies the total. */
export function tableLines(result: Result, colors: Colors): string[] {
  const marks = {
    passed: colors.green("✓"),
    failed: colors.red("✗"),
    blocked: colors.yellow("-"),
    hidden: colors.dim("?"),
  };
  const tags = {
    passed: "",
    failed: "",
    blocked: colors.yellow("  blocked"),
    hidden: colors.dim("  hidden"),
  };
  const maxWidth = Math.max(...result.sections.map(({ maxScore }) => pointsText(maxScore).length));
  const cellsOf = (section: SectionResult): string[] => [
    oneLine(section.title),
    ...(result.tiers.length > 0 ? [oneLine(section.tier ?? "")] : []),
    passedText(section),
    `${pointsText(section.score)} / ${pointsText(section.maxScore).padStart(maxWidth)}`,
  ];
  const header = ["Section", ...(result.tiers.length > 0 ? ["Tier"] : []), "Cases", "Points"];
  const widths = header.map((title, column) =>
    Math.max(title.length, ...result.sections.map((section) => cellsOf(section)[column]?.length ?? 0)),
  );
  const aligned = (cells: string[]): string =>
    cells.map((cell, column) => cell[column ? "padStart" : "padEnd"](widths[column] ?? 0)).join("   ");
  const rows = result.sections.map((section) => {
    const standing = standingOf(section);
    return `${marks[standing]} ${aligned(cellsOf(section))}${tags[standing]}`;
  });
  const total = [`Score: ${scoreText(result)}`, letterText(result)].filter(Boolean).join("    ");
  const paint = result.score >= result.maxScore ? colors.green : String;
  return indented(
    paragraphs(
      [colors.dim(`  ${aligned(header)}`), ...rows],
      [colors.bold(paint(oneLine(total))), ...scoreRemarks(result).flatMap((remark) => wrapped(remark))],
    ),
  );
}
