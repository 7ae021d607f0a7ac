// Slips in the names of variables, attributes, functions and modules.
import type { SyntaxNode } from "@lezer/common";
import { lineEnd, lineStart } from "../edit.ts";
import { twinOf } from "../swaps.ts";
import { type Guesser, gap, isCalled, othersOf, type Scene } from "./guess.ts";
import { BUILT_INS, CONFUSED, FOREIGN, METHODS, MODULES, nearWords, OTHER_MODULES } from "./python-words.ts";
import { isModulePart, ownerOf, roleOf } from "./vocabulary.ts";

/** Offers the nearest words in place of a name. */
export function respell(node: SyntaxNode, scene: Scene, odds: number, candidates: Iterable<string>): void {
  const typed = scene.text(node);
  const count = (word: string): number => (scene.words.counts.get(word) ?? 9) + word.length / 100;
  for (const [word, nearness] of nearWords(typed, candidates)) {
    // Of two spellings in a file, the commoner is meant, or else the longer.
    const lead = count(word) > count(typed) ? 1.1 : 0.9;
    scene.put(nearness > 0.5 ? "spelling" : "name", odds * nearness * lead, node, word);
  }
}

/** The names that a function reads and that nothing defines. */
export function unknownNames(node: SyntaxNode, { words }: Scene): string[] {
  const known = new Set([...words.localsOf(node), ...words.top.bound]);
  const [{ read } = words] = words.scopesOf(node);
  return [...read].filter((name) => !known.has(name) && !BUILT_INS.has(name));
}

export const guessVariable: Guesser = (node, scene) => {
  const { words, put } = scene;
  const [name, role, locals] = [scene.text(node), roleOf(node), words.localsOf(node)];
  if (role === "import") return guessImport(node, scene);
  if (role === "definition" || role === "label") return;
  if (role !== "read") return guessBinding(node, scene, role === "parameter");
  // `list` is a name of Python's, but nothing to loop over or to index.
  const isBuiltIn = BUILT_INS.has(name) && !(name === "list" && !isCalled(node));
  if (!locals.includes(name) && !words.top.bound.has(name) && !isBuiltIn) return guessUnknown(node, scene);

  if (words.members.get(name)?.writes && locals.includes("self"))
    put("name", BUILT_INS.has(name) && !locals.includes(name) ? 0.2 : 3, node, `self.${name}`);
  if (isCalled(node)) {
    put("call", 1.2, node, ...othersOf(CONFUSED, name));
    return;
  }
  if (MODULES.has(name)) return;
  const isLocal = locals.includes(name);
  const near = new Set([
    twinOf(name),
    ...nearWords(name, [...locals, ...words.constants]).map(([word]) => word),
  ]);
  const [{ read } = words] = words.scopesOf(node);
  const receiver = node.parent?.name === "ArgList" ? node.parent.prevSibling?.firstChild : null;
  for (const other of new Set([...locals, ...words.constants])) {
    if (receiver && scene.text(receiver) === other) continue;
    // A variable that nothing reads is most likely the one that was meant.
    if (locals.includes(other) && !read.has(other) && !/^(self|_)$/.test(other))
      put("name", 3.5, node, other);
    const isAlike = isLocal === locals.includes(other) && (name === "self") === (other === "self");
    const fit = words.likeness(name, other);
    put("name", near.has(other) ? 2.2 : fit * (isAlike ? 1.2 : name === "self" ? 0.3 : 0.2), node, other);
  }
};

function guessUnknown(node: SyntaxNode, scene: Scene): void {
  const { words, put } = scene;
  const [name, locals] = [scene.text(node), words.localsOf(node)];
  const visible = [...locals, ...words.top.bound];
  put("spelling", 50, node, ...(FOREIGN.get(name) ?? []));
  respell(node, scene, 40, visible);
  respell(node, scene, 32, [...BUILT_INS, "True", "False", "None"]);
  // Text that has lost its quotes, which is all but sure where a case expects that word.
  const isDue = scene.clues.values.includes(`"${name}"`);
  if (!isCalled(node)) put("text", isDue ? 45 : 3, node, `"${name}"`);
  if (words.members.get(name)?.writes) put("name", 45, node, `self.${name}`);
  if (METHODS.has(name) && isCalled(node)) put("call", 20, node, ...locals.map((one) => `${one}.${name}`));
  for (const [member, odds] of nearWords(name, words.members.keys()))
    put("name", 8 * odds, node, `self.${member}`);
  for (const [module, members] of MODULES) {
    if (members.includes(name) && words.top.bound.has(module)) put("name", 40, node, `${module}.${name}`);
    if (module === name) addImport(node, scene, 45, `import ${name}`);
  }
  const home = words.elsewhere.get(name);
  if (home) addImport(node, scene, 25, `from ${moduleName(home, scene.file)} import ${name}`);
  // A name that is never used is most likely the one that was meant.
  const [{ read } = words] = words.scopesOf(node);
  const isIdle = (one: string): boolean =>
    !read.has(one) && !words.read.has(one) && [...locals, ...words.constants].includes(one);
  for (const one of visible) put("name", isIdle(one) ? 26 : 6, node, one);
}

/** A module as another file imports it: by a dot if they share a folder. */
function moduleName(path: string, importer: string): string {
  const folder = importer.replace(/[^/]*$/, "");
  const name = folder && path.startsWith(folder) ? `.${path.slice(folder.length)}` : path;
  return name.replace(/\.py$/, "").replaceAll("/", ".");
}

/** Adds an import at the top. */
function addImport(node: SyntaxNode, { source, put }: Scene, odds: number, line: string): void {
  let top = node;
  while (top.parent?.parent) top = top.parent;
  const first = top.parent?.getChildren("Statement").find(({ from, name: kind }) => {
    return kind !== "ExpressionStatement" && !source.startsWith("from __future__", from);
  });
  put("omission", odds, gap(lineStart(source, (first ?? top).from)), `${line}\n`);
}

function guessBinding(node: SyntaxNode, scene: Scene, isParameter: boolean): void {
  const { words, put } = scene;
  const [name, locals] = [scene.text(node), words.localsOf(node)];
  const [{ read } = words] = words.scopesOf(node);
  const unknown = unknownNames(node, scene);
  const isUnused = !read.has(name);
  // A parameter mostly comes from the handout, so the slip is where it is read.
  if (isUnused) respell(node, scene, isParameter ? 12 : 39, unknown);
  put("name", isUnused ? 12 : 5, node, ...unknown);
  if (isParameter) return;
  if (isUnused) respell(node, scene, 25, [...locals, ...words.constants]);
  const member = words.members.get(name);
  if (member && locals.includes("self"))
    put("name", isUnused || member.writes === 0 ? 30 : 6, node, `self.${name}`);
  for (const other of locals) put("name", isUnused ? 1.2 : other === twinOf(name) ? 2 : 0.4, node, other);
}

function guessImport(node: SyntaxNode, scene: Scene): void {
  const { words, source, put } = scene;
  const name = scene.text(node);
  const modules = [
    ...MODULES.keys(),
    ...OTHER_MODULES,
    ...words.files.flatMap((path) => path.slice(0, -3).split("/")),
  ];
  const known = [...modules, ...words.elsewhere.keys(), ...[...MODULES.values()].flat(), "Final"];
  if (!known.includes(name)) respell(node, scene, 40, known);
  if (!isModulePart(node)) {
    const [, module] = /^from (\w+) import/.exec(scene.text(node.parent ?? node)) ?? [];
    if (module && words.read.has(module) && node.parent)
      put("name", 48, { from: node.parent.from, to: lineEnd(source, node.from) }, `import ${module}`);
    return;
  }
  const [keyword, end] = [node.parent?.firstChild, node.parent?.getChild("import")];
  if (!keyword || !end || node.nextSibling?.name !== "import") return;
  const others = words.files.filter((path) => path !== scene.file);
  for (const path of others) {
    const odds = path.endsWith(`${name}.py`) ? 8 : 2;
    put("name", odds, { from: keyword.to, to: end.from }, ` ${moduleName(path, scene.file)} `);
  }
}

export const guessMember: Guesser = (node, scene) => {
  const { words, put, text } = scene;
  const [name, whole, object] = [text(node), node.parent, node.parent?.firstChild];
  const member = words.members.get(name);
  if (!whole || !object || !member) return;
  const defined = [...words.members].filter(([other, { writes }]) => writes > 0 && other !== name);
  const namesOf = (some: typeof defined): string[] => some.map(([other]) => other);
  const isMethod = isCalled(whole);
  const owner = text(object) === "self" ? ownerOf(node, scene.source) : undefined;
  const fitting = defined.filter(([, one]) => one.isMethod === isMethod && (!owner || one.owners.has(owner)));
  const isInScope = words.localsOf(node).includes(name) || words.top.bound.has(name);
  const isKnown = owner ? member.owners.has(owner) : member.writes > 0 || METHODS.has(name);

  if (roleOf(whole) === "write") {
    const unset = [...words.members].filter(([other, one]) => one.writes === 0 && !METHODS.has(other));
    // Of two spellings that are each used once, the one that a parameter has too is the right one.
    const given = namesOf(unset).filter((other) => words.localsOf(node).includes(other));
    respell(node, scene, 42, given);
    if (!isInScope || member.reads === 0) respell(node, scene, 30, namesOf(unset));
    if (member.reads === 0) respell(node, scene, 30, namesOf(defined));
    if (member.reads === 0) put("name", 5, node, ...namesOf([...unset, ...defined]));
  } else if (!isKnown) {
    const odds = member.reads > 1 ? 25 : 40;
    respell(node, scene, odds, namesOf(defined));
    if (!owner) respell(node, scene, odds * 0.8, METHODS);
    put("name", 4, node, ...namesOf(fitting));
    if (/^(length|len|size|count)$/.test(name))
      put("call", 30, isMethod ? (whole.parent ?? whole) : whole, `len(${text(object)})`);
  }
  if (isMethod)
    put("call", isKnown && !scene.clues.absent.includes(name) ? 1.5 : 30, node, ...(FOREIGN.get(name) ?? []));
  put("call", 1.5, node, ...othersOf(CONFUSED, name));
  for (const other of member.writes > 0 ? namesOf(fitting) : [])
    put("name", isMethod ? 0.6 : 1.2 * words.likeness(name, other), node, other);
  // It is another object's: `ship.cells` for `self.cells`, or `cell.ship.name` for `cell.name`.
  const objects = words.localsOf(node).filter((one) => one !== "self");
  if (owner && [...member.owners].some((one) => one !== owner)) put("name", 2.5, object, ...objects);
  if (scene.clues.absent.includes(name) && member.writes > 0) {
    const fields = namesOf(defined.filter(([, one]) => !one.isMethod));
    put("name", 4, gap(object.to), ...fields.map((field) => `.${field}`));
  }
  if (isInScope) put("name", isKnown ? 2.5 : 35, whole, name);
  if (owner && !isMethod && !isKnown) put("name", 20, object, ...words.localsOf(node));
};
