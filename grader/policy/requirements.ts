import type { Policy } from "../model/assignment.ts";
import type { Definition } from "../model/inventory.ts";
import { type Breach, lastPart, type Module, type Program } from "./program.ts";

/** Each function that lacks what the policy requires of it. One that is unwritten only fails its cases. */
export function unmetIn(module: Module, program: Program, policy: Policy): Breach[] {
  if (!module.isWhole) return [];
  const { needsRecursion = [], needsDocstring = [] } = policy;
  // Of two definitions with one name, the later is the one that runs. A property's setter shares its getter's docstring.
  const latest = new Map(module.definitions.map((definition) => [definition.name, definition]));
  const isDocumented = (name: string): boolean =>
    module.definitions.some((one) => one.name === name && one.hasDocstring);
  return [...latest.values()].flatMap((definition): Breach[] => {
    const { name, line, kind, isNested, isUnwritten } = definition;
    if (isUnwritten) return [];
    const breaches: Breach[] = [];
    const isAny = needsDocstring.includes("*") && kind !== "class" && !isNested;
    if ((isAny || needsDocstring.includes(name)) && !isDocumented(name)) {
      breaches.push({ rule: "missing-docstring", name: `no docstring in ${name}`, line });
    }
    if (needsRecursion.includes(name) && !recurses(definition, program)) {
      // An operator or an f-string may call a special method without naming it.
      const isUnsure = /\.__\w+__$/.test(name);
      breaches.push({ rule: "missing-recursion", name: `no recursion in ${name}`, line, isUnsure });
    }
    return breaches;
  });
}

/** Whether a function leads to one that leads back to itself, so that a recursive helper counts. */
function recurses(start: Definition, program: Program): boolean {
  const aliases = program.modules.flatMap((module) =>
    module.imports.filter(({ loads }) => program.isOwn(loads, module)),
  );
  const meantBy = (mention: string): Definition[] => {
    const [head = "", ...attributes] = mention.split(".");
    const imported = aliases.find(({ local }) => local === head);
    const methods = attributes.flatMap((name) =>
      program.named(name).filter(({ kind }) => imported || kind === "method"),
    );
    if (attributes.length > 0) return methods;
    const named = program.named(lastPart(imported?.target ?? head)).filter(({ kind }) => kind !== "method");
    const special = named.flatMap(({ name }) =>
      program.named("__init__").filter((one) => one.name === `${name}.__init__`),
    );
    return [...named, ...special, ...program.named(`__${head}__`)];
  };

  // Taking away the functions that call none of the rest leaves those that lead to a cycle.
  const callees = new Map<Definition, Definition[]>();
  const reached = new Set([start]);
  for (const definition of reached) {
    callees.set(definition, definition.mentions.flatMap(meantBy));
    for (const callee of callees.get(definition) ?? []) reached.add(callee);
  }
  for (let before = 0; before !== reached.size; ) {
    before = reached.size;
    for (const definition of [...reached].reverse()) {
      if (!callees.get(definition)?.some((callee) => reached.has(callee))) reached.delete(definition);
    }
  }
  return reached.has(start);
}
