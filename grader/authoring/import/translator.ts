// Runs the Python program under translator/, which parses a course's tests with Python's own parser.
import { DEFAULT_LIMITS } from "../../model/assignment.ts";
import type { Runner, Session } from "../../runners/protocol.ts";
import { toBytes } from "../../support/files.ts";
import type { NewCase } from "../yaml/case-yaml.ts";
import assertions from "./translator/assertions.py?raw";
import cases from "./translator/cases.py?raw";
import checks from "./translator/checks.py?raw";
import collecting from "./translator/collecting.py?raw";
import constants from "./translator/constants.py?raw";
import fixtures from "./translator/fixtures.py?raw";
import inlining from "./translator/inlining.py?raw";
import loading from "./translator/loading.py?raw";
import madeTests from "./translator/made_tests.py?raw";
import namespace from "./translator/namespace.py?raw";
import placing from "./translator/placing.py?raw";
import programs from "./translator/programs.py?raw";
import project from "./translator/project.py?raw";
import pytestStandIns from "./translator/pytest_stand_ins.py?raw";
import resolving from "./translator/resolving.py?raw";
import steps from "./translator/steps.py?raw";
import streams from "./translator/streams.py?raw";
import subprocessStandIns from "./translator/subprocess_stand_ins.py?raw";
import syntax from "./translator/syntax.py?raw";
import tidying from "./translator/tidying.py?raw";
import translate from "./translator/translate.py?raw";
import uncollected from "./translator/uncollected.py?raw";

/** The modules that some imported cases need among the provided files. */
export const STAND_INS = { pytest_stand_ins: pytestStandIns, subprocess_stand_ins: subprocessStandIns };

const MODULES = {
  __init__: "",
  ...STAND_INS,
  made_tests: madeTests,
  ...{ assertions, cases, checks, collecting, constants, fixtures, inlining, loading, namespace },
  ...{ placing, programs, project, resolving, steps, streams, syntax, tidying, translate, uncollected },
};

/** How many forms a test has, from the easiest to read to the closest to the original. */
export const STYLES = 3;

/** One test file to translate. Paths are from the top of the course's files, with slashes. */
export interface Request {
  path: string;
  /** The files that have been asked for, with null for one that does not exist. */
  sources: Record<string, string | null>;
  /** The model solution's text for each file that students hand in. */
  solution: Record<string, string>;
  provided: string[];
  sections: { id: string; file: string; covers: string[] }[];
  /** The section for every case, in place of the one that covers what it calls. */
  section?: string;
  /** The form for each test that is not to have the first. */
  styles: Record<string, number>;
  /** The file and line of data that has become cases in another way. Tests that use it are passed over. */
  taken: [string, number][];
}

/** Where a test stands. `test` is its name, after its class's. */
export interface Origin {
  test: string;
  file: string;
  line: number;
}

/** A case whose `returns` and `equals` hold Python text, and those of its strings that may name a file. */
export type Translated = Origin & { keys: NewCase; dataFiles: string[] };

/** What became of a test file. */
export interface Translation {
  documents: { section: string; hidden: boolean; setUp: string; cases: Translated[] }[];
  /** Each reason completes "It …". */
  leftOut: (Origin & { reason: string })[];
  /** The tests that call nothing which a section covers. */
  unplaced: string[];
}

/** Why a file could not be translated at all. */
export interface Unreadable {
  unreadable: { file: string; line: number; reason: string };
}

const CPU_SECONDS = 120;

/** Translates one file, and reads into `request.sources` the others that it turns out to need. */
export async function translated(
  runner: Runner,
  request: Request,
  read: (path: string) => Promise<string | undefined>,
): Promise<Translation | Unreadable> {
  const session = await runner.open({
    language: "python",
    files: new Map(Object.entries(MODULES).map(([name, text]) => [`translator/${name}.py`, toBytes(text)])),
    provided: [],
    imports: {},
    limits: { ...DEFAULT_LIMITS, cpuSeconds: CPU_SECONDS, memoryMegabytes: 1024, valueSize: 50_000_000 },
  });
  try {
    for (;;) {
      const reply = await replyOf(session, request);
      if (!("wanted" in reply)) return reply;
      for (const path of reply.wanted) request.sources[path] = (await read(path)) ?? null;
    }
  } finally {
    await session.close();
  }
}

async function replyOf(
  session: Session,
  request: Request,
): Promise<Translation | Unreadable | { wanted: string[] }> {
  const fresh = { file: "translator/translate.py", seed: 0 };
  const args = [[JSON.stringify(request)]];
  const [answer] = await session.run([
    { kind: "calls", fresh, function: "translate", args, times: 1, cpuSeconds: CPU_SECONDS },
  ]);
  const { value, error = answer?.load?.error } = answer?.steps[0] ?? {};
  if (typeof value === "string") return JSON.parse(value);
  const reason = error ? `${error.type}: ${error.message}` : "it takes too much time or memory to read";
  return { unreadable: { file: request.path, line: 1, reason } };
}
