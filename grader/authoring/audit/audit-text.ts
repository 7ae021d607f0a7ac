import { join } from "node:path";
import { stringify } from "yaml";
import { counted } from "../../support/wording.ts";
import { shownPath } from "../folder.ts";
import type { Audit } from "./audit.ts";
import type { MutantAudit } from "./audit-mutants.ts";
import { hasFullMarks, hiddenCount } from "./limits.ts";
import type { Charge } from "./samples.ts";

const SAMPLE_LIMITS = ["max-points-outside", "max-cost", "min-cost", "hard-coded"] as const;

/** An audit for the terminal: the details first, so that the figures and the verdict stay on the screen. */
export function auditText(audit: Audit): string {
  const { mutants, charges, breaches, folder } = audit;
  const list = shownPath(join(folder, "audit", "equivalent.yaml"));
  const parts = [
    charges ? chargeTable(charges, audit.assignment.sections.length) : [],
    ...mutants.survivors.map((survivor) => survivorLines(survivor, folder, list)),
    mutants.stale.map(({ entry, isKilled }) => {
      const why = isKilled
        ? "a case kills this mutant. Remove the entry, or mend the case if it asks too much"
        : "the solution no longer gives this mutant. Remove the entry";
      return `${shownPath(join(folder, entry.at.file))}:${entry.at.line}: Stale: ${why}.`;
    }),
    [`Audit of ${audit.assignment.id}`, ...columns([...suiteFigures(audit), ...sampleFigures(audit)])],
    breaches.map((breach) => `Broken limit: ${breach}`),
    [
      audit.passed
        ? "The audit passed."
        : `The audit failed: ${counted(mutants.survivors.length, "new survivor")}, ${counted(breaches.length, "broken limit")}.`,
    ],
  ];
  return parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function columns(rows: readonly (readonly string[])[]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widthOf(column))).join("  ")}`.trimEnd(),
  );
}

function chargeTable(charges: readonly Charge[], sectionCount: number): string[] {
  const rows = charges
    .filter((charge) => !charge.isCorrect || !hasFullMarks(charge))
    .map(({ name, bug, losses, total, outside, violations }) => {
      const ownFirst = losses.toSorted(
        (a, b) => Number(b.section === bug?.section) - Number(a.section === bug?.section),
      );
      const each = ownFirst.map(
        ({ section, points }) => `${section === bug?.section ? `[${section}]` : section} ${points}`,
      );
      const charged = [
        ...(losses.length === sectionCount && sectionCount > 3 ? ["every section"] : each),
        ...new Set(
          violations.map(({ rule, zeroes }) => `${rule} (${zeroes ? "zeroes the grade" : "review"})`),
        ),
      ];
      const lost = violations.some(({ zeroes }) => zeroes) ? "all" : `${total}`;
      return [name, lost, bug?.blocks ? "blocks" : bug?.section ? `${outside}` : "-", charged.join(", ")];
    });
  return rows.length === 0
    ? []
    : columns([["Sample", "Lost", "Outside", "Charged to ([its own section])"], ...rows]);
}

function survivorLines(
  { mutant, caughtHidden }: MutantAudit["survivors"][number],
  folder: string,
  list: string,
): string[] {
  const { key, line } = mutant;
  const diff = [
    `Survivor in ${key.in}, ${shownPath(join(folder, "solution", key.file))}:${line}`,
    `  - ${key.from}`,
    `  + ${key.to}`,
  ];
  if (caughtHidden) return [...diff, "Only a hidden case catches it. Add a public case that does."];
  const entry = stringify([{ ...key, reason: "" }], { lineWidth: 0 }).trimEnd();
  return [
    ...diff,
    `Add a public case that catches it. If no fair case can, give the reason in ${list}:`,
    entry,
  ];
}

function suiteFigures({ assignment: { sections }, mutants }: Audit): string[][] {
  const hidden = sections.map(hiddenCount);
  const hiddenTotal = hidden.reduce((sum, count) => sum + count, 0);
  const perSection = sections.map(({ id }, index) => `${id} ${hidden[index]}`).join(", ");
  return [
    ["Public cases", `${sections.flatMap(({ cases }) => cases).length - hiddenTotal}`],
    ["Hidden cases", hiddenTotal === 0 ? "0" : `${hiddenTotal} (${perSection})`],
    ["Mutants", `${mutants.total}`],
    ["  killed by the public cases", `${mutants.killed}`],
    ["  equivalent, with a reason", `${mutants.equivalent}`],
    ["  new survivors", `${mutants.survivors.length}`],
  ];
}

function sampleFigures({ charges, settings }: Audit): string[][] {
  if (!charges) {
    if (settings.samples) return [["Samples", `not checked: there is no folder audit/${settings.samples}`]];
    const hasIdleLimits = SAMPLE_LIMITS.some((key) => settings[key] !== undefined);
    return hasIdleLimits
      ? [["Samples", 'not checked: audit/audit.yaml has limits for them, but no "samples"']]
      : [];
  }
  const {
    "hard-coded": hardCoded = [],
    "shared-sections": shared = [],
    "max-points-outside": most,
  } = settings;
  const share = (group: readonly Charge[], holds: (charge: Charge) => boolean): string =>
    `${group.filter(holds).length} of ${group.length}`;
  const cheats = charges.filter(({ name }) => hardCoded.includes(name));
  const faulty = charges.filter((charge) => charge.bug?.section && !cheats.includes(charge));
  const [worst] = faulty.filter(({ bug }) => !bug?.blocks).sort((a, b) => b.outside - a.outside);
  const limit = most === undefined ? "" : ` (limit ${most})`;
  const aside = shared.length > 0 ? `, not counting ${shared.join(", ")}` : "";
  const correct = charges.filter(({ isCorrect }) => isCorrect);
  const rows = [
    ["Correct samples at full marks", share(correct, hasFullMarks)],
    [
      "Bugs charged to their own section",
      share(faulty, ({ bug, losses }) => losses.some(({ section }) => section === bug?.section)),
    ],
    ["Bugs that a public case catches", share(faulty, ({ failsPublic }) => failsPublic)],
    worst && [
      "Most lost outside its own section",
      `${worst.outside}${worst.outside > 0 ? `, by ${worst.name}` : ""}${limit}${aside}`,
    ],
    ...charges.flatMap(({ name, total }) => {
      const [atMost, atLeast] = [settings["max-cost"]?.[name], settings["min-cost"]?.[name]];
      const bounds = [
        atMost !== undefined && `limit ${atMost}`,
        atLeast !== undefined && `at least ${atLeast}`,
      ].filter(Boolean);
      return bounds.length > 0 ? [[`Cost of ${name}`, `${total} (${bounds.join(", ")})`]] : [];
    }),
    cheats[0] && [
      "Hard-coded samples caught by hidden cases",
      share(cheats, ({ losses, failsPublic }) => losses.length > 0 && !failsPublic),
    ],
  ];
  return rows.filter((row) => row !== undefined);
}
