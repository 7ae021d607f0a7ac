import fc from "fast-check";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { describe, expect, test } from "vitest";
import {
  failed,
  passed,
  resultOf,
  section,
  syntaxError,
  violation,
  wrongOutput,
  wrongValue,
} from "./fixtures/results.ts";
import { FORMATS, renderResult } from "./render.ts";

function fullOf(text) {
  const trace = [{ file: "work.py", line: 1, function: text, source: text }];
  const figure = { rows: [{ label: "0", cells: [text.slice(0, 1)] }], columnLabels: ["0"], legend: [] };
  const cases = [
    failed("value", { ...wrongValue, reason: text, advice: text, code: [text], actual: text, trace, figure }),
    failed("output", wrongOutput("plain\n", text)),
  ];
  const violations = [violation({ source: text, name: text })];
  const seen = {
    file: "work.py",
    line: 2,
    source: text,
    slip: text.slice(0, 200),
    prints: text.slice(0, 200),
    advice: text,
  };
  const causes = cases.map(({ name }) => ({
    title: text,
    points: 1,
    key: name,
    cases: [{ section: "a", name }],
    ...seen,
  }));
  return resultOf([section("a", cases)], { causes, violations, notes: [{ kind: "output", message: text }] });
}

describe.each(FORMATS)("%s", (format) => {
  test("shows control characters as text", () => {
    const text = "\x1b[2J\x9b1m\x00\x07\r\u202e";
    const report = renderResult({ ...fullOf(text), submission: text, title: text }, format);
    expect(report).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
    expect(report).toMatch(/\\(x1b|u001b)\[2J/);
  });

  test("shows the version of the cases", () => {
    expect(renderResult(fullOf("x"), format)).toContain("0a1b2c3d");
  });

  test.skipIf(format === "text" || format === "json")("may be given to a student", () => {
    const secret = failed("secret name", { ...wrongValue, expected: "secret answer" });
    const { causes, ...result } = fullOf("open");
    const cases = [...result.sections[0].cases, { ...secret, hint: "secret hint", hidden: true }];
    const report = renderResult(
      {
        ...result,
        sections: [section("a", cases)],
        causes: [
          { ...causes[0], mend: { diff: "@@ -1 +1 @@\n+secret edit", score: 3 } },
          {
            title: "secret title",
            points: 1,
            key: "k",
            hidden: true,
            cases: [{ section: "a", name: secret.name }],
          },
        ],
      },
      format,
    );
    expect(report).toContain("hidden case");
    expect(report).not.toContain("secret");
  });

  test.skipIf(format === "json").each(["x", "x\n", " "])("stays small under a flood of %j", (unit) => {
    expect(renderResult(fullOf(unit.repeat(200_000)), format).length).toBeLessThan(25_000);
  });
});

test("whatever a student's code says, markup stays text and JSON keeps it exactly", () => {
  const piece = fc.oneof(
    fc.constantFrom("<script>", '"', "]]>", "&", "\ud800", "\uffff"),
    fc.string({ unit: "binary" }),
  );
  const texts = fc.array(piece).map((pieces) => pieces.join(""));
  const property = fc.property(texts, (text) => {
    const result = { ...fullOf(text), submission: text };
    expect(renderResult(result, "html")).not.toContain("<script");
    expect(XMLValidator.validate(renderResult(result, "junit"))).toBe(true);
    expect(renderResult(result, "junit")).not.toMatch(/[\p{Cs}\uffff]/u);
    expect(JSON.parse(renderResult(result, "json"))).toEqual(result);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

const secret = { ...wrongValue, reason: "SECRET", code: ["SECRET"] };
const withHidden = (hidden) =>
  resultOf([section("a", [passed("x"), failed("y"), { ...hidden, hidden: true }])]);
const zeroed = resultOf([section("a", [passed("x")])], { score: 0, violations: [violation()] });

const fourBugs = resultOf([
  section(
    "a",
    [..."wxyz"].map((name) => failed(name, { ...wrongValue, reason: `Bug ${name}.` })),
  ),
]);

test("the HTML page needs no other file, opens with the causes, and folds all but three examples", () => {
  const page = renderResult(fourBugs, "html");
  expect(page).toMatch(/^<!doctype html>.*4 things to fix.*id="cause-4".*Scores by section/s);
  expect(page.match(/<details.*?>/g)).toEqual([...Array(3).fill("<details open>"), "<details >"]);
  expect(page.match(/(?:src|href)="[^"]*"|url\(|@import/g)).toEqual(['href="data:,"', 'href="#cause-1"']);
});

test("the HTML table lets a long name break between words, and has no bar for no points", () => {
  const page = renderResult(resultOf([section("a", [], { title: "Board.__add_ship__" })]), "html");
  expect(page).toContain("Board.__add_<wbr>ship__");
  expect(page).not.toContain('class="bar"');
});

describe.each(["text", "html"])("%s", (format) => {
  test("a guess about files comes before the failures, and is not said to cost nothing", () => {
    const notes = [{ kind: "guess", message: "Graded the starter." }];
    const report = renderResult(resultOf([section("a", [failed("x")])], { notes }), format);
    expect(report).toMatch(/Graded the starter.*returned the wrong value/s);
    expect(report).not.toContain("cost nothing");
  });

  test("hidden cases that were not run earn no tick, and put a condition on the letter", () => {
    const sections = [
      section("d", [passed("x")], { tier: "D" }),
      section("a", [], { tier: "A", withheld: 1 }),
    ];
    const reportFor = (letter) => renderResult(resultOf(sections, { tiers: ["D", "A"], letter }), format);
    expect(reportFor("A")).toContain("Letter: A, if the hidden cases pass");
    expect(reportFor("D")).toMatch(/Letter: D[^,]/);
    expect(reportFor("A").match(/✓/g)).toHaveLength(1);
  });
});

describe("Gradescope", () => {
  const resultsOf = (result) => JSON.parse(renderResult(result, "gradescope"));

  test("has a test for each case, as plain text", () => {
    const results = resultsOf(
      resultOf([section("a", [passed("x"), failed("y"), failed("z", wrongValue, { points: 0 })])]),
    );
    expect(results).toMatchObject({ score: 1, output_format: "text", stdout_visibility: "hidden" });
    expect(
      results.tests.map(({ number, score, max_score, status }) => [number, score, max_score, status]),
    ).toEqual([
      ["1.1", 1, 1, "passed"],
      ["1.2", 0, 1, "failed"],
      ["1.3", undefined, undefined, "failed"],
    ]);
    expect(results.tests[1].output).toContain("Expected: 2");
  });

  test("shows nothing of a hidden case before grades are published, and only its verdict after", () => {
    const [good, bad] = [passed("SECRET"), failed("SECRET", secret, { hint: "SECRET" })]
      .map(withHidden)
      .map(resultsOf);
    expect([good.score, bad.score]).toEqual([2, 1]);
    expect(bad.output).toBe(good.output);
    expect(bad.tests.map(({ visibility }) => visibility)).toEqual(["visible", "visible", "after_published"]);
    expect(JSON.stringify([good, bad])).not.toContain("SECRET");
  });

  test("the cases' points add up to their section's", () => {
    const thirds = ["x", "y", "z"].map((name) => passed(name, { points: 10 / 3 }));
    const { tests } = resultsOf(resultOf([section("a", thirds)]));
    expect(tests.map(({ max_score }) => max_score)).toEqual([3.3333, 3.3334, 3.3333]);
    expect(tests.map(({ score }) => score)).toEqual([3.3333, 3.3334, 3.3333]);
  });

  test("a letter that hidden cases have a say in is shown once grades are published", () => {
    const sections = [section("a", [passed("x"), passed("y", { hidden: true })], { tier: "D" })];
    const { output, tests } = resultsOf(resultOf(sections, { tiers: ["D"], letter: "D" }));
    expect(output).not.toContain("Letter");
    expect(tests[0]).toMatchObject({ name: "Letter: D", visibility: "after_published" });
  });

  test("the summary sends nobody to a command line", () => {
    const { output } = resultsOf(fourBugs);
    expect(output).toContain("For an example of the other one, look in the list of tests.");
  });

  test("a shared cause is explained in the summary, and named in the cases", () => {
    const { output, tests } = resultsOf(
      resultOf([section("a", [failed("x", syntaxError), failed("y", syntaxError)])]),
    );
    expect(output).toContain("work.py, line 4");
    expect(tests[1].output).toBe("Thing to fix 1: work.py has a syntax error\nwork.py, line 4:  def f(");
  });

  test("a banned feature zeroes the total, and the cases still show", () => {
    expect(resultsOf(zeroed)).toMatchObject({
      score: 0,
      tests: [{ status: "failed", output: expect.stringContaining("work.py, line 9") }, { status: "passed" }],
    });
  });
});

describe("JUnit", () => {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    isArray: (name) => /^test(suite|case)$/.test(name),
  });
  const reportOf = (result) => parser.parse(renderResult(result, "junit")).testsuites;

  test("a case is red exactly when it cost points, with its details in the element's text", () => {
    const cases = [
      passed("(-1,0)"),
      failed("(+1,0)"),
      failed("slow", wrongValue, { status: "skipped" }),
      failed("trial", wrongValue, { points: 0 }),
    ];
    const report = reportOf(resultOf([section("a", cases)]));
    expect(report).toMatchObject({ tests: "4", failures: "1", errors: "1", skipped: "1" });
    const { testcase, "system-out": opening } = report.testsuite[0];
    expect(opening).toMatch(/^1 thing to fix\s+1\. f returned the wrong value/);
    expect(testcase.map(({ name }) => name)).toEqual([
      "s1c1 (-1,0)",
      "s1c2 (+1,0)",
      "s1c3 slow",
      "s1c4 trial (not scored)",
    ]);
    expect(testcase[1]).toMatchObject({
      classname: "Title of a",
      failure: { "#text": expect.stringContaining("Expected: 2") },
    });
  });

  test("a banned feature fails the report, and one marked for review does not", () => {
    expect(reportOf(zeroed).failures).toBe("1");
    expect(reportOf({ ...zeroed, violations: [violation({ severity: "review" })] })).toMatchObject({
      failures: "0",
      skipped: "1",
    });
  });

  test("of a hidden case it gives the verdict alone", () => {
    const result = withHidden(failed("SECRET", secret));
    expect(reportOf(result).failures).toBe("2");
    expect(renderResult(result, "junit")).not.toContain("SECRET");
  });
});
