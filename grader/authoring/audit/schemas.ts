// Each description is shown as the fix when its key is wrong.
const text = (description: string): object => ({ type: "string", pattern: "\\S", description });
const amount = (description: string): object => ({ type: "number", minimum: 0, description });
const names = (description: string): object => ({ type: "array", items: text(description), description });

/** The shape of `audit/audit.yaml`. */
export const SETTINGS_SCHEMA: object = {
  type: "object",
  description: "Write one limit per line, such as: min-mutants: 150",
  additionalProperties: false,
  properties: {
    samples: text("The folder of sample submissions, from audit/."),
    "min-mutants": amount("The fewest mutants that the solution must give."),
    "min-hidden-cases": amount("The fewest hidden cases in each section."),
    "max-points-outside": amount("The most that one bug may cost outside its own section."),
    "shared-sections": names("List the sections that any bug may cost: [full-game]"),
    "max-cost": {
      type: "object",
      description: "Give the most that each named sample may lose: { trailing-space: 3 }",
      additionalProperties: amount("The most points that this sample may lose."),
    },
    "min-cost": {
      type: "object",
      description: "Give the least that each named sample must lose: { no-overlap-check: 4 }",
      additionalProperties: amount("The fewest points that this sample must lose."),
    },
    "hard-coded": names("List the samples that hard-code the public answers."),
  },
};

/** The shape of `audit/equivalent.yaml`. */
export const EQUIVALENT_SCHEMA: object = {
  type: "array",
  description: "Paste the entries that the audit prints, each starting with: - file:",
  items: {
    type: "object",
    description: "Paste the entry that the audit prints.",
    required: ["file", "in", "from", "to", "reason"],
    additionalProperties: false,
    properties: {
      file: text("The file under solution/."),
      in: text("The function or method."),
      from: text("The line as it is, in quotes."),
      to: text("The changed line, in quotes."),
      occurrence: { type: "integer", minimum: 1, description: "Which of several like lines, from 1." },
      reason: text("Say why no fair case can tell this mutant from the solution."),
    },
  },
};

/** The shape of `samples.yaml`. */
export const SAMPLES_SCHEMA: object = {
  type: "object",
  description: "Give each faulty sample a line: NAME: { section: ID, bug: one sentence }",
  additionalProperties: {
    type: "object",
    description: "Write: { section: ID, bug: one sentence }",
    additionalProperties: false,
    properties: {
      section: text("The section where the bug lives."),
      bug: text("One sentence on the bug."),
      blocks: { type: "boolean", description: "true if the method cannot do its basic job." },
      loses: names("List the sections in which it must lose points: [add-ship]"),
      base: text("The sample that it is made from, or a folder's path."),
      without: names("List the files of the base to leave out."),
      edit: {
        type: "array",
        description: "List the changes to the base, each as: - { from: OLD TEXT, to: NEW TEXT }",
        items: {
          type: "object",
          description: "Write: { from: OLD TEXT, to: NEW TEXT }",
          required: ["from", "to"],
          additionalProperties: false,
          properties: {
            from: text("The text to replace."),
            to: { type: "string", description: "The text to put in its place." },
            every: { type: "boolean", description: "true to replace it wherever it stands." },
          },
        },
      },
    },
  },
};
