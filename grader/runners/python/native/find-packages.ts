import { execa } from "execa";
import { UsageError } from "../../../support/errors.ts";
import { listed } from "../../../support/wording.ts";
import { installedPythons, type Python } from "./find-python.ts";
import locatePackages from "./locate_packages.py?raw";

/** One installed distribution. */
export interface Distribution {
  name: string;
  version: string;
  /** Its `site-packages`, where its `files` lie. */
  folder: string;
  modules: string[];
  files: string[];
  isCompiled: boolean;
  /** The texts of its `.dist-info` that a copy needs. */
  metadata: Record<string, string>;
}

/** A package that was asked for. Its `parts` are its own distribution, and then those that it needs. */
export interface FoundPackage {
  name: string;
  modules: string[];
  isCompiled: boolean;
  parts: Distribution[];
}

/** An installed Python, and packages that it has. */
export interface Installation {
  python: Python;
  packages: FoundPackage[];
}

interface Located {
  packages: (FoundPackage | { name: string; fault: string })[];
  isDebians: boolean;
}

/** The packages whose name on PyPI is not their module's, among those that courses use. */
const DISTRIBUTIONS: Record<string, string> = {
  bs4: "beautifulsoup4",
  cv2: "opencv-python",
  dateutil: "python-dateutil",
  PIL: "pillow",
  sklearn: "scikit-learn",
  yaml: "PyYAML",
};

/** The named Python, or else the first on the PATH, that has all of these packages. */
export async function findPackages(names: readonly string[], named?: Python): Promise<Installation> {
  let closest: { python: Python; located: Located; lacking: { name: string; fault: string }[] } | undefined;
  for await (const python of named ? [named] : installedPythons()) {
    const located = await locate(python, names);
    const lacking = located.packages.filter((one) => "fault" in one);
    if (lacking.length === 0) return { python, packages: located.packages as FoundPackage[] };
    if (lacking.length < (closest?.lacking.length ?? Infinity)) closest = { python, located, lacking };
  }
  const wanted = closest?.lacking.map(({ name }) => name) ?? names;
  const forPip = wanted.map((name) => DISTRIBUTIONS[name] ?? name).join(" ");
  const need = `The assignment needs ${listed([...wanted])}`;
  if (!closest) {
    throw new UsageError(
      `${need}, and there is no Python 3.10 or newer here. Install one, and run: python3 -m pip install ${forPip}`,
    );
  }
  const { python, located, lacking } = closest;
  const command = located.isDebians
    ? `sudo apt install ${wanted.map((name) => `python3-${name.toLowerCase().replaceAll("_", "-")}`).join(" ")}`
    : `${python.command.includes(" ") ? `"${python.command}"` : python.command} -m pip install ${forPip}`;
  throw new UsageError(`${need}, but for ${python.command} ${lacking[0]?.fault}. Run: ${command}`);
}

async function locate({ command }: Python, names: readonly string[]): Promise<Located> {
  const { failed, stdout, stderr } = await execa(command, ["-B", "-", ...names], {
    // The current folder may be a student's, with a json.py.
    input: `import sys; sys.path[:] = filter(None, sys.path)\n${locatePackages}`,
    reject: false,
  });
  if (!failed) return JSON.parse(stdout.split("\n").at(-1) ?? "");
  const fault = `its packages cannot be read (${stderr.trim().split("\n").at(-1)})`;
  return { packages: names.map((name) => ({ name, fault })), isDebians: false };
}

/** Each distribution that the packages are made of, once. */
export const distributionsOf = (packages: readonly FoundPackage[]): Distribution[] => [
  ...new Map(packages.flatMap(({ parts }) => parts).map((part) => [part.name, part])).values(),
];
