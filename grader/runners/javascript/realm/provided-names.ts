const isConstant = (name: string): boolean => name === name.toUpperCase();

/** What a provided Python file's names are in JavaScript: `HIT` is "HIT", and so is `Outcome.HIT`. */
export function providedNames(names: readonly string[]): [string, unknown][] {
  const constants = Object.fromEntries(names.filter(isConstant).map((name) => [name, name]));
  const enumeration = (): object =>
    new Proxy(Object.freeze({ ...constants }), {
      has: (known, key) => key in known || (typeof key === "string" && isConstant(key)),
      get: (known, key) => (typeof key === "string" && isConstant(key) ? key : Reflect.get(known, key)),
    });
  return names.map((name) => [name, isConstant(name) ? name : enumeration()]);
}
