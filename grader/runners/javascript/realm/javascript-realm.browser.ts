// The driver for JavaScript submissions. It runs in an empty realm, so it is bundled without Node's modules.
import "./stand-ins.ts";
import type { CallsJob, StepsJob } from "../../protocol.ts";
import { evaluateStatement, invoke, lookUp, type Scope } from "./evaluate.ts";
import type { Host, Setting } from "./host.ts";
import { Modules } from "./modules.ts";
import { providedNames } from "./provided-names.ts";
import type { Realm } from "./realm.ts";
import { Recorder } from "./recorder.ts";
import { studentRealm } from "./student-realm.ts";
import { fromValue } from "./values.ts";

declare const host: Host;

const setting: Setting = JSON.parse(host.setting);
const recorder = new Recorder(setting, host);
let current: { realm: Realm; scope: Scope } | undefined;

function runSteps({ statements, unchecked }: StepsJob, realm: Realm, scope: Scope): void {
  for (const [index, statement] of statements.entries()) {
    if (!recorder.isStopped)
      recorder.step(() => evaluateStatement(statement, scope, realm), !unchecked?.includes(index));
  }
}

function runCalls(job: CallsJob, realm: Realm, scope: Scope): void {
  for (const args of job.args) {
    const call = (): unknown =>
      invoke(
        lookUp(scope, job.function),
        undefined,
        args.map((value) => fromValue(value, realm)),
      );
    for (let time = 0; time < job.times; time++) if (!recorder.step(call)) return;
  }
}

function runJob(job: StepsJob | CallsJob): void {
  const { fresh } = job;
  if (fresh) {
    const realm = studentRealm(host.newRealm(), fresh.seed, recorder);
    current = undefined;
    recorder.load(() => {
      const names = new Modules(host, setting, realm).topLevelNames(fresh.file);
      const scope: Scope = new Map(names);
      for (const [name, value] of Object.values(setting.imports).flatMap(providedNames))
        scope.set(name, () => value);
      current = { realm, scope };
    });
  } else if (!current) recorder.repeatLoad();
  if (!current || recorder.isStopped) return;
  recorder.beginSteps(job.cpuSeconds);
  if (job.kind === "steps") runSteps(job, current.realm, current.scope);
  else runCalls(job, current.realm, current.scope);
}

host.serve((jobs) => {
  for (const job of JSON.parse(jobs) as (StepsJob | CallsJob)[]) {
    recorder.beginJob();
    runJob(job);
    if (recorder.isStopped) return;
    recorder.endJob();
  }
});
