import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../grader/support/paths.ts";

const guides = readdirSync(join(packageRoot, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", ...guides.map((name) => `docs/${name}`)];

const prose = (path: string) => readFileSync(path, "utf8").replaceAll(/^```.*?^```/gms, "");

function anchorsOf(path: string) {
  const headings = [...prose(path).matchAll(/^#+ (.*)/gm)].map(([, heading = ""]) => heading.toLowerCase());
  return headings.map((heading) => heading.replaceAll(/[^\w -]/g, "").replaceAll(" ", "-"));
}

test.each(pages)("every link in %s leads somewhere", (page) => {
  const here = join(packageRoot, page);
  const broken = [...prose(here).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
    ([, file, anchor]) => {
      const target = file ? join(dirname(here), file) : here;
      return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README leads to every guide", () => {
  const readme = prose(join(packageRoot, "README.md"));
  expect(guides.filter((name) => !readme.includes(`(docs/${name})`))).toEqual([]);
});

test("the manual is at most 14 pages", () => {
  expect(pages.length).toBeLessThanOrEqual(14);
});

test("the student's guide, which packs carry alone, links to no other page", () => {
  expect(prose(join(packageRoot, "docs/students.md"))).not.toMatch(/\]\((?!https?:)/);
});

test("every path that the contributor's tour names exists", () => {
  const text = prose(join(packageRoot, "docs/contributing.md"));
  const paths = [...text.matchAll(/`([a-z][\w-]*\/[\w./-]*)`/g)].map(([, path]) => path);
  const exists = (path) =>
    ["", "grader", "grader/runners"].some((at) => existsSync(join(packageRoot, at, path)));
  expect(paths.filter((path) => !exists(path))).toEqual([]);
});
