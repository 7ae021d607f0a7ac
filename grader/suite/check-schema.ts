import { Ajv, type ErrorObject, type SchemaObject } from "ajv";
import assignmentSchema from "../../schemas/assignment.schema.json" with { type: "json" };
import caseFileSchema from "../../schemas/case-file.schema.json" with { type: "json" };
import type { Judges } from "../model/judge.ts";
import { closestName, suggestName } from "../support/wording.ts";
import type { Problem, Report } from "./problem.ts";
import { isBlank, locate, type YamlNode } from "./yaml/tree.ts";

const NO_JUDGES: Judges = {};
const validators = new WeakMap<Judges, Ajv>();

function validatorFor(judges: Judges): Ajv {
  const names = Object.keys(judges);
  // Editors follow the case file's reference to the published file. Here it leads to the judges handed in.
  const judgedCase = {
    $id: "judges.schema.json",
    required: ["with"],
    properties: {
      judge: names.length > 0 && { enum: names },
      with: { description: "It holds the judge's options." },
    },
    allOf: names.map((name) => ({
      if: { properties: { judge: { const: name } } },
      // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
      then: { properties: { with: { $id: `${name}.options.json`, ...judges[name]?.schema } } },
    })),
  };
  return new Ajv({
    schemas: [assignmentSchema, caseFileSchema, judgedCase],
    allErrors: true,
    verbose: true,
    strict: false,
    strictNumbers: true,
    // A test checks the schemas themselves; doing so at each start would cost more than the check.
    meta: false,
    validateSchema: false,
    code: { optimize: false },
  });
}

/** Reports each way in which a document breaks its schema, and says whether it fits. */
export function checkSchema(
  schema: "assignment" | "case-file" | SchemaObject,
  document: YamlNode,
  data: unknown,
  report: Report,
  judges = NO_JUDGES,
): boolean {
  const ajv = validators.get(judges) ?? validatorFor(judges);
  validators.set(judges, ajv);
  if (ajv.validate(typeof schema === "string" ? `${schema}.schema.json` : schema, data)) return true;
  // These only repeat the errors that are listed with them.
  const errors = (ajv.errors ?? []).filter(({ keyword }) => keyword !== "if" && keyword !== "propertyNames");
  for (const error of errors) {
    if (!isMisspelt(error, errors)) report(problemOf(error, document));
  }
  return false;
}

const keysOf = (error: ErrorObject): string[] => Object.keys(error.parentSchema?.properties ?? {});

/** A required key that is only misspelt is reported once, where the misspelling stands. */
function isMisspelt(error: ErrorObject, errors: readonly ErrorObject[]): boolean {
  return (
    error.keyword === "required" &&
    errors.some(
      (other) =>
        other.keyword === "additionalProperties" &&
        other.instancePath === error.instancePath &&
        closestName(other.params.additionalProperty, keysOf(other)) === error.params.missingProperty,
    )
  );
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys with values",
  null: "nothing",
};

function problemOf(error: ErrorObject, document: YamlNode): Problem {
  const parts = error.instancePath.split("/").slice(1);
  const path = parts.map((part) => part.replaceAll("~1", "/").replaceAll("~0", "~"));
  const key: string | undefined =
    error.params.additionalProperty ?? error.params.property ?? error.propertyName;
  const { at, node } = locate(document, key === undefined ? path : [...path, key]);
  const named = path.findLast((part) => !/^\d+$/.test(part));
  const subject =
    named === undefined ? "This file" : named === path.at(-1) ? `"${named}"` : `This item of "${named}"`;
  const described = error.parentSchema?.description ?? "See docs/assignment-format.md.";

  const unquoted = node.kind === "scalar" && node.style === "quoted" ? ", without quotes" : "";

  switch (error.keyword) {
    case "additionalProperties":
      return { at, message: `Unknown key "${key}".`, fix: unknownKeyFix(key ?? "", keysOf(error)) };
    case "required": {
      const missing: string = error.params.missingProperty;
      const meaning = error.parentSchema?.properties?.[missing]?.description ?? "";
      return { at, message: `${subject} has no "${missing}".`, fix: `Add "${missing}:". ${meaning}`.trim() };
    }
    case "dependencies": {
      const fix = /^(prints|stdin|match)/.test(key ?? "")
        ? 'Indent it to stand under its "run".'
        : "Remove it.";
      return {
        at,
        message: `Only a case with "${error.params.missingProperty}" can have its own "${key}".`,
        fix,
      };
    }
    case "enum": {
      const given = String(error.data);
      const fix = suggestName(given, error.params.allowedValues.map(String));
      return { at, message: `"${given}" is not allowed in ${subject.replace("This", "this")}.`, fix };
    }
    case "type": {
      const wanted = [error.params.type].flat().map((type: string) => TYPE_NAMES[type] ?? type);
      const wasMeantAsText = wanted.includes("text") && node.kind !== "scalar";
      const message = `${subject} ${isBlank(node) ? "is empty, but " : ""}must be ${wanted.join(", or ")}${/number|true/.test(`${wanted}`) ? unquoted : ""}.`;
      return { at, message, fix: wasMeantAsText ? "Quote the line." : described };
    }
    case "const":
      return { at, message: `${subject} must be ${error.params.allowedValue}${unquoted}.`, fix: described };
    case "pattern":
      return { at, message: `${subject} cannot be "${error.data}".`, fix: described };
    default:
      return { at, message: `${subject} ${error.message}.`, fix: described };
  }
}

function unknownKeyFix(key: string, known: readonly string[]): string {
  const looksLikePython = /[()[\]{}"=]/.test(key);
  if (!looksLikePython || known.length === 0) return suggestName(key, known);
  return 'YAML split a line at ": " or, inside braces, at a comma. Quote the line.';
}
