#!/usr/bin/env node
import { startPythonAhead } from "../runners/open-runner.ts";

// Python takes longer to start than all the rest takes to load, so it goes first.
const [command, ...rest] = process.argv.slice(2);
const isUsualCheck = command === "check" && !rest.some((flag) => /^--(python|isolation|help)/.test(flag));
const endUnused = isUsualCheck ? await startPythonAhead() : undefined;

const { runShipshape } = await import("./program.ts");
await runShipshape();
await endUnused?.();
