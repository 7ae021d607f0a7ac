/** The `assignment.yaml` of a one-section assignment, for tests that bring their own cases. */
export const TINY_MANIFEST = `format: 1
id: tiny
title: A tiny assignment
files: [work.py]
sections:
  - id: only
    title: The only section
    points: 10
`;

/** A case file for that section with one case, whose steps are these lines of YAML. The first is on line 5. */
export function oneCase(steps: string): string {
  return `section: only\ncases:\n  - name: one\n    steps:\n${steps.replaceAll(/^/gm, "      ")}\n`;
}

/** The files that make the tiny assignment fit for the bot judges, which pass outcomes. */
export const TINY_WITH_OUTCOMES: Record<string, string> = {
  "assignment.yaml": `${TINY_MANIFEST}imports: { shot.py: [Outcome] }\n`,
  "provided/shot.py": 'from enum import Enum\nOutcome = Enum("Outcome", "MISS HIT SUNK")\n',
};
