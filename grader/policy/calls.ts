import type { Policy } from "../model/assignment.ts";
import type { NameUse } from "../model/inventory.ts";
import { type Breach, lastPart, type Module, type Program } from "./program.ts";

// They make generators, in the handout's sense. It exempts `range` and `enumerate`.
const LAZY = /^(zip|map|filter|reversed|iter|itertools\..+)$/;

/** Each call that the policy bans by name, or that the student did not write and the policy does not list. */
export function callsIn(module: Module, program: Program, policy: Policy): Breach[] {
  return module.uses.flatMap((use): Breach[] => {
    const functions = functionsMeantBy(use, module, program);
    const banned = bannedCall(use, functions, program, policy);
    if (banned) return [banned];
    if (!use.isCalled) return [];
    const { line } = use;
    if (functions) {
      const [name] = functions;
      if (name === undefined || functions.some((one) => policy.allowedFunctions.includes(one))) return [];
      const isLazy = LAZY.test(name) && policy.rules["lazy-builtin"] !== undefined;
      return [{ rule: isLazy ? "lazy-builtin" : "unlisted-call", name, line }];
    }
    const method = lastPart(use.name);
    if (policy.allowedMethods.includes(method) || program.named(method).length > 0) return [];
    return [{ rule: "unlisted-call", name: `.${method}`, line }];
  });
}

function bannedCall(
  use: NameUse,
  functions: readonly string[] | undefined,
  program: Program,
  { bannedCalls = [] }: Policy,
): Breach | undefined {
  const { line, isCalled } = use;
  const name = functions?.find((one) => bannedCalls.includes(one));
  // After `order = sorted` a call is likely, but only a reader can tell.
  if (name) return { rule: "banned-call", name, line, isUnsure: !isCalled };
  const method = lastPart(use.name);
  if (functions || !isCalled || !bannedCalls.includes(`.${method}`)) return undefined;
  const isOwnMethod = program.named(method).some(({ kind }) => kind === "method");
  if (isOwnMethod && use.name === `self.${method}`) return undefined;
  return { rule: "banned-call", name: `.${method}`, line, isUnsure: isOwnMethod };
}

/** The outside functions that a name may stand for: none if it is the student's own, nothing if it is a method. */
function functionsMeantBy(
  { name, isBound }: NameUse,
  module: Module,
  program: Program,
): string[] | undefined {
  const [head = "", ...attributes] = name.split(".");
  const imported = isBound ? undefined : module.imports.find(({ local }) => local === head);
  if (imported && !program.isOwn(imported.loads, module)) {
    return [[imported.target, ...attributes].join(".").replace(/^builtins\./, "")];
  }
  if (imported && attributes.length > 0 && program.named(lastPart(name)).length > 0) return [];
  if (attributes.length > 0) return undefined;
  if (imported || isBound) return [];
  const stars = module.imports.filter(({ local }) => local === "*");
  if (stars.some(({ loads }) => program.isOwn(loads, module)) && program.named(head).length > 0) return [];
  return [head, ...stars.map(({ target }) => target.replace("*", head))];
}
