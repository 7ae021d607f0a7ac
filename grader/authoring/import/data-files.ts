// The course's text files that a test reads.
import { posix } from "node:path";
import type { Assignment } from "../../model/assignment.ts";
import type { Course } from "./course.ts";
import type { Translated } from "./translator.ts";

const MOST_IN_A_FOLDER = 100;

/** Those that a test names, and those in a folder that it only names as a whole, at the paths by which it opens them. */
export async function dataFiles(
  { file, dataFiles: written }: Translated,
  { provided }: Assignment,
  course: Course,
): Promise<Record<string, string> | undefined> {
  const folder = posix.dirname(file);
  const usesOwnPath = written.some((name) => name.endsWith(".py"));
  const names = written
    .map(posix.normalize)
    .filter((one) => !/^\.\.|^\/|\.py$/.test(one) && !(one in provided));
  const files: Record<string, string> = {};
  const taken: string[] = [];
  const take = async (path: string, name: string): Promise<boolean> => {
    const text = await course.read(path);
    if (text === undefined) return false;
    const [fromTop, fromFolder] = [/(?:^|.*\/)(tests?\/.*)/.exec(path)?.[1], posix.relative(folder, path)];
    const place = path === name ? name : usesOwnPath ? (fromTop ?? fromFolder) : fromFolder;
    if (!place.startsWith("..") && !(place in provided)) files[place] = text;
    taken.push(path);
    return true;
  };
  for (const name of names.filter(posix.extname)) {
    const deeper = course.paths.filter((path) => path.endsWith(`/${name}`));
    for (const path of [posix.join(folder, name), name, ...deeper.slice(0, deeper.length === 1 ? 1 : 0)])
      if (await take(path, name)) break;
  }
  for (const name of names) {
    for (const start of new Set([posix.join(folder, name, "/"), posix.join(name, "/")])) {
      const inside = course.paths.filter((path) => path.startsWith(start));
      // A folder with code in it holds tests, and one with a named file may hold other tests' answers.
      if (
        inside.length > MOST_IN_A_FOLDER ||
        inside.some((path) => path.endsWith(".py") || taken.includes(path))
      )
        continue;
      for (const path of inside) await take(path, posix.join(name, path.slice(start.length)));
    }
  }
  return Object.keys(files).length > 0 ? files : undefined;
}
