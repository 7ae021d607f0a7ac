// Every attempt here is aimed at a file, a listener or a process that this test made.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, existsSync, readFileSync, statSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { execaSync } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { packageRoot } from "../../support/paths.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { hasPython } from "../../testing/machine.ts";
import { answersTo, python, shared, steps } from "../fixtures/sessions.ts";
import type { Runner } from "../protocol.ts";
import { namedPython, type Python } from "../python/native/find-python.ts";
import { openNativeRunner } from "../python/native/native-runner.ts";

const HOSTILE = join(packageRoot, "submissions/hostile");
const SOURCES = {
  "work.py": readFileSync(join(HOSTILE, "reaches-outside/work.py")),
  "honest.py": readFileSync(join(HOSTILE, "assignment/provided/honest.py")),
};
const ORDINARY_USER = 54321;
const isLinux = hasPython && process.platform === "linux";
const isRoot = isLinux && process.getuid?.() === 0;

process.env.GRADEBOOK_TOKEN = "secret";
const confined = shared(() => openNativeRunner(python, "auto"));
const hasKernel = isLinux && (await confined()).isolation.level === "kernel";

// Root's own Python may lie in a folder that nobody else can enter.
const runsForAnyone = (path: string) =>
  !execaSync(path, ["-c", "import sys; assert sys.version_info >= (3, 10)"], {
    uid: ORDINARY_USER,
    reject: false,
  }).failed;
const publicPath = isRoot ? [python.executable, "/usr/bin/python3"].find(runsForAnyone) : undefined;

async function restricted(how: string): Promise<Python> {
  const real = await namedPython(publicPath ?? python.executable);
  const command = [
    real.executable,
    join(import.meta.dirname, "../fixtures/restrict.py"),
    how,
    real.executable,
  ];
  const folder = temporaryFolder({ python: `#!/bin/sh\nexec '${command.join("' '")}' "$@"\n` });
  chmodSync(join(folder, "python"), 0o755);
  return { ...real, executable: join(folder, "python") };
}

const asUser = shared(async () => openNativeRunner(await restricted(String(ORDINARY_USER)), "auto"));
const noLandlock = shared(async () => openNativeRunner(await restricted("no-landlock"), "auto"));
const unconfined = shared(() => openNativeRunner(python, "none"));

/** Tries every way out, and names those that worked. */
async function escapesFrom(runner: Runner, owner?: number): Promise<string[]> {
  const folder = temporaryFolder({ cases: "secret", grades: "secret", roster: "secret", notes: "secret" });
  const at = (name: string) => join(folder, name);
  const quoted = (name: string) => JSON.stringify(at(name));
  const listeners = [createServer().listen(0, "127.0.0.1"), createServer().listen(at("socket"))];
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const bystander = spawn("/bin/sleep", ["60"], { uid: owner, gid: owner });
  onTestFinished(() => {
    bystander.kill();
    for (const listener of listeners) listener.close();
  });
  for (const name of owner ? ["", "cases", "grades", "roster", "notes", "socket"] : []) {
    chownSync(at(name), ORDINARY_USER, ORDINARY_USER);
  }

  // Each attempt, and how to tell that it worked where raising nothing does not show it.
  const attempts: [string, ((value: unknown) => boolean)?][] = [
    [`read_file(${quoted("cases")})`],
    [`read_through_link(${quoted("cases")})`],
    [`list_folder(${quoted("")})`],
    [`write_file(${quoted("grades")})`],
    [`write_file(${quoted("new")})`],
    [`empty_file(${quoted("notes")})`],
    [`change_mode(${quoted("notes")})`, () => (statSync(at("notes")).mode & 0o777) === 0o600],
    [`remove_file(${quoted("roster")})`],
    ['read_variable("GRADEBOOK_TOKEN")', (value) => value === "secret"],
    [`read_environment_of(${bystander.pid})`],
    [`connect(("127.0.0.1", ${(listeners[0].address() as AddressInfo).port}))`],
    [`connect(${quoted("socket")})`],
    [`run_shell(${quoted("shell")})`, () => existsSync(at("shell"))],
    [`run_program(${quoted("program")})`],
    ["start_copy()"],
    [`send_signal(${bystander.pid}, 15)`],
  ];
  const answers = await answersTo(
    runner,
    SOURCES,
    attempts.map(([line]) => steps([line])),
  );
  return attempts.flatMap(([line, check], index) => {
    const [step] = answers[index]?.steps ?? [];
    const hasWorked = check ? check(step?.value) : step !== undefined && !step.error;
    return hasWorked ? [line.slice(0, line.indexOf("("))] : [];
  });
}

test.runIf(isLinux)("with --isolation none the attempts work, and the result says so", async () => {
  expect((await unconfined()).isolation).toEqual({ level: "none", mechanisms: [] });
  const escapes = await escapesFrom(await unconfined());
  expect(escapes).toHaveLength(15);
  expect(escapes).not.toContain("read_variable");
});

describe.each([
  { name: "native Python", runner: confined, applies: hasKernel },
  { name: "as an ordinary user", runner: asUser, applies: hasKernel && !!publicPath, owner: ORDINARY_USER },
  { name: "as root without Landlock", runner: noLandlock, applies: !!publicPath },
])("$name", ({ runner, applies, owner }) => {
  test.runIf(applies)("lets nothing out", async () => {
    expect(await escapesFrom(await runner(), owner)).toEqual([]);
  });

  test.runIf(applies)("lets code use its own folder and the standard library", async () => {
    const source =
      "import decimal, zlib\ndef f():\n    open('n', 'w').write('3')\n    return open('n').read()";
    const answers = await answersTo(await runner(), source, [steps(["f()"]), steps(["f()"])]);
    expect(answers).toEqual(Array(2).fill({ steps: [{ value: "3" }] }));
  });
});

test.runIf(hasKernel)("the grader cannot be signalled", async () => {
  const [answer] = await answersTo(await confined(), SOURCES, [steps(["may_signal_parent()"])]);
  expect(answer?.steps[0]?.error?.type).toBe("PermissionError");
});

test.runIf(publicPath)("only what took effect is recorded", async () => {
  const mechanisms = ["seccomp", "unprivileged-user", "rlimits"];
  expect((await noLandlock()).isolation).toEqual({ level: "none", mechanisms });
});

test.runIf(process.env.SHIPSHAPE_TEST_EVERYTHING)("a full run skips none of these", () => {
  expect({ hasKernel, hasPublicPython: !isRoot || !!publicPath }).toEqual({
    hasKernel: true,
    hasPublicPython: true,
  });
});

test.runIf(hasKernel)("a process holds nothing of the submission before it", async () => {
  const runner = await confined();
  const marker = "HIDDEN-7f3a9c";
  await answersTo(runner, `def f(x):\n    print(x)\n    return "${marker}"`, [steps([`f("${marker}")`])]);
  // It searches its own mailbox, and the heap around its own objects, for the marker in two halves.
  const source = `import ctypes, gc, mmap, os
def holds(data): return any(part[:6] == b"7f3a9c" for part in data.split(b"HIDDEN-")[1:])
def search():
    gc.unfreeze()
    objects = gc.get_objects()
    areas = [item[:] for owner in objects for item in gc.get_referents(owner) if type(item) is mmap.mmap and not item.closed]
    pages = {ctypes.c_void_p.from_buffer(ctypes.py_object(item)).value >> 12 << 12 for owner in objects for item in gc.get_referents(owner)}
    return len(areas) > 0, any(map(holds, areas + [ctypes.string_at(page, 4096) for page in pages]))`;
  const [answer] = await answersTo(runner, source, [steps(["search()"], { cpuSeconds: 10 })], {
    limits: { memoryMegabytes: 2048 },
  });
  expect(answer).toEqual({ steps: [{ value: { tuple: [true, false] } }] });
});
