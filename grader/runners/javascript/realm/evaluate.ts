import type { Expression, Statement } from "../../../model/statement.ts";
import { driverError } from "./raised.ts";
import type { Realm } from "./realm.ts";
import { classOf, fromValue, isCollection } from "./values.ts";

type Members = Record<PropertyKey, unknown>;

/** The names that steps can use, each read when it is used. */
export type Scope = Map<string, () => unknown>;

const camelCase = (name: string): string =>
  name.replaceAll(/(?<=[a-z\d])_([a-z\d])/g, (_, first) => first.toUpperCase());

/** The value of a name, spelled in snake_case or camelCase. */
export function lookUp(scope: Scope, name: string): unknown {
  const read = scope.get(name) ?? scope.get(camelCase(name));
  if (read) return read();
  const missing = { name, available: [...scope.keys()].slice(0, 200) };
  throw driverError({ type: "NameError", message: `name '${name}' is not defined`, missing });
}

/** Calls a function. Calling a class means `new`. */
export function invoke(callee: unknown, self: unknown, args: unknown[]): unknown {
  if (typeof callee !== "function") {
    throw driverError({ type: "TypeError", message: `a value of type ${typeof callee} cannot be called` });
  }
  const isClass =
    callee.prototype !== undefined &&
    (/^[A-Z][a-z]/.test(callee.name) || /^class\b/.test(Function.prototype.toString.call(callee)));
  return isClass ? Reflect.construct(callee, args) : Reflect.apply(callee, self, args);
}

const spellingIn = (owner: unknown, name: string): string | undefined =>
  name in Object(owner) ? name : [camelCase(name)].find((other) => other in Object(owner));

function attribute(owner: unknown, name: string): unknown {
  const spelling = spellingIn(owner, name);
  if (spelling !== undefined) return (owner as Members)[spelling];
  const isNone = owner === null || owner === undefined;
  const type = isNone ? "NoneType" : (classOf(Object(owner)) ?? "object");
  const members = [Object(owner), Object.getPrototypeOf(Object(owner)) ?? {}].flatMap(
    Object.getOwnPropertyNames,
  );
  const missing = { name, owner: type, available: members.filter((member) => !(member in {})).slice(0, 200) };
  throw driverError({
    type: "AttributeError",
    message: `'${type}' object has no attribute '${name}'`,
    missing,
  });
}

function item(owner: unknown, index: unknown): unknown {
  if (isCollection(Map, owner)) return Map.prototype.get.call(owner, index);
  if (typeof index !== "number" || !(Array.isArray(owner) || typeof owner === "string")) {
    return (owner as Members)[index as PropertyKey];
  }
  if (index >= -owner.length && index < owner.length) return owner[index < 0 ? owner.length + index : index];
  throw driverError({ type: "IndexError", message: "index out of range" });
}

/** Runs one line of a case, and gives the value of its expression. */
export function evaluateStatement({ target, expression }: Statement, scope: Scope, realm: Realm): unknown {
  function evaluate(node: Expression): unknown {
    if (node.kind === "literal") return fromValue(node.value, realm);
    if (node.kind === "name") return lookUp(scope, node.name);
    if (node.kind === "attribute") return attribute(evaluate(node.of), node.name);
    if (node.kind === "index") return item(evaluate(node.of), evaluate(node.index));
    if (node.kind === "dict")
      return realm.dict(node.entries.map(([key, value]) => [evaluate(key), evaluate(value)]));
    if (node.kind !== "call") return realm[node.kind === "set" ? "set" : "array"](node.items.map(evaluate));
    const { callee, args } = node;
    if (callee.kind !== "attribute") return invoke(evaluate(callee), undefined, args.map(evaluate));
    const self = evaluate(callee.of);
    return invoke(attribute(self, callee.name), self, args.map(evaluate));
  }

  function assign(node: Expression, value: unknown): void {
    if (node.kind === "name") scope.set(node.name, () => value);
    else if (node.kind === "attribute") {
      const owner = evaluate(node.of) as Members;
      owner[spellingIn(owner, node.name) ?? node.name] = value;
    } else if (node.kind === "index") {
      const [owner, index] = [evaluate(node.of), evaluate(node.index)];
      if (isCollection(Map, owner)) Map.prototype.set.call(owner, index, value);
      else if (Array.isArray(owner) && typeof index === "number" && index < 0)
        owner[owner.length + index] = value;
      else (owner as Members)[index as PropertyKey] = value;
    } else if ("items" in node) {
      if (!Array.isArray(value) || value.length !== node.items.length) {
        throw driverError({
          type: "ValueError",
          message: `expected an array of ${node.items.length} values to unpack`,
        });
      }
      for (const [index, part] of node.items.entries()) assign(part, value[index]);
    }
  }

  if (!expression) throw driverError({ type: "TypeError", message: "only Python can run this step" });
  const value = evaluate(expression);
  if (target) assign(target, value);
  return value;
}
