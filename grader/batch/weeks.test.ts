// Random weeks of hand-ins, changed cases, decisions by two TAs, undos and kills.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { toText } from "../support/files.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { unzipped } from "../testing/zips.ts";
import { d2l, sharedRunner } from "./fixtures/classes.ts";
import { gradeClass } from "./grade-class.ts";
import { excusesFor } from "./grading/excused.ts";
import { type OpenClass, openClass, type Step } from "./open-class.ts";
import type { Change } from "./plan-change.ts";
import type { Row } from "./records/row.ts";

/** After `writesLeft` more files, nothing on the disk can change, as when a program is killed or the disk is full. */
const disk = vi.hoisted(() => ({ writesLeft: Number.POSITIVE_INFINITY }));
vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  const dying =
    (call, cost: number) =>
    (...args) => {
      disk.writesLeft -= cost;
      if (disk.writesLeft < 0) throw new Error("Killed");
      return call(...args);
    };
  return { ...real, renameSync: dying(real.renameSync, 1), rmSync: dying(real.rmSync, 0) };
});

const IDS = ["1", "2"];
const TIMES = ["4, 2031 900 AM", "4, 2031 900 PM", "5, 2031 900 AM", "5, 2031 900 PM", "6, 2031 900 AM"];
const UPLOADS = ["grades.csv", "canvas.csv", "d2l.csv", "return/d2l.zip"];
/** Each bug, by its section, as the text that makes it and the text that is right. */
const BUGS = { postage: ["< 100", "<= 100"], total: ["a - b", "a + b"] };
const BUG_COSTS = 20;

const ASSIGNMENT = (design: number) => `format: 1
id: shop
title: Shop
files: [work.py]
sections:
  - { id: postage, title: postage, points: 40, covers: [postage] }
  - { id: total, title: total, points: 40, covers: [total] }
  - { id: design, title: Design, points: ${design}, by-hand: { file: design.txt } }
`;
const CASES = ({ postage, total }) => `section: postage
cases:
  - { name: light, steps: [{ run: postage(1), returns: 2 }] }
  - { name: edge, steps: [{ run: postage(${postage ? 100 : 99}), returns: 2 }] }
---
section: total
cases:
  - { name: one, steps: [{ run: "total(3, 0)", returns: 3 }] }
  - { name: two, steps: [{ run: "total(3, ${total ? 4 : 0})", returns: ${total ? 7 : 3} }] }
`;
const codeWith = (bugs: string[]) => {
  const [postage, total] = Object.entries(BUGS).map(([name, texts]) => texts[bugs.includes(name) ? 0 : 1]);
  return `def postage(g):\n    if g ${postage}:\n        return 2\n    return 5\n\ndef total(a, b):\n    return ${total}\n`;
};

/** What a TA may decide about a student. Whatever pays for a bug has that bug's name as its reason. */
const DECISIONS: Record<string, (row: Row, pick: number) => Change> = {
  excuse: (row, pick) => forCause(row, pick, "excuse", ({ excuses }) => excuses),
  mend: (row, pick) => forCause(row, pick, "mend", ({ file, line }) => [`${file}:${line}=1`]),
  points: (row, pick) => forCause(row, pick, "points", ({ points }) => [`${points / 2}`]),
  mark: ({ student: { id } }, pick) => ({
    add: [{ id, action: "mark", value: `design=${10 - pick}`, reason: "" }],
  }),
  comment: ({ student: { id } }, pick) => ({
    add: [{ id, action: "comment", value: `work.py:${2 + pick}=-1`, reason: "Untidy" }],
  }),
  extend: ({ student: { id } }) => ({
    add: [{ id, action: "due", value: "2031-03-05 23:59", reason: "Ill" }],
  }),
  // Points that wait may be for a bug that something else now pays for, as their flag says.
  settle({ decisions }, pick) {
    const waiting = decisions.filter(({ waits }) => waits);
    const keep = waiting.filter(({ action, waits }) => pick > 0 && action !== "points" && !waits.isExclusive);
    return { keep, remove: waiting.filter((one) => !keep.includes(one)) };
  },
};

function forCause({ student: { id }, causes }: Row, pick: number, action: string, valuesOf): Change {
  const cause = causes[pick] ?? causes[0];
  const reason = cause?.excuses[0].split("/")[0];
  return { add: cause ? valuesOf(cause).map((value) => ({ id, action, value, reason })) : [] };
}

const student = fc.constantFrom(...IDS);
const bit = fc.constantFrom(0, 1);
const bugs = fc.subarray(Object.keys(BUGS));
const writes = fc.oneof(
  { weight: 3, arbitrary: fc.constant(Number.POSITIVE_INFINITY) },
  { weight: 1, arbitrary: fc.nat(12) },
);
const decision = fc.constantFrom(...Object.keys(DECISIONS), "settle", "points");
const steps = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({ decision, ta: bit, id: student, pick: bit, flushes: fc.boolean(), writes }),
  },
  { weight: 1, arbitrary: fc.record({ undoes: fc.constant(true), ta: bit, flushes: fc.boolean(), writes }) },
  { weight: 2, arbitrary: fc.record({ id: student, bugs, draft: bit, writes }) },
  { weight: 1, arbitrary: fc.record({ tested: bugs, design: fc.constantFrom(10, 20), writes }) },
);

class Week {
  readonly folder = temporaryFolder({ "roster.csv": "id,name,username\n1,Student 1,s1\n2,Student 2,s2\n" });
  readonly out = join(this.folder, "out");
  readonly sheets = ["monday.csv", "tuesday.csv"].map((name) => join(this.folder, name));
  readonly handIns = new Map(IDS.map((id) => [id, 0]));
  tested = Object.keys(BUGS);
  reviews: { open: OpenClass; steps: Step[] }[] = [];
  needsGrade = true;

  constructor(readonly latePenalty: number) {
    for (const sheet of this.sheets) fs.writeFileSync(sheet, "id,action,value,reason\n");
    this.setCases(this.tested, 10);
    for (const id of IDS) this.handIn(id, this.tested, 0);
  }

  write(path: string, text: string) {
    fs.mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    fs.writeFileSync(join(this.folder, path), text);
  }

  setCases(tested: string[], design: number) {
    this.tested = tested;
    this.write("shop/assignment.yaml", ASSIGNMENT(design));
    this.write(
      "shop/cases.yaml",
      CASES({ postage: tested.includes("postage"), total: tested.includes("total") }),
    );
  }

  handIn(id: string, bugs: string[], draft: number) {
    const time = TIMES[this.handIns.get(id)] ?? TIMES.at(-1);
    this.handIns.set(id, this.handIns.get(id) + 1);
    this.write(`download/${d2l(Number(id), time)}`, codeWith(bugs));
    this.write(`download/${d2l(Number(id), time, "design.txt")}`, `Draft ${draft} of ${id}`);
  }

  grade(out: string) {
    const [download, assignment, roster] = ["download", "shop", "roster.csv"].map((name) =>
      join(this.folder, name),
    );
    const due = this.latePenalty ? "2031-03-04 23:59" : undefined;
    const options = {
      out,
      assignment,
      roster,
      due,
      latePenalty: this.latePenalty,
      adjustments: this.sheets,
      jobs: 1,
    };
    return gradeClass(download, options, sharedRunner);
  }

  async review(ta: number) {
    if (this.needsGrade) await this.grade(this.out);
    this.needsGrade = false;
    this.reviews[ta] ??= {
      open: await openClass(this.out, { adjustments: [this.sheets[ta]], newRunner: sharedRunner, jobs: 1 }),
      steps: [],
    };
    await this.reviews[ta].open.refresh();
    return this.reviews[ta];
  }

  async play(step) {
    const review = step.ta === undefined ? undefined : await this.review(step.ta);
    if (step.bugs) this.handIn(step.id, step.bugs, step.draft);
    if (step.tested) this.setCases(step.tested, step.design);
    disk.writesLeft = step.writes;
    try {
      if (!review) await this.grade(this.out);
      else if (step.undoes) {
        const last = review.steps.pop();
        if (last && review.open.stands(last)) await review.open.undo(last);
      } else {
        const [row, { record }] = [review.open.graded.row(step.id), review.open.graded.work(step.id)];
        const causes = row.causes.map((cause, place) => ({ ...cause, excuses: excusesFor(place, record) }));
        const done = await review.open.change(DECISIONS[step.decision]({ ...row, causes }, step.pick));
        if (done) review.steps.push(done);
      }
      if (step.flushes) await review.open.flush();
    } catch (error) {
      if (disk.writesLeft >= 0) throw error;
      if (review) delete this.reviews[step.ta];
      else this.needsGrade = true;
    } finally {
      disk.writesLeft = Number.POSITIVE_INFINITY;
      fs.rmSync(join(this.out, ".lock"), { recursive: true, force: true });
    }
  }

  async check() {
    const present = UPLOADS.filter((path) => fs.existsSync(join(this.out, path)));
    if (present.length === 0) return;
    const fresh = temporaryFolder();
    await this.grade(fresh);
    for (const path of present) expect(await contentOf(this.out, path)).toEqual(await contentOf(fresh, path));
    for (const id of IDS) {
      const {
        score,
        sections,
        decisions = [],
        flags,
      } = JSON.parse(fs.readFileSync(join(fresh, `results/${id}.json`), "utf8"));
      if (flags.some(({ kind }) => kind === "changed" || kind === "conflict")) continue;
      const code = fs.readFileSync(join(fresh, `code/${id}/work.py`), "utf8");
      // Points pay half of what a bug costs, so a bug that only they name still costs the other half.
      const costs = this.tested
        .filter((name) => code.includes(BUGS[name][0]))
        .map((name) => {
          const actions = decisions
            .filter(({ reason, idle }) => reason === name && !idle)
            .map(({ action }) => action);
          return actions.length === 0
            ? BUG_COSTS
            : actions.every((action) => action === "points")
              ? BUG_COSTS / 2
              : 0;
        });
      expect(score - sections[2].score).toBeLessThanOrEqual(80 - costs.reduce((a, b) => a + b, 0) + 1e-9);
    }
  }
}

async function contentOf(folder: string, path: string) {
  const bytes = fs.readFileSync(join(folder, path));
  if (!path.endsWith(".zip")) return bytes.toString();
  return Object.entries(await unzipped(bytes)).map(([name, content]) => [name, toText(content)]);
}

test("after every step, each upload that is there equals a fresh run's, and no bug is paid for twice", async () => {
  const weeks = fc.asyncProperty(
    fc.constantFrom(0, 10),
    fc.array(steps, { minLength: 14, maxLength: 14 }),
    async (latePenalty, steps) => {
      const week = new Week(latePenalty);
      const marks = IDS.map((id) => ({
        decision: "mark",
        ta: 0,
        id,
        pick: 0,
        writes: Number.POSITIVE_INFINITY,
      }));
      for (const step of [...marks, ...steps]) {
        await week.play(step);
        await week.check();
      }
    },
  );
  await fc.assert(weeks, { seed: 22, numRuns: 6, endOnFailure: true });
});
