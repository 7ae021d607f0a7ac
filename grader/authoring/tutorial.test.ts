import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../support/paths.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { hasPytest } from "../testing/machine.ts";
import { shipshape } from "../testing/shipshape.ts";

const tutorial = readFileSync(join(packageRoot, "docs/tutorial.md"), "utf8");

/** Each fenced block, with the file that the sentence before it says to write it in, or that it is part of. */
const blocks = [...tutorial.matchAll(/(?:(Write this|This is) in `([^`]+)`:\n\n)?```(\w+)\n([\s\S]*?)```/g)];

test.skipIf(!hasPytest)("the tutorial works as it is written", async () => {
  const cwd = temporaryFolder();
  const statuses: string[] = [];
  for (const [, verb, file, language, body] of blocks) {
    if (verb === "This is") {
      expect(readFileSync(resolve(cwd, file), "utf8")).toContain(body);
      continue;
    }
    if (language !== "console") {
      expect(file, `the file for:\n${body}`).toBeDefined();
      mkdirSync(dirname(resolve(cwd, file)), { recursive: true });
      writeFileSync(resolve(cwd, file), body);
      continue;
    }
    for (const turn of body.split(/^\$ /m).slice(1)) {
      const [command, ...shown] = turn.trimEnd().split("\n");
      const [program, ...args] = command.split(" ");
      expect(program).toBe("shipshape");
      const { stdout, exitCode } = await shipshape(args, { cwd, env: { NO_COLOR: "1" } });
      let rest = `\n${stdout}\n`;
      for (const piece of shown.join("\n").split(/^…$/m)) {
        const lines = `\n${piece.replace(/^\n|\n$/g, "")}\n`;
        if (lines.trim() === "") continue;
        expect(rest, command).toContain(lines);
        rest = rest.slice(rest.indexOf(lines) + lines.length - 1);
      }
      statuses.push(`${args.find((word) => word !== "cases")} ${exitCode}`);
    }
  }
  expect(statuses).toEqual(["init 0", "import 0", "validate 0", "audit 1", "audit 0", "check 1"]);
});
